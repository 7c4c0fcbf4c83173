package motion

import (
	"math"

	"github.com/buddy-avatar/buddy/geometry"
)

const (
	fullTurn = 2 * math.Pi
	degree   = math.Pi / 180
)

// wave is a sine wave of the given period.
func wave(t, period float64) float64 { return math.Sin(fullTurn * t / period) }

// easeOut rises from 0 at t <= 0 to 1 at t >= 1, slowing all the way.
func easeOut(t float64) float64 {
	rest := 1 - geometry.Clamp(t, 0, 1)
	return 1 - rest*rest*rest
}

// wholeTimes returns how often a period goes into a length: about, and once at least.
func wholeTimes(length, period float64) float64 {
	return float64(max(geometry.Round(length/period), 1))
}

// wrap returns t modulo period, from 0 up to period.
func wrap(t, period float64) float64 { return t - period*math.Floor(t/period) }
