package geometry_test

import (
	"fmt"

	"github.com/buddy-avatar/buddy/geometry"
)

// A scene need not come from an avatar. This one is a ring in the ink's colour.
func Example() {
	var s geometry.Scene
	s.Reset(24)
	disc := func(radius float64) geometry.Polygon {
		return s.Snap(s.View(), geometry.AppendCircle(nil, geometry.Point{}, radius, geometry.Tolerance(s.Side)))
	}
	s.Add(geometry.Shape{Polygon: s.Subtract(disc(1), disc(0.5)), Alpha: 0xff})

	ring := s.Shapes[0].Polygon
	fmt.Println(len(ring), "rings in", ring.Bounds().Pixels())
	// Output: 2 rings in (4,4)-(20,20)
}
