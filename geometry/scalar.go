package geometry

import "math"

// Lerp returns a at t = 0 and b at t = 1.
func Lerp(a, b, t float64) float64 { return a + (b-a)*t }

// Clamp limits v to the range from lo to hi.
func Clamp(v, lo, hi float64) float64 {
	switch {
	case v < lo:
		return lo
	case v > hi:
		return hi
	}
	return v
}

// Smooth rises from 0 at t <= 0 to 1 at t >= 1, level at both ends.
func Smooth(t float64) float64 {
	t = Clamp(t, 0, 1)
	return t * t * (3 - 2*t)
}

// Round is the one way a computed number becomes an integer in a scene.
//
// Processors that fuse multiply and add disagree in a float's last bits, which
// matters only when it lands on the boundary between two integers. Round
// numbers land on one half all the time, so the boundary is put a little off
// it, where a value falls about once in ten billion.
func Round(v float64) int { return int(math.Floor(v + 0.500001357)) }
