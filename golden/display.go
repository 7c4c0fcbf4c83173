package golden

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

// display makes two pictures yield their frames as a browser shows them on an sRGB
// screen. Pictures with the same colour tags keep their stored values, so that a
// change to a colour beyond sRGB still shows.
func display(a, b *picture) {
	alike := a.colors == b.colors
	for _, p := range []*picture{a, b} {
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

// filter passes every frame through a function, on to a canvas of its own.
func (p *picture) filter(resize func(image.Point) image.Point, apply func(dst, src *bitmap)) {
	var canvas *bitmap
	next := p.next
	p.next = func() (frame, error) {
		f, err := next()
		if err != nil {
			return f, err
		}
		if err := f.load(); err != nil {
			return f, truncated(err)
		}
		if canvas == nil {
			canvas = newBitmap(resize(f.dims), f.depth)
		}
		apply(canvas, f.bitmap)
		return frame{canvas, f.delay, image.Rectangle{Max: canvas.dims}}, nil
	}
}
