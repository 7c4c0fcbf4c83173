package sheet

import (
	"image/color"

	"github.com/buddy-avatar/buddy/motion/ink"
)

// A palette is the greys of a board, from the faintest to the strongest. They are
// steps from the page towards its opposite, so they take on a coloured page's tint.
type palette struct {
	page, panel, rule, tick, muted, strong color.NRGBA
}

func newPalette(page color.NRGBA) palette {
	opposite := color.NRGBA{0x0b, 0x12, 0x20, 0xff}
	if light := (color.NRGBA{0xf4, 0xf7, 0xfc, 0xff}); ink.Contrast(light, page) > ink.Contrast(opposite, page) {
		opposite = light
	}
	step := func(percent int) color.NRGBA { return mix(page, opposite, percent) }
	// Text meets WCAG AA wherever the page allows.
	legible := func(percent int) color.NRGBA {
		for percent < 100 && ink.Contrast(step(percent), step(3)) < 4.5 {
			percent++
		}
		return step(percent)
	}
	return palette{page: page, panel: step(3), rule: step(10), tick: step(28), muted: legible(55), strong: legible(86)}
}

func mix(a, b color.NRGBA, percent int) color.NRGBA {
	channel := func(a, b uint8) uint8 { return uint8((int(a)*(100-percent) + int(b)*percent + 50) / 100) }
	return color.NRGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), 0xff}
}
