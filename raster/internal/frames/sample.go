package frames

import "context"

// Painting a small frame costs more than the memory to keep it in.
const (
	maxKeptArea   = 72 * 72
	maxKeptPixels = 1 << 19
)

// Sample has the painters paint n frames, evenly spread over the film. It passes
// what read appends for each to use, in order and on the caller's goroutine.
// Every painter's next frame is all damage.
func Sample[Item any](ctx context.Context, painters []*Painter, n int, read func(dst []Item, sample int, f Frame) []Item, use func([]Item)) error {
	f := painters[0].film
	if area := f.Width * f.Height; area <= maxKeptArea && n*area <= maxKeptPixels && f.Frames <= 16*n {
		f.kept = make([]Frame, f.Frames)
	}
	err := inOrder(painters, n, f.edgePixels(), func(p *Painter, i int, dst []Item) []Item {
		number := (2*i + 1) * f.Frames / (2 * n)
		frame := p.paint(number)
		if f.kept != nil {
			p.keep(number, frame)
		}
		return read(dst, i, frame)
	}, func(_ int, items []Item) error {
		use(items)
		return ctx.Err()
	})
	for _, p := range painters {
		p.stale = true
	}
	return err
}
