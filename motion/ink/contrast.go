package ink

import (
	"image/color"
	"math"
)

// These figures are the dsh-grok-buddy plugin's, so that its users keep their colours.
const (
	legibleRatio  = 2.8
	lightnessStep = 0.015
	searchSteps   = 40
	lightest      = 0.96
	darkest       = 0.06
)

// Legible returns c, made just light or dark enough to reach a contrast of 2.8
// against background. Hue and saturation stay. If no lightness within reach is
// enough, it returns the best.
func Legible(c, background color.NRGBA) color.NRGBA {
	best, bestRatio := c, Contrast(c, background)
	hue, saturation, lightness := toHSL(c)
	step := -lightnessStep
	if _, _, behind := toHSL(background); behind < 0.5 {
		step = lightnessStep
	}
	for _, step := range [...]float64{step, -step} {
		for k := 1.0; k <= searchSteps && bestRatio < legibleRatio; k++ {
			l := lightness + float64(k*step)
			if step > 0 {
				l = min(l, lightest)
			} else {
				l = max(l, darkest)
			}
			candidate := HSL(hue, saturation, l)
			if ratio := Contrast(candidate, background); ratio > bestRatio {
				best, bestRatio = candidate, ratio
			}
		}
	}
	return best
}

// Contrast returns the WCAG 2 contrast ratio of two colours, from 1 to 21.
func Contrast(a, b color.NRGBA) float64 {
	la, lb := luminance(a), luminance(b)
	return (max(la, lb) + 0.05) / (min(la, lb) + 0.05)
}

func luminance(c color.NRGBA) float64 {
	return float64(0.2126*linear(c.R)) + float64(0.7152*linear(c.G)) + float64(0.0722*linear(c.B))
}

// linear undoes the sRGB curve.
func linear(channel uint8) float64 {
	v := float64(channel) / 255
	if v <= 0.03928 {
		return v / 12.92
	}
	return math.Pow((v+0.055)/1.055, 2.4)
}
