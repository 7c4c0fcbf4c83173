package raster

import (
	"image"

	"github.com/buddy-avatar/buddy/geometry"
)

// in returns the bytes of m, whose top left is the origin, that d covers.
func (d dot) in(m *image.NRGBA) []byte {
	start := int(d.y)*m.Stride + int(d.x)*pixelBytes
	return m.Pix[start : start+pixelBytes : start+pixelBytes]
}

// in returns the bytes of m, whose top left is the origin, that r covers.
func (r run) in(m *image.NRGBA) []byte {
	row := int(r.y) * m.Stride
	return m.Pix[row+int(r.from)*pixelBytes : row+int(r.to)*pixelBytes]
}

// paintFlat paints with one colour, given as a whole row of it.
func paintFlat(m *image.NRGBA, c *cover, row []byte) {
	for _, r := range c.runs {
		copy(r.in(m), row)
	}
	colour := load(row)
	for _, d := range c.dots {
		if at := d.in(m); load(at) >= opaque {
			load(at).mix(colour, d.alpha).store(at)
		} else {
			load(at).under(colour, d.alpha).store(at)
		}
	}
}

// erase makes pixels as transparent as painting them would make them opaque.
func erase(m *image.NRGBA, c *cover) {
	for _, r := range c.runs {
		clear(r.in(m))
	}
	for _, d := range c.dots {
		at := d.in(m)
		load(at).withAlpha(scale(load(at).alpha(), 0xff-d.alpha)).store(at)
	}
}

// A brush is a shape's paint, ready to use.
type brush struct {
	flat bool
	row  []byte // of a flat brush's colour
	gradient
}

// set makes b the paint of a shape in a cell.
func (b *brush) set(p *geometry.Paint, cell *Cell) {
	colour := solid(cell.Ink)
	switch b.flat = true; p.Kind {
	case geometry.LinearPaint, geometry.RadialPaint:
		b.flat = false
		b.gradient.set(p, cell.At)
		return
	case geometry.SolidPaint:
		colour = solid(p.Color)
	}
	if len(b.row) < cell.Clip.Side*pixelBytes || load(b.row) != colour {
		b.row = repeated(b.row, colour, cell.Clip.Side)
	}
}
