package geometry

import "math"

// A Rect is an upright rectangle of points, as a [Box] is of vertices.
type Rect struct{ Min, Max Point }

// RectOf returns the smallest rectangle that holds some rings. For none it is
// empty, and holds no point.
func RectOf(rings ...[]Point) Rect {
	r := Rect{Point{math.Inf(1), math.Inf(1)}, Point{math.Inf(-1), math.Inf(-1)}}
	for _, ring := range rings {
		r = r.Including(ring...)
	}
	return r
}

// Including returns the smallest rectangle that holds r and some points.
func (r Rect) Including(points ...Point) Rect {
	for _, p := range points {
		r = Rect{Point{min(r.Min.X, p.X), min(r.Min.Y, p.Y)}, Point{max(r.Max.X, p.X), max(r.Max.Y, p.Y)}}
	}
	return r
}

// Intersect returns what r and s have in common.
func (r Rect) Intersect(s Rect) Rect {
	return Rect{Point{max(r.Min.X, s.Min.X), max(r.Min.Y, s.Min.Y)}, Point{min(r.Max.X, s.Max.X), min(r.Max.Y, s.Max.Y)}}
}

// Holds reports whether all of s is in r. It is false if either has a NaN.
func (r Rect) Holds(s Rect) bool {
	return r.Min.X <= s.Min.X && r.Min.Y <= s.Min.Y && s.Max.X <= r.Max.X && s.Max.Y <= r.Max.Y
}

// Grow returns r with every edge moved outwards.
func (r Rect) Grow(by float64) Rect { return Rect{r.Min.Sub(Point{by, by}), r.Max.Add(Point{by, by})} }

// Empty reports whether r has no area.
func (r Rect) Empty() bool { return !(r.Min.X < r.Max.X && r.Min.Y < r.Max.Y) }

// Size returns r's width and height.
func (r Rect) Size() Point { return r.Max.Sub(r.Min) }

// Span returns the length of r's longer side.
func (r Rect) Span() float64 { return max(r.Max.X-r.Min.X, r.Max.Y-r.Min.Y) }

// Middle returns r's centre.
func (r Rect) Middle() Point { return r.Min.Lerp(r.Max, 0.5) }

// Corners returns the clockwise ring round r, from its top left.
func (r Rect) Corners() []Point {
	return []Point{r.Min, {r.Max.X, r.Min.Y}, r.Max, {r.Min.X, r.Max.Y}}
}

// Transformed returns the rectangle round r's corners once they are transformed.
func (r Rect) Transformed(m Affine) Rect {
	moved := RectOf()
	for _, p := range r.Corners() {
		moved = moved.Including(m.Apply(p))
	}
	return moved
}
