// Package frames is a film as the encoders see it: painted frames, what changes
// between them, their delays, and their sharing among cores.
package frames

import (
	"image"
	"slices"
	"time"

	"github.com/buddy-avatar/buddy/raster/internal/pixel"
)

// A Film is the frames that an encoder writes.
type Film struct {
	Width, Height int
	Frames        int
	Length        time.Duration
	Once          bool // it does not loop
	Opaque        bool // every pixel of every frame is
	Background    pixel.Pixel

	// Flat lists the colours of the background, the inks and any panels.
	Flat func() []pixel.Pixel
	// Painter returns a function for one goroutine to paint frames with.
	Painter func() func(frame int) Frame
	// Progress is told how many frames have been written.
	Progress func(frames int)

	kept []Frame // by number
}

// A Frame is valid until its painter paints the next.
type Frame struct {
	*image.NRGBA
	Damage []image.Rectangle // has all that differs from the frame painted before
	Solids []pixel.Pixel     // the colours of its shapes with solid paint
}

// Bounds returns the rectangle of each frame.
func (f *Film) Bounds() image.Rectangle { return image.Rect(0, 0, f.Width, f.Height) }

// Plays returns how often f plays, as APNG and WebP say it: 0 is for ever.
func (f *Film) Plays() int { return int(pixel.Bit(f.Once)) }

// Union returns the smallest rectangle round some others.
func Union(rectangles []image.Rectangle) (all image.Rectangle) {
	for _, r := range rectangles {
		all = all.Union(r)
	}
	return all
}

// A Painter paints a film's frames for one goroutine.
type Painter struct {
	film  *Film
	paint func(frame int) Frame
	whole []image.Rectangle
	stale bool // the last frame did not come from paint
}

// Painters returns as many painters as should share f's batches.
func (f *Film) Painters() []*Painter {
	painters := make([]*Painter, f.workers())
	for i := range painters {
		painters[i] = &Painter{film: f, paint: f.Painter(), whole: []image.Rectangle{f.Bounds()}}
	}
	return painters
}

// Paint returns a frame.
func (p *Painter) Paint(number int) Frame {
	if kept := p.film.kept; kept != nil && kept[number].NRGBA != nil {
		p.stale = true
		return kept[number]
	}
	frame := p.paint(number)
	if p.stale {
		frame.Damage, p.stale = p.whole, false
	}
	return frame
}

// keep saves a frame, so that no painter need paint it again.
func (p *Painter) keep(number int, frame Frame) {
	m := *frame.NRGBA
	m.Pix = slices.Clone(m.Pix)
	p.film.kept[number] = Frame{&m, p.whole, slices.Clone(frame.Solids)}
}
