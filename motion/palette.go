package motion

import (
	"image/color"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion/ink"
)

// SuggestStyle returns a style that suits a body read from a drawing: its own
// colours, with ribbons drawn from them. A drawing in black, white or like greys
// takes the ink instead, since it would be lost on a page of the same shade.
func SuggestStyle(body *geometry.Body) Style {
	const mostRibbons = 5
	colors := body.Original().Palette()
	vivid := slices.DeleteFunc(slices.Clone(colors), isGrey)
	if len(vivid) == 0 {
		standsOut := func(c color.NRGBA) bool { return showsOn(c, colors[0]) }
		isTone := func(l geometry.Layer) bool { return l.Alpha < 0x80 } // as in a duotone icon
		hasDetail := slices.ContainsFunc(colors, standsOut) || slices.ContainsFunc(body.Original().Drawing().Layers, isTone)
		return Style{Fill: FillStyle{Original: hasDetail}}
	}
	// Beside bright colours, a dull one makes a muddy ribbon.
	most := chroma(slices.MaxFunc(vivid, func(a, b color.NRGBA) int { return chroma(a) - chroma(b) }))
	vivid = slices.DeleteFunc(vivid, func(c color.NRGBA) bool { return 2*chroma(c) < most })
	vivid = vivid[:min(len(vivid), mostRibbons)]
	for i, c := range vivid {
		vivid[i] = ink.Legible(c, darkFeature) // a pale ribbon shows on any page, but a dark one does not
	}
	if len(vivid) == 1 {
		vivid = []color.NRGBA{tint(vivid[0]), shade(vivid[0])} // to show in front of the body
	}
	return Style{Fill: FillStyle{Original: true}, Ribbons: RibbonStyle{Colors: vivid}}
}

// Ink returns the colour that stands for a body in this style, for props and
// whatever else is drawn in the ink. It reports false if the body takes the ink.
func (s *Style) Ink(body *geometry.Body) (color.NRGBA, bool) {
	switch {
	case s == nil:
	case s.Fill.Original && body != nil:
		return mainColor(body.Original())
	case len(s.Fill.Colors) > 0:
		return s.Fill.Colors[0], true
	}
	return color.NRGBA{}, false
}

// mainColor returns the commonest of a body's colours that shows on both light and
// dark pages, if it has one. It takes a grey last.
func mainColor(body *geometry.Body) (color.NRGBA, bool) {
	for _, suits := range [...]func(color.NRGBA) bool{
		func(c color.NRGBA) bool { return !isGrey(c) && showsOn(c, lightFeature) && showsOn(c, darkFeature) },
		func(c color.NRGBA) bool { return !isGrey(c) },
		func(c color.NRGBA) bool { return showsOn(c, lightFeature) },
	} {
		if i := slices.IndexFunc(body.Palette(), suits); i >= 0 {
			return body.Palette()[i], true
		}
	}
	return color.NRGBA{}, false
}

func showsOn(c, page color.NRGBA) bool { return ink.Contrast(c, page) >= 2.6 }

func chroma(c color.NRGBA) int { return int(max(c.R, c.G, c.B) - min(c.R, c.G, c.B)) }

func isGrey(c color.NRGBA) bool { return chroma(c) < 0x30 }

// tint returns c two fifths of the way to white.
func tint(c color.NRGBA) color.NRGBA {
	lighter := func(v uint8) uint8 { return v + (0xff-v)/5*2 }
	return color.NRGBA{R: lighter(c.R), G: lighter(c.G), B: lighter(c.B), A: 0xff}
}

// shade returns c a fifth of the way to black.
func shade(c color.NRGBA) color.NRGBA {
	return color.NRGBA{R: c.R - c.R/5, G: c.G - c.G/5, B: c.B - c.B/5, A: 0xff}
}
