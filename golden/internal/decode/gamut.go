package decode

import (
	"math"
	"slices"

	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

// A gamut is the chromaticities x, y of white, red, green and blue.
type gamut [8]float64

// gamutOf returns the primaries that H.273 gives a number, or the zero gamut.
func gamutOf(primaries uint8) gamut {
	switch primaries {
	case 1: // BT.709 and sRGB
		return gamut{.3127, .329, .64, .33, .3, .6, .15, .06}
	case 4: // NTSC of 1953
		return gamut{.31, .316, .67, .33, .21, .71, .14, .08}
	case 5: // PAL
		return gamut{.3127, .329, .64, .33, .29, .6, .15, .06}
	case 6, 7: // SMPTE 170M and 240M
		return gamut{.3127, .329, .63, .34, .31, .595, .155, .07}
	case 8: // film
		return gamut{.31, .316, .681, .319, .243, .692, .145, .049}
	case 9: // BT.2020
		return gamut{.3127, .329, .708, .292, .17, .797, .131, .046}
	case 11: // DCI-P3
		return gamut{.314, .351, .68, .32, .265, .69, .15, .06}
	case 12: // Display P3
		return gamut{.3127, .329, .68, .32, .265, .69, .15, .06}
	case 22: // EBU 3213
		return gamut{.3127, .329, .63, .34, .295, .605, .155, .077}
	}
	return gamut{}
}

func (g gamut) near(other gamut) bool {
	return slices.EqualFunc(g[:], other[:], func(a, b float64) bool { return math.Abs(a-b) < 0.001 })
}

// curveOf returns what turns a sample into light, for a transfer function's
// number in H.273, or nil. HDR is cut off at its reference white (BT.2408),
// where browsers each compress it in their own way.
func curveOf(transfer uint8) func(float64) float64 {
	power := func(exponent float64) func(float64) float64 {
		return func(v float64) float64 { return math.Pow(v, exponent) }
	}
	switch transfer {
	case 1, 6, 11, 14, 15: // television, as its screens show it (BT.1886)
		return power(2.4)
	case 4:
		return power(2.2)
	case 5:
		return power(2.8)
	case 7: // SMPTE 240M
		return func(v float64) float64 {
			if v < 0.0913 {
				return v / 4
			}
			return math.Pow((v+0.1115)/1.1115, 1/0.45)
		}
	case 8:
		return power(1)
	case 13:
		return fromSRGB
	case 16: // PQ
		return func(v float64) float64 {
			p := math.Pow(v, 32.0/2523)
			return math.Pow(max(p-107.0/128, 0)/(2413.0/128-2392.0/128*p), 8192.0/1305) * 10000 / 203
		}
	case 17: // cinema
		return func(v float64) float64 { return math.Pow(v, 2.6) * 52.37 / 48 }
	case 18: // HLG
		return func(v float64) float64 {
			const white = 0.265
			if v <= 0.5 {
				return v * v / 3 / white
			}
			return (math.Exp((v-0.55991073)/0.17883277) + 0.28466892) / 12 / white
		}
	}
	return nil
}

func fromSRGB(v float64) float64 {
	if v <= 0.04045 {
		return v / 12.92
	}
	return math.Pow((v+0.055)/1.055, 2.4)
}

func toSRGB(light float64) float64 {
	if light <= 0.0031308 {
		return max(light, 0) * 12.92
	}
	return 1.055*math.Pow(min(light, 1), 1/2.4) - 0.055
}

// conversion returns nil for primaries that span no colours.
func (g gamut) conversion(curve func(float64) float64) conversion {
	from, ok := g.toCones()
	if !ok {
		return nil
	}
	to, _ := gamutOf(1).toCones()
	to, _ = to.Inverted()
	m := to.Multiply(from)
	return func(r, g, b float64) (float64, float64, float64) {
		r, g, b = m.Transform(curve(r), curve(g), curve(b))
		return toSRGB(r), toSRGB(g), toSRGB(b)
	}
}

// toCones takes linear RGB to Bradford's cone responses, scaled so that white is
// 1, 1, 1. That scaling is how the eye adapts from one white to another.
func (g gamut) toCones() (m icc.Matrix3, ok bool) {
	bradford := icc.Matrix3{{.8951, .2664, -.1614}, {-.7502, 1.7135, .0367}, {.0389, -.0685, 1.0296}}
	m = bradford.Multiply(icc.Matrix3{{g[2], g[4], g[6]}, {g[3], g[5], g[7]}, {1 - g[2] - g[3], 1 - g[4] - g[5], 1 - g[6] - g[7]}})
	inverse, err := m.Inverted()
	var white, weight [3]float64
	white[0], white[1], white[2] = bradford.Transform(g[0], g[1], 1-g[0]-g[1])
	weight[0], weight[1], weight[2] = inverse.Transform(white[0], white[1], white[2])
	for row := range m {
		for column := range m[row] {
			m[row][column] *= weight[column] / white[row]
		}
	}
	return m, err == nil && g[1] > 0
}
