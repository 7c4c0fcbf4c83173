package raster

import (
	"image"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/raster/internal/pixel"
)

// in returns the bytes of m, whose top left is the origin, that d covers.
func (d dot) in(m *image.NRGBA) []byte {
	start := int(d.y)*m.Stride + int(d.x)*pixel.Size
	return m.Pix[start : start+pixel.Size : start+pixel.Size]
}

// in returns the bytes of m, whose top left is the origin, that r covers.
func (r run) in(m *image.NRGBA) []byte {
	row := int(r.y) * m.Stride
	return m.Pix[row+int(r.from)*pixel.Size : row+int(r.to)*pixel.Size]
}

// paintFlat paints with one colour, given as a whole row of it.
func paintFlat(m *image.NRGBA, c *cover, row []byte) {
	for _, r := range c.runs {
		copy(r.in(m), row)
	}
	colour := pixel.Load(row)
	for _, w := range c.washes {
		paintWash(w.in(m), colour, w.alpha)
	}
	for _, d := range c.dots {
		if at := d.in(m); pixel.Load(at) >= pixel.Opaque {
			pixel.Load(at).Mix(colour, d.alpha).Store(at)
		} else {
			pixel.Load(at).Under(colour, d.alpha).Store(at)
		}
	}
}

// paintWash blends a colour into a row. What is behind is mostly flat too, so it
// blends once for each run of that.
func paintWash(row []byte, colour pixel.Pixel, alpha uint32) {
	var behind, blend pixel.Pixel
	for i := range len(row) / pixel.Size {
		at := pixel.Place(row, i)
		if p := pixel.Load(at); p != behind || i == 0 {
			if behind = p; p >= pixel.Opaque {
				blend = p.Mix(colour, alpha)
			} else {
				blend = p.Under(colour, alpha)
			}
		}
		blend.Store(at)
	}
}

// erase makes pixels as transparent as painting them would make them opaque.
func erase(m *image.NRGBA, c *cover) {
	for _, r := range c.runs {
		clear(r.in(m))
	}
	for _, d := range c.dots {
		at := d.in(m)
		pixel.Load(at).WithAlpha(pixel.Scale(pixel.Load(at).Alpha(), 0xff-d.alpha)).Store(at)
	}
}

// A brush is a shape's paint, ready to use.
type brush struct {
	flat bool
	row  []byte // of a flat brush's colour
	gradient
}

// set makes b the paint of a shape in a cell.
func (b *brush) set(p *geometry.Paint, cell *Cell, ramps rampCache) {
	colour := pixel.Solid(cell.Ink)
	switch b.flat = true; p.Kind {
	case geometry.LinearPaint, geometry.RadialPaint:
		b.flat = false
		b.gradient.set(p, cell.At, ramps)
		return
	case geometry.SolidPaint:
		colour = pixel.Solid(p.Color)
	}
	if len(b.row) < cell.Clip.Side*pixel.Size || pixel.Load(b.row) != colour {
		b.row = pixel.Repeat(b.row, colour, cell.Clip.Side)
	}
}
