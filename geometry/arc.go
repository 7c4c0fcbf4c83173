package geometry

import "math"

// flatness is how far, in pixels, a polygon may stray from the curve it stands
// for. It costs a 16 px body half a percent of its area, and an SVG still
// looks smooth at eight times its size.
const flatness = 0.02

// Tolerance returns the flattening tolerance in body radii for a canvas of the
// given side in pixels.
func Tolerance(side int) float64 { return flatness * 2 * Extent / float64(side) }

// arcSegments returns how many chords keep an arc within the tolerance: a
// chord over the angle a sags by radius·a²/8.
func arcSegments(radius, sweep, tolerance float64) int {
	return max(2, Round(math.Abs(sweep)*math.Sqrt(radius/(8*tolerance))+0.5))
}

// AppendArc appends the circular arc that starts at centre+arm and sweeps
// through the given angle, both ends included.
func AppendArc(dst []Point, centre, arm Point, sweep, tolerance float64) []Point {
	n := arcSegments(arm.Len(), sweep, tolerance)
	step := Polar(sweep / float64(n))
	for range n + 1 {
		dst = append(dst, centre.Add(arm))
		arm = arm.Rotate(step)
	}
	return dst
}

// AppendCircle appends a clockwise circle.
func AppendCircle(dst []Point, centre Point, radius, tolerance float64) []Point {
	dst = AppendArc(dst, centre, Point{X: radius}, 2*math.Pi, tolerance)
	return dst[:len(dst)-1]
}
