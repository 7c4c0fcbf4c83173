package geometry

import "math"

// Rim returns the convex polygon that reaches a width, in vertex units, beyond a
// ring. It has as many corners whatever the ring, so that it changes smoothly
// from frame to frame.
func (s *Scene) Rim(ring Ring, width float64) Polygon {
	const roundness = 0.25 // about the largest radius on an eye's rim, in body radii
	first, start := len(s.rings), len(s.vertices)
	n := arcSegments(roundness, 2*math.Pi, Tolerance(s.Side))
	// No edge on the grid is at right angles to these directions, so none ties.
	direction, step := Polar(2/float64(n)), Polar(2*math.Pi/float64(n))
	for range n {
		furthest, reach := ring[0], math.Inf(-1)
		for _, v := range ring {
			if along := v.point().Dot(direction); along > reach {
				furthest, reach = v, along
			}
		}
		s.vertices = append(s.vertices, furthest.point().Add(direction.Mul(width)).Snap())
		direction = direction.Rotate(step)
	}
	s.closeRing(start)
	return s.polygon(first)
}
