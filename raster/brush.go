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

// paintInk paints with one colour, of which ink is a whole row.
func paintInk(m *image.NRGBA, c *cover, ink []byte) {
	for _, r := range c.runs {
		copy(r.in(m), ink)
	}
	colour := load(ink)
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

// A gradient maps pixels to a position along its stops: a fixed-point number
// whose whole part is the stop before it.
type gradient struct {
	origin, perX, perY int64 // at the centre of pixel (0, 0), and its rates
	segments           [8]segment
}

// A segment blends from one stop to the next as base + slope·(0…255), over 256.
type segment struct{ base, slope lanes }

const (
	positionBits = 24
	lastPosition = int64(len(geometry.Gradient{}.Stops)-1) << positionBits
)

// set makes g a scene's gradient, moved by offset.
func (g *gradient) set(from *geometry.Gradient, offset image.Point) {
	for k, stop := range from.Stops {
		here, next := solid(stop).spread(), solid(from.Stops[min(k+1, len(from.Stops)-1)]).spread()
		// A falling channel borrows from its neighbour, and adding base repays it.
		g.segments[k] = segment{here<<8 + laneHalf, next - here}
	}
	dx, dy := int64(from.To.X-from.From.X), int64(from.To.Y-from.From.Y)
	squared := dx*dx + dy*dy
	if squared == 0 {
		g.origin, g.perX, g.perY = lastPosition, 0, 0
		return
	}
	g.perX = dx * geometry.Subpixels * lastPosition / squared
	g.perY = dy * geometry.Subpixels * lastPosition / squared
	const centre = geometry.Subpixels / 2
	g.origin = (g.perX*int64(centre-from.From.X) + g.perY*int64(centre-from.From.Y)) / geometry.Subpixels
	g.origin -= g.perX*int64(offset.X) + g.perY*int64(offset.Y)
}

func (g *gradient) at(position int64) pixel {
	position = min(max(position, 0), lastPosition)
	s := &g.segments[position>>positionBits&7]
	return (s.base + s.slope*lanes(uint8(position>>(positionBits-8)))).over256()
}

func (g *gradient) position(x, y int32) int64 { return g.origin + g.perX*int64(x) + g.perY*int64(y) }

func (g *gradient) paint(m *image.NRGBA, c *cover) {
	for _, r := range c.runs {
		position, at := g.position(r.from, r.y), r.in(m)
		for i := range int(r.to - r.from) {
			g.at(position).store(place(at, i))
			position += g.perX
		}
	}
	for _, d := range c.dots {
		colour := g.at(g.position(d.x, d.y))
		if at := d.in(m); load(at) >= opaque {
			load(at).mix(colour, d.alpha).store(at)
		} else {
			load(at).under(colour, d.alpha).store(at)
		}
	}
}
