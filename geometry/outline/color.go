package outline

import (
	"image/color"
	"strings"

	"github.com/mazznoer/csscolorparser"

	"github.com/buddy-avatar/buddy/geometry"
)

var black, white = color.NRGBA{A: 0xff}, color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}

// parseColor reads a CSS colour in lower case.
func parseColor(text string) (color.NRGBA, bool) {
	if text == "none" {
		return color.NRGBA{}, true
	}
	text, _, _ = strings.Cut(text, " icc-color(")
	// Figma writes Display P3, which the parser lacks. It has sRGB's transfer curve.
	c, err := csscolorparser.Parse(strings.Replace(text, "display-p3", "srgb", 1))
	if strings.Contains(text, "display-p3") {
		v := c.LinearRgb()
		c = csscolorparser.FromLinearRGB(1.22494*v[0]-0.22494*v[1], 1.04206*v[1]-0.04206*v[0], 1.09828*v[2]-0.01964*v[0]-0.07864*v[1], c.A)
	}
	return color.NRGBA{R: level(c.R), G: level(c.G), B: level(c.B), A: level(c.A)}, err == nil
}

// level returns a share from 0 to 1 as a channel's value. Halves round up, as in browsers.
func level(share float64) uint8 {
	return uint8(geometry.Round(geometry.Clamp(share, 0, 1)*0xff + 1e-4))
}

// share is the inverse of level.
func share(level uint8) float64 { return float64(level) / 0xff }

// luminance is from 0 to 1, as masks measure it.
func luminance(c color.NRGBA) float64 {
	return float64(2125*int(c.R)+7154*int(c.G)+721*int(c.B)) / (10000 * 0xff)
}

// alike reports whether two colours are nearer than a distance in levels.
func alike(a, b color.NRGBA, distance int) bool {
	r, g, bl := int(a.R)-int(b.R), int(a.G)-int(b.G), int(a.B)-int(b.B)
	return r*r+g*g+bl*bl < distance*distance
}

// mix returns a at t = 0 and b at t = 0xff.
func mix(a, b color.NRGBA, t uint8) color.NRGBA {
	channel := func(a, b uint8) uint8 { return uint8((int(a)*int(0xff-t) + int(b)*int(t) + 0x7f) / 0xff) }
	return color.NRGBA{R: channel(a.R, b.R), G: channel(a.G, b.G), B: channel(a.B, b.B), A: channel(a.A, b.A)}
}
