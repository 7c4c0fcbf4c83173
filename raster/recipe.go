package raster

import (
	"time"

	"github.com/buddy-avatar/buddy/raster/internal/quant"
)

// The recipes were tuned on the six states at 24 to 512 px, for the fewest bytes
// at a given PSNR.

// gifRecipe returns what a GIF of f may give up for speed or size.
func gifRecipe(f *Film, q Quality) quant.Recipe {
	// In a small avatar the edges are the picture, so they may give up less.
	side := 0
	for _, cell := range f.Cells {
		side = max(side, cell.Clip.Side)
	}
	snap := int32(min(side*side/256, 280))

	switch q {
	case Fast:
		return quant.Recipe{Samples: min(max(int(f.Length/(640*time.Millisecond)), 12), f.Frames), Colours: 255, GoodEnough: 1, Snap: snap}
	case Best:
		return quant.Recipe{Colours: 255, GoodEnough: 2, Rounds: 1, Slack: 32, Snap: snap / 4}
	}
	return quant.Recipe{Samples: f.samples(), Colours: 255, GoodEnough: 1, Rounds: 2, Slack: int32(min(side*4/5, 80)), Snap: snap}
}

// webpRecipe returns what a small WebP may give up. Each frame stores the colours
// that it uses and fits them to its pixels, so they may be few and chosen roughly.
func webpRecipe(f *Film) *quant.Recipe {
	return &quant.Recipe{Samples: min(f.samples()*2/3+1, f.Frames), Colours: 216, GoodEnough: 2, Rounds: 1, Slack: 150, Step: 4, ByCount: true}
}

// apngRecipe returns what a small APNG may give up. It has one palette, which is
// therefore chosen with care.
func apngRecipe(f *Film) *quant.Recipe {
	return &quant.Recipe{Samples: min(max(f.samples(), 160), f.Frames), Colours: 256, GoodEnough: 2, Rounds: 16, Slack: 60, ByCount: true}
}

// samples returns how many frames a palette for all of f is made from. Ribbons
// last over a second, so a sample every half second sees them all. Small frames
// are cheap to paint and have few colours each, so they get more.
func (f *Film) samples() int {
	return min(max(int(f.Length/(480*time.Millisecond)), 24, 21+900/max(f.Width, f.Height)), f.Frames)
}
