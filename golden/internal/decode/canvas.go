package decode

import (
	"image"
	"io"
	"time"
)

// A disposal says what becomes of a patch when its time is up. The values are APNG's.
type disposal uint8

const (
	keep disposal = iota
	erase
	restore
)

// A patch is one stored frame of a GIF, APNG or WebP, found but not yet decoded.
type patch struct {
	from, to int64 // its bytes in the file
	rect     image.Rectangle
	delay    time.Duration
	disposal disposal
	blend    bool
}

// composite returns a function that plays the patches, one a call, on a canvas
// that starts transparent.
func composite(size image.Point, depth int, patches []patch, paint func(*Bitmap, patch) error) func() (Frame, error) {
	var (
		canvas *Bitmap
		last   patch
		under  []byte
	)
	still := len(patches) == 1
	return func() (Frame, error) {
		if len(patches) == 0 {
			return Frame{}, io.EOF
		}
		p := patches[0]
		patches = patches[1:]
		if canvas == nil {
			canvas = newBitmap(size, depth)
		}
		changed := p.rect
		if last.disposal != keep {
			changed = changed.Union(last.rect)
		}
		for y := last.rect.Min.Y; y < last.rect.Max.Y; y++ {
			switch row := canvas.span(last.rect, y); last.disposal {
			case erase:
				clear(row)
			case restore:
				copy(row, under[(y-last.rect.Min.Y)*len(row):])
			}
		}
		if p.disposal == restore {
			under = canvas.appendRect(under[:0], p.rect)
		}
		last = p
		if err := paint(canvas, p); err != nil {
			return Frame{}, Truncated(err)
		}
		if still {
			return Frame{canvas, 0, changed}, nil
		}
		return Frame{canvas, playedDelay(p.delay), changed}, nil
	}
}

// only returns a function that plays one still.
func only(decode func() (*Bitmap, error)) func() (Frame, error) {
	done := false
	return func() (Frame, error) {
		if done {
			return Frame{}, io.EOF
		}
		done = true
		b, err := decode()
		return Frame{Bitmap: b}, Truncated(err)
	}
}
