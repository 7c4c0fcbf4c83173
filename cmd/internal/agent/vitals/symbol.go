package vitals

import (
	"math"

	"github.com/buddy-avatar/buddy/geometry"
)

// A symbol says what a ring measures.
type symbol string

const (
	cpuSymbol       symbol = "cpu"
	memorySymbol    symbol = "mem"
	diskSymbol      symbol = "disk"
	batterySymbol   symbol = "battery"
	mainsSymbol     symbol = "mains"
	noBatterySymbol symbol = "none"
	unknownSymbol   symbol = "unknown"
)

// figure returns the symbol round the origin, or nil if there is no such symbol.
// Straight edges lie on whole pixels. Only a battery shows the percentage.
func (s symbol) figure(percent int) (f figure) {
	battery := func() {
		f.frame(-16, -10, 14, 10, 5)
		f.box(15, -3, 17, 3, 1)
	}
	switch s {
	case cpuSymbol:
		f.frame(-12, -12, 12, 12, 5)
		f.box(-5, -5, 5, 5, 2)
		for _, at := range []float64{-5, 0, 5} {
			for _, out := range []float64{-1, 1} {
				f.line(pt(at, 11*out), pt(at, 15*out))
				f.line(pt(11*out, at), pt(15*out, at))
			}
		}
	case memorySymbol:
		f.frame(-17, -11, 17, 7, 4)
		for _, x := range []float64{-8, 0, 8} {
			f.box(x-3, -6, x+3, 2, 1.5)
		}
		for _, x := range []float64{-10, -5, 0, 5, 10} {
			f.line(pt(x, 6), pt(x, 11))
		}
	case diskSymbol:
		f.frame(-13, -16, 13, 16, 5)
		f.circle(pt(0, -3), 8, pen)
		f.dot(pt(0, -3), 2.25)
		f.line(pt(-7, 10), pt(1, 10))
		f.dot(pt(6.5, 10), 1.4)
	case batterySymbol:
		battery()
		f.box(-12, -6, -9+19*float64(percent)/100, 6, 1.5)
	case mainsSymbol:
		battery()
		f = append(f, []geometry.Point{pt(1, -6.5), pt(0, -1.3), pt(4, -1.3), pt(-3, 6.5), pt(-2, 1.3), pt(-6, 1.3)})
	case noBatterySymbol:
		battery()
		f.line(pt(-12, 14), pt(10, -14))
	case unknownSymbol:
		const radius, bold, hook = 7, 3.5, math.Pi / 3
		centre, neck := pt(0, -6), geometry.Polar(hook).Mul(radius)
		f.arc(centre, radius, math.Pi, math.Pi+hook, bold)
		f.arc(centre.Add(neck.Mul(2)), radius, math.Pi, hook, bold)
		f.dot(pt(0, 13), 2.4)
	}
	return f
}
