package decode

import (
	"image"
	"time"
)

// playedDelay is how long browsers show a frame of a GIF, APNG or WebP. They count
// whole milliseconds, and play 10 or fewer as 100, since early encoders left the
// delay at zero.
func playedDelay(stored time.Duration) time.Duration {
	if stored < 11*time.Millisecond {
		return 100 * time.Millisecond
	}
	return stored
}

// Display makes two pictures yield their frames as a browser shows them on an sRGB
// screen. Pictures with the same colour tags keep their stored values, so that a
// change to a colour beyond sRGB still shows.
func Display(a, b *Stream) {
	alike := a.colors == b.colors
	for _, p := range []*Stream{a, b} {
		if p.exif.reorients() {
			p.filter(p.exif.turn, p.exif.orient)
		}
		if alike {
			continue
		}
		if convert := p.colors.toSRGB(); convert != nil {
			p.filter(func(size image.Point) image.Point { return size }, convert.apply)
		}
		p.colors = colorTags{}
	}
}

// LayoutSize returns the size at which a browser lays out frames of that many pixels.
func (p *Stream) LayoutSize(pixels image.Point) image.Point { return p.exif.layoutSize(pixels) }

// A Filter returns a bitmap made from another, which it leaves as it is.
type Filter func(*Bitmap) *Bitmap

// ToSRGB returns the filter for the colour tags that [Display] left unapplied.
func (p *Stream) ToSRGB() Filter {
	convert := p.colors.toSRGB()
	return func(b *Bitmap) *Bitmap {
		if convert == nil {
			return b
		}
		shown := newBitmap(b.Size, b.Depth)
		convert.apply(shown, b)
		return shown
	}
}

// filter passes every frame through a function, on to a canvas of its own.
func (p *Stream) filter(resize func(image.Point) image.Point, apply func(dst, src *Bitmap)) {
	var canvas *Bitmap
	next := p.Next
	p.Next = func() (Frame, error) {
		f, err := next()
		if err != nil {
			return f, err
		}
		if err := f.Load(); err != nil {
			return f, Truncated(err)
		}
		if canvas == nil {
			canvas = newBitmap(resize(f.Size), f.Depth)
		}
		apply(canvas, f.Bitmap)
		return Frame{canvas, f.Delay, image.Rectangle{Max: canvas.Size}}, nil
	}
}
