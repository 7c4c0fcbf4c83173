package geometry

import (
	"image"
	"math"
)

// SubpixelBits is the number of fractional bits in a vertex's coordinates.
const SubpixelBits = 8

// Subpixels is the length of a pixel in a vertex's coordinates.
const Subpixels = 1 << SubpixelBits

// A Vertex is a position on the canvas in 1/256 px.
type Vertex struct{ X, Y int32 }

// Snap returns the vertex nearest to p, which is in 1/256 px already.
func (p Point) Snap() Vertex { return Vertex{int32(Round(p.X)), int32(Round(p.Y))} }

// A Ring is a closed outline of at least three vertices. The last one joins
// the first and does not repeat it.
type Ring []Vertex

// A Polygon is a set of rings, filled by the non-zero rule. Solid parts run
// clockwise and holes the other way. A ring may cross itself.
type Polygon []Ring

// A Box is an upright rectangle, edges included.
type Box struct{ Min, Max Vertex }

// noBox holds nothing and overlaps nothing.
var noBox = Box{Vertex{math.MaxInt32, math.MaxInt32}, Vertex{math.MinInt32, math.MinInt32}}

// Bounds returns the smallest box that holds p.
func (p Polygon) Bounds() Box {
	b := noBox
	for _, ring := range p {
		for _, v := range ring {
			b = b.including(v)
		}
	}
	return b
}

func (b Box) including(v Vertex) Box {
	return Box{
		Vertex{min(b.Min.X, v.X), min(b.Min.Y, v.Y)},
		Vertex{max(b.Max.X, v.X), max(b.Max.Y, v.Y)},
	}
}

func (b Box) overlaps(c Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X && b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y
}

// Grow returns b with every edge moved outwards by n.
func (b Box) Grow(n int32) Box {
	return Box{Vertex{b.Min.X - n, b.Min.Y - n}, Vertex{b.Max.X + n, b.Max.Y + n}}
}

// Pixels returns the pixels that b reaches into.
func (b Box) Pixels() image.Rectangle {
	if b.Min.X > b.Max.X {
		return image.Rectangle{}
	}
	return image.Rect(
		int(b.Min.X>>SubpixelBits), int(b.Min.Y>>SubpixelBits),
		int((b.Max.X+Subpixels-1)>>SubpixelBits), int((b.Max.Y+Subpixels-1)>>SubpixelBits))
}
