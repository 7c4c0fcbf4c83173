package frames

import (
	"bytes"
	"image"
	"iter"

	"github.com/buddy-avatar/buddy/raster/internal/pixel"
)

// A Tracker finds exactly what each frame changes. That depends on the frame and
// the one before alone, so it does not matter which tracker does which batch.
type Tracker struct {
	// Shown is the latest frame.
	Shown *image.NRGBA

	painter *Painter
	next    int // the frame after it
}

// NewTracker returns a tracker that paints with p.
func NewTracker(p *Painter) *Tracker {
	return &Tracker{Shown: image.NewNRGBA(p.film.Bounds()), painter: p}
}

// Changes yields each frame of a batch, with the smallest area that has every
// pixel that it changes. That of the film's first frame is all of it.
func (t *Tracker) Changes(batch int) iter.Seq2[int, image.Rectangle] {
	return func(yield func(int, image.Rectangle) bool) {
		from, to := t.painter.film.Batch(batch)
		if from != t.next {
			t.show(from - 1)
		}
		for frame := from; frame < to; frame++ {
			area := t.show(frame)
			if frame == 0 {
				area = t.Shown.Rect
			}
			if !yield(frame, area) {
				return
			}
		}
	}
}

func (t *Tracker) show(number int) (changed image.Rectangle) {
	frame := t.painter.Paint(number)
	for _, area := range frame.Damage {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			before, now := pixel.Row(t.Shown, area, y), pixel.Row(frame.NRGBA, area, y)
			if !bytes.Equal(before, now) {
				changed = widen(changed, area.Min.X, y, before, now)
				copy(before, now)
			}
		}
	}
	t.next = number + 1
	return changed
}

// widen returns changed with the difference between two rows that start at (x, y).
// It reads only the ends that lie outside changed.
func widen(changed image.Rectangle, x, y int, before, now []byte) image.Rectangle {
	head, tail := len(now), 0
	if !changed.Empty() {
		inRow := func(column int) int { return min(max((column-x)*pixel.Size, 0), len(now)) }
		head, tail = inRow(changed.Min.X), inRow(changed.Max.X)
	}
	row := image.Rect(changed.Min.X, y, changed.Max.X, y+1)
	if !bytes.Equal(before[:head], now[:head]) {
		row.Min.X = x + pixel.CommonPrefix(before, now)/pixel.Size
	}
	if !bytes.Equal(before[tail:], now[tail:]) {
		row.Max.X = x + len(now)/pixel.Size - pixel.CommonSuffix(before, now)/pixel.Size
	}
	return changed.Union(row)
}
