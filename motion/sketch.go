package motion

import (
	"math"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

// A sketch is one prop as outlines to fill and lines to stroke. It keeps its
// memory from one prop to the next.
type sketch struct {
	fills, lines              [][]geometry.Point
	halfWidth, gap, tolerance float64

	rings  [][]geometry.Point // what stroke returns
	points []geometry.Point   // the memory of all of them
}

// trace replaces the sketch with a prop, on the canvas.
func (k *sketch) trace(a *Avatar, pose *Pose, p *placedProp) {
	k.fills, k.lines, k.points = k.fills[:0], k.lines[:0], k.points[:0]
	k.halfWidth, k.gap, k.tolerance = p.width/2, p.gap, a.tolerance
	tolerance := a.tolerance / sizeClass(max(p.place.X.Len(), p.place.Y.Len()))
	top := geometry.Point{Y: -1}
	switch p.Kind {
	case Dot:
		k.fills = k.keep(k.fills, geometry.AppendCircle(k.points, geometry.Point{}, 1, tolerance))
	case Ring, Ripple:
		if p.Kind == Ripple {
			top = top.Rotate(geometry.Polar(-math.Pi * p.sweep))
		}
		k.lines = k.keep(k.lines, geometry.AppendArc(k.points, geometry.Point{}, top, fullTurn*p.sweep, tolerance))
	case Line:
		k.lines = k.keep(k.lines, append(k.points, geometry.Point{X: -1}, geometry.Point{X: 1}))
	case Outline:
		rings := a.silhouette(pose)
		if len(rings) == 1 && len(pose.Figure.reshape) == 0 && p.sweep < 1 {
			rings = [][]geometry.Point{a.ownForm().ring} // it starts at the top, as it does in another shape
		}
		for _, ring := range rings {
			k.lines = k.keep(k.lines, append(append(k.points, ring...), ring[0]))
		}
	case Path:
		for _, line := range p.Path {
			k.lines = k.keep(k.lines, append(k.points, line...))
		}
		if p.Filled {
			k.fills, k.lines = append(k.fills, k.lines...), k.lines[:0]
		}
	default:
		g := findGlyph(p.Kind)
		for _, corners := range g.fills {
			closed := appendCorners(k.points, corners, tolerance)
			k.fills = k.keep(k.fills, closed[:len(closed)-1])
		}
		for _, corners := range g.lines {
			k.lines = k.keep(k.lines, appendCorners(k.points, corners, tolerance))
		}
	}
	k.transform(p.place)
	k.sweep(p)
	k.confine()
}

// sizeClass rounds a prop's size up, so that one that pulses keeps its number of
// points, and a vector format can interpolate them.
func sizeClass(size float64) float64 {
	class := 0.3701 // no round size is on the brink of a class
	for class < size && class < 2*geometry.Extent {
		class *= 2
	}
	return class
}

// keep takes points, which is k.points with more appended, and adds those to a list.
func (k *sketch) keep(list [][]geometry.Point, points []geometry.Point) [][]geometry.Point {
	added := slices.Clip(points[len(k.points):])
	k.points = points
	return append(list, added)
}

func (k *sketch) transform(m geometry.Affine) {
	for _, list := range [...][][]geometry.Point{k.fills, k.lines} {
		for _, line := range list {
			for i, p := range line {
				line[i] = m.Apply(p)
			}
		}
	}
	if m.X.Cross(m.Y) < 0 { // a mirror turns outlines inside out
		for _, ring := range k.fills {
			slices.Reverse(ring)
		}
	}
}

// sweep shortens every line to the share of it that is drawn.
func (k *sketch) sweep(p *placedProp) {
	if p.sweep == 1 || len(k.lines) == 0 {
		return
	}
	longest := 0.0
	for i, line := range k.lines {
		length := 0.0
		for j := 1; j < len(line); j++ {
			length += line[j].Sub(line[j-1]).Len()
		}
		if p.Kind != Ring && p.Kind != Ripple { // an arc is drawn to its length
			length *= p.sweep
			k.lines[i] = shorten(line, length)
		}
		longest = max(longest, length)
	}
	// A line starts from nothing, not from a dot.
	thinning := geometry.Clamp(2*longest/max(p.width, 1e-9), p.sweep, 1)
	k.halfWidth, k.gap = k.halfWidth*thinning, k.gap*thinning
}

// shorten returns the start of a line, whose last point it moves.
func shorten(line []geometry.Point, length float64) []geometry.Point {
	for i := 1; i < len(line); i++ {
		side := line[i].Sub(line[i-1]).Len()
		if side > length {
			line[i] = line[i-1].Lerp(line[i], length/side)
			return line[:i+1]
		}
		length -= side
	}
	return line
}

// confine holds the sketch inside the canvas.
func (k *sketch) confine() {
	bounds := geometry.RectOf(k.lines...).Grow(k.halfWidth)
	for _, ring := range k.fills {
		bounds = bounds.Including(ring...)
	}
	if scale, shift := confinement(bounds); scale < 1 || shift != (geometry.Point{}) {
		k.transform(geometry.Place(geometry.Point{X: scale, Y: scale}, 0, shift))
		k.halfWidth, k.gap = k.halfWidth*scale, k.gap*scale
	}
}

// stroke adds the outline of a line to k.rings, as [geometry.AppendStroke] does.
func (k *sketch) stroke(line []geometry.Point, halfWidth float64, simple bool) {
	if halfWidth > k.tolerance/8 {
		k.points, k.rings = geometry.AppendStroke(k.points, k.rings, line, halfWidth, k.tolerance, simple)
	}
}
