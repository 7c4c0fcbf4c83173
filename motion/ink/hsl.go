package ink

import (
	"image/color"
	"math"
)

// Products in this package are wrapped in float64(), which forbids fused
// multiply-add: a colour must round the same way on every processor.

// HSL returns the colour with a hue in degrees, which may be any finite number,
// and a saturation and lightness from 0 to 1.
func HSL(hue, saturation, lightness float64) color.NRGBA {
	reach := float64(saturation * min(lightness, 1-lightness))
	twelfths := (hue - float64(360*math.Floor(hue/360))) / 30
	channel := func(offset float64) uint8 {
		k := twelfths + offset
		if k >= 12 {
			k -= 12
		}
		v := lightness - float64(reach*max(-1, min(k-3, 9-k, 1)))
		return uint8(float64(v*255) + 0.5)
	}
	return color.NRGBA{R: channel(0), G: channel(8), B: channel(4), A: 0xff}
}

// toHSL is the inverse of HSL.
func toHSL(c color.NRGBA) (hue, saturation, lightness float64) {
	r, g, b := float64(c.R), float64(c.G), float64(c.B)
	high, low := max(r, g, b), min(r, g, b)
	chroma := high - low
	lightness = (high + low) / 510
	switch high {
	case low:
		return 0, 0, lightness
	case r:
		hue = (g - b) / chroma
	case g:
		hue = (b-r)/chroma + 2
	default:
		hue = (r-g)/chroma + 4
	}
	return float64(hue * 60), chroma / (255 - math.Abs(high+low-255)), lightness
}
