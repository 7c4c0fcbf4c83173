package motion

import "github.com/buddy-avatar/buddy/geometry"

// A mask is where nothing may be drawn behind the body, or it would show through
// a hole. Its polygons may overlap one another, so they are subtracted in turn.
type mask []geometry.Polygon

// with returns m with one more area. A few areas share a polygon, which saves
// subtractions. Many cannot: rounding leaves slivers where they meet, which multiply.
func (m mask) with(s *geometry.Scene, area geometry.Polygon) mask {
	const fewRings = 8
	if last := len(m) - 1; last >= 0 && len(m[last]) < fewRings {
		m[last] = s.Join(m[last], s.Subtract(area, m[last]))
		return m
	}
	return append(m, area)
}

// visible returns the part of a polygon that is outside m.
func (m mask) visible(s *geometry.Scene, polygon geometry.Polygon) geometry.Polygon {
	for _, area := range m {
		polygon = s.Subtract(polygon, area)
	}
	return polygon
}
