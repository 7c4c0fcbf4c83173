package raster

import "time"

// A recipe says what a GIF may give up for speed or size. Errors are squared
// distances between colours. The figures were tuned on the done state at 24 to
// 512 px, for the fewest bytes at a given PSNR.
type recipe struct {
	// samples is how many frames the one palette is made from. With none, every
	// frame gets a palette of its own.
	samples int
	// goodEnough is the mean error at which a palette gets no more colours.
	goodEnough int64
	// rounds of k-means refine the palette.
	rounds int
	// slack is the error that a pixel may add by staying as it is on screen.
	// That saves most where an edge creeps.
	slack int32
	// snap is the error that an edge pixel may add by taking the ink or the
	// background, whose runs cost next to nothing.
	snap int32
}

func recipeFor(f *Film, q Quality) recipe {
	// In a small avatar the edges are the picture, so they may give up less.
	side := 0
	for _, cell := range f.Cells {
		side = max(side, cell.Clip.Side)
	}
	snap := int32(min(side, 280))

	switch q {
	case Fast:
		return recipe{samples: min(max(int(f.Length/(640*time.Millisecond)), 12), f.Frames), goodEnough: 1, snap: snap}
	case Best:
		return recipe{goodEnough: 2, rounds: 1, slack: 32, snap: snap / 4}
	}
	// Ribbons last over a second, so a sample every half second sees them all.
	// Tiny frames are cheap to paint and have few colours each, so take more.
	samples := max(int(f.Length/(480*time.Millisecond)), 24, min(40_000/(f.Width*f.Height), 140))
	return recipe{samples: min(samples, f.Frames), goodEnough: 1, rounds: 2, slack: int32(min(side+side/4, 60)), snap: snap}
}
