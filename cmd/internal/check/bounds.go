package check

import (
	"image/color"
	"math"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/golden"
)

// Chromium's antialiasing is approximate, so it disagrees with ours along edges,
// and in proportion to the contrast across them. In black on white, from 8 to
// 2048 px, the worst pixel measured was off by 0.27 of it.
const (
	pixelError = 0.32  // of the contrast; more makes a pixel a stray
	edgeError  = 0.045 // of the contrast, summed over each pixel's length of edge
	strayEvery = 1000  // pixels of edge, so a small avatar is allowed none

	// Nobody antialiases a sharp step inside a gradient, so a pixel on one may
	// fall to either side.
	sharpStep      = geometry.MaxOffset / 100
	stepStrayEvery = 50 // pixels of the shape's edge, and one more

	// Blends and gradients are also rounded differently, whatever the contrast.
	roundingLevels = 3
	roundingMean   = 0.3
)

// Bounds returns how far a browser's frames of a clip may be from ours.
func Bounds(clip geometry.Clip, ink, background color.NRGBA) golden.Options {
	apart := func(x, y uint8) uint8 { return max(x, y) - min(x, y) }
	contrast := float64(max(apart(ink.R, background.R), apart(ink.G, background.G), apart(ink.B, background.B)))
	var inkEdges, paintEdges, strays float64 // the most in any frame
	var scene geometry.Scene
	for frame := range clip.Frames {
		clip.Draw(&scene, frame)
		var inked, painted, stray float64
		for _, shape := range scene.Shapes {
			edges := perimeter(shape.Polygon)
			stray += edges/strayEvery + sharpSteps(&shape.Paint)*(1+edges/stepStrayEvery)
			if shape.UsesInk() {
				inked += edges
			} else {
				contrast = 0xff // the ink may now meet any colour
				painted += edges * paintContrast(&shape)
			}
		}
		inkEdges, paintEdges, strays = max(inkEdges, inked), max(paintEdges, painted), max(strays, stray)
	}
	area := float64(clip.Side * clip.Side)
	return golden.Options{
		Tolerance: roundingLevels + uint8(pixelError*contrast),
		Share:     strays / area,
		Mean:      roundingMean + edgeError*(contrast*inkEdges+paintEdges)/area,
	}
}

// paintContrast is the most that a shape can change what is under it, as a mean of the channels.
func paintContrast(s *geometry.Shape) float64 {
	reach := func(c color.NRGBA) int { return int(max(c.R, ^c.R)) + int(max(c.G, ^c.G)) + int(max(c.B, ^c.B)) }
	most := 0
	if s.Paint.Kind == geometry.SolidPaint {
		most = reach(s.Paint.Color)
	}
	for _, stop := range s.Paint.Stops {
		most = max(most, reach(stop.Color))
	}
	return float64(most) / 3 * float64(s.Alpha) / 0xff
}

func sharpSteps(p *geometry.Paint) (n float64) {
	for i := 1; i < len(p.Stops); i++ {
		if a, b := p.Stops[i-1], p.Stops[i]; b.Offset-a.Offset < sharpStep && a.Color != b.Color {
			n++
		}
	}
	return n
}

func perimeter(p geometry.Polygon) (pixels float64) {
	for _, ring := range p {
		from := ring[len(ring)-1]
		for _, to := range ring {
			pixels += math.Hypot(float64(to.X-from.X), float64(to.Y-from.Y)) / geometry.Subpixels
			from = to
		}
	}
	return pixels
}
