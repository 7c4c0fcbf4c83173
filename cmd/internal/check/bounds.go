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

	// Blends and gradients are also rounded differently, whatever the contrast.
	roundingLevels = 3
	roundingMean   = 0.3
)

// Bounds returns how far a browser's frames of a clip may be from ours.
func Bounds(clip geometry.Clip, ink, background color.NRGBA) golden.Options {
	apart := func(x, y uint8) uint8 { return max(x, y) - min(x, y) }
	contrast := float64(max(apart(ink.R, background.R), apart(ink.G, background.G), apart(ink.B, background.B)))
	var longest float64 // of any frame's edges, in pixels
	var scene geometry.Scene
	for frame := range clip.Frames {
		clip.Draw(&scene, frame)
		var edges float64
		for _, shape := range scene.Shapes {
			edges += perimeter(shape.Polygon)
			if !shape.UsesInk() {
				contrast = 0xff
			}
		}
		longest = max(longest, edges)
	}
	area := float64(clip.Side * clip.Side)
	return golden.Options{
		Tolerance: roundingLevels + uint8(pixelError*contrast),
		Share:     longest / strayEvery / area,
		Mean:      roundingMean + edgeError*contrast*longest/area,
	}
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
