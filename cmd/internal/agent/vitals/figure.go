package vitals

import (
	"math"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

// A figure is outlines to be filled together, in the pixels of a card at scale 1.
// Its methods add to it.
type figure [][]geometry.Point

// tolerance keeps curves smooth at the largest scale.
const tolerance = 0.02 / 4

// pen is the width of frames and lines.
const pen = 2.0

func pt(x, y float64) geometry.Point { return geometry.Point{X: x, Y: y} }

// box adds a rectangle with round corners.
func (f *figure) box(left, top, right, bottom, radius float64) {
	left, top, right, bottom = left+radius, top+radius, right-radius, bottom-radius
	var outline []geometry.Point
	arm := pt(-radius, 0)
	for _, centre := range []geometry.Point{pt(left, top), pt(right, top), pt(right, bottom), pt(left, bottom)} {
		outline = geometry.AppendArc(outline, centre, arm, math.Pi/2, tolerance)
		arm = arm.Rotate(pt(0, 1))
	}
	*f = append(*f, outline)
}

// frame adds the border of a box, inside its edge.
func (f *figure) frame(left, top, right, bottom, radius float64) {
	f.box(left, top, right, bottom, radius)
	f.box(left+pen, top+pen, right-pen, bottom-pen, radius-pen)
	slices.Reverse((*f)[len(*f)-1])
}

// line adds a stroke with round ends.
func (f *figure) line(from, to geometry.Point) {
	along := to.Sub(from)
	arm := along.Mul(pen / 2 / along.Len()).Rotate(pt(0, 1))
	outline := geometry.AppendArc(nil, from, arm, math.Pi, tolerance)
	*f = append(*f, geometry.AppendArc(outline, to, arm.Mul(-1), math.Pi, tolerance))
}

// arc adds a stroke with round ends that turns clockwise from an angle.
func (f *figure) arc(centre geometry.Point, radius, from, sweep, width float64) {
	half, first, last := width/2, geometry.Polar(from), geometry.Polar(from+sweep)
	outline := geometry.AppendArc(nil, centre, first.Mul(radius+half), sweep, tolerance)
	outline = geometry.AppendArc(outline, centre.Add(last.Mul(radius)), last.Mul(half), math.Pi, tolerance)
	outline = geometry.AppendArc(outline, centre, last.Mul(radius-half), -sweep, tolerance)
	*f = append(*f, geometry.AppendArc(outline, centre.Add(first.Mul(radius)), first.Mul(-half), math.Pi, tolerance))
}

func (f *figure) dot(centre geometry.Point, radius float64) {
	*f = append(*f, geometry.AppendCircle(nil, centre, radius, tolerance))
}

// circle adds the border of a dot, inside its edge.
func (f *figure) circle(centre geometry.Point, radius, width float64) {
	f.dot(centre, radius)
	f.dot(centre, radius-width)
	slices.Reverse((*f)[len(*f)-1])
}

// fill puts f on top of a scene.
func (f figure) fill(s *geometry.Scene, place geometry.Affine, paint geometry.Paint, alpha uint8) {
	s.Add(geometry.Shape{ID: len(s.Shapes), Polygon: s.Snap(place, f...), Paint: paint, Alpha: alpha})
}

// placed returns the transform into a scene's vertices that puts a figure's origin at a point.
func placed(at geometry.Point, scale float64) geometry.Affine {
	k := scale * geometry.Subpixels
	return geometry.Affine{X: pt(k, 0), Y: pt(0, k), Origin: at.Mul(k)}
}
