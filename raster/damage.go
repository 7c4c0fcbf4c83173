package raster

import (
	"image"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

// difference returns the pixels where two scenes may look different. The first
// may be nil. While an avatar only looks about, that is just its eyes.
func difference(before, after *geometry.Scene) (area image.Rectangle) {
	var old []geometry.Shape
	if before != nil {
		old = before.Shapes
	}
	include := func(p geometry.Polygon) { area = area.Union(p.Bounds().Pixels()) }
	common := min(len(old), len(after.Shapes))
	for i := range common {
		was, is := &old[i], &after.Shapes[i]
		if was.Alpha != is.Alpha || was.Gradient != is.Gradient || len(was.Polygon) != len(is.Polygon) {
			include(was.Polygon)
			include(is.Polygon)
			continue
		}
		for r := range is.Polygon {
			if !slices.Equal(was.Polygon[r], is.Polygon[r]) {
				include(was.Polygon[r : r+1])
				include(is.Polygon[r : r+1])
			}
		}
	}
	for _, rest := range [2][]geometry.Shape{old[common:], after.Shapes[common:]} {
		for i := range rest {
			include(rest[i].Polygon)
		}
	}
	return area
}
