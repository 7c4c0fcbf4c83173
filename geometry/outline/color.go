package outline

import (
	"image/color"
	"math"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"github.com/buddy-avatar/buddy/geometry"
)

var black = color.NRGBA{A: 0xff}

// parseColor reads a CSS colour in lower case: a name, hex digits, rgb() or hsl().
func parseColor(text string) (c color.NRGBA, ok bool) {
	if digits, isHex := strings.CutPrefix(text, "#"); isHex {
		digits, _, _ = strings.Cut(digits, " ") // a colour profile may follow
		return parseHex(digits)
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' || strings.ContainsRune("(,/)", r) })
	switch {
	case text == "none" || text == "transparent":
		return color.NRGBA{}, true
	case text == "rebeccapurple": // newer than SVG's list
		return parseHex("639")
	case len(words) != 4 && len(words) != 5:
		named, ok := colornames.Map[text]
		return color.NRGBA(named), ok
	}
	isHSL := strings.TrimSuffix(words[0], "a") == "hsl"
	wholes := [4]float64{0xff, 0xff, 0xff, 1}
	if isHSL {
		wholes = [4]float64{360, 100, 100, 1}
	} else if strings.TrimSuffix(words[0], "a") != "rgb" {
		return c, false
	}
	v := [4]float64{3: 1}
	for i, word := range words[1:] {
		if v[i], ok = parseLength(strings.TrimSuffix(word, "deg"), wholes[i]); !ok {
			return c, false
		}
		v[i] /= wholes[i]
	}
	if isHSL {
		hue, lightness := v[0], geometry.Clamp(v[2], 0, 1)
		chroma := 2 * geometry.Clamp(v[1], 0, 1) * min(lightness, 1-lightness)
		for i := range 3 {
			away := math.Abs(math.Remainder(hue-float64(i)/3, 1)) // from the channel's own hue
			v[i] = lightness + chroma*(geometry.Clamp(2-6*away, 0, 1)-0.5)
		}
	}
	return color.NRGBA{R: level(v[0]), G: level(v[1]), B: level(v[2]), A: level(v[3])}, true
}

func parseHex(digits string) (color.NRGBA, bool) {
	if len(digits) <= 4 {
		var long []byte
		for _, digit := range []byte(digits) {
			long = append(long, digit, digit)
		}
		digits = string(long)
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	v, err := strconv.ParseUint(digits, 16, 32)
	return color.NRGBA{R: uint8(v >> 24), G: uint8(v >> 16), B: uint8(v >> 8), A: uint8(v)}, err == nil && len(digits) == 8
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
