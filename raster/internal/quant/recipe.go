package quant

import (
	"context"
	"slices"

	"github.com/buddy-avatar/buddy/raster/internal/frames"
	"github.com/buddy-avatar/buddy/raster/internal/pixel"
)

// A Recipe says what a palette may give up for speed or size. Errors are squared
// distances between colours.
type Recipe struct {
	// Samples is how many frames the palette is made from. With none, every frame
	// of a GIF gets a palette of its own.
	Samples int
	// Colours is the most that the palette may have.
	Colours int
	// GoodEnough is the mean error at which it gets no more.
	GoodEnough int64
	// ByCount makes that error least. Otherwise rare colours get more than their due.
	ByCount bool
	// Rounds of k-means refine it.
	Rounds int
	// Step, if not zero, divides its channels, so that it takes fewer bytes itself.
	Step int32
	// Slack is the error that a GIF's pixel may add by staying as it is on screen,
	// or that a copy of other pixels may add in all.
	Slack int32
	// Snap is the error that an edge pixel may add by taking a pinned colour,
	// whose runs cost next to nothing.
	Snap int32
}

// maxPinned leaves a film with very many flat colours some for its edges.
const maxPinned = 128

// Pin adds flat colours, as they show with alpha or without, to those that a
// palette will have exactly.
func Pin(pinned, flat []pixel.Pixel, alpha bool) []pixel.Pixel {
	for _, c := range flat {
		if !alpha && visible(c) {
			c |= pixel.Opaque
		}
		if (alpha || visible(c)) && len(pinned) < maxPinned && !slices.Contains(pinned, c) {
			pinned = append(pinned, c)
		}
	}
	return pinned
}

// survey counts the colours in a sample of a film's frames, and returns those to pin.
func survey(ctx context.Context, f *frames.Film, painters []*frames.Painter, r *Recipe, alpha bool) (*Quantizer, []pixel.Pixel, error) {
	q, pinned := NewQuantizer(alpha), Pin(nil, f.Flat(), alpha)
	if !f.Opaque {
		pinned = Pin(pinned, []pixel.Pixel{0}, alpha)
	}
	rowStep := 1 + f.Height/200 // neighbouring rows of a large picture tell the same
	err := frames.Sample(ctx, painters, r.Samples, func(dst []Tally, sample int, frame frames.Frame) []Tally {
		for _, c := range frame.Solids { // they come first, with no count
			dst = append(dst, Tally{colour: c})
		}
		for y := sample % rowStep; y < f.Height; y += rowStep {
			dst = AppendTallies(dst, pixel.Row(frame.NRGBA, frame.Rect, y), alpha)
		}
		return dst
	}, func(tallies []Tally) {
		for ; len(tallies) > 0 && tallies[0].count == 0; tallies = tallies[1:] {
			pinned = Pin(pinned, []pixel.Pixel{tallies[0].colour}, alpha)
		}
		q.Add(tallies, pinned, r.Snap)
	})
	return q, pinned, err
}
