package svg

import (
	"image"
	"strconv"

	"github.com/buddy-avatar/buddy/geometry"
)

// unitsPerPixel scales the viewBox, so that coordinates are short integers.
// Rounding to it moves a vertex less than flattening the curves did.
const unitsPerPixel = 64

func toUnits(v geometry.Vertex) image.Point {
	const divisor = geometry.Subpixels / unitsPerPixel
	return image.Pt(geometry.Round(float64(v.X)/divisor), geometry.Round(float64(v.Y)/divisor))
}

// appendPath appends the path data of p, each vertex relative to the one before.
func appendPath(dst []byte, p geometry.Polygon) []byte {
	var start image.Point // of the last ring, where closing it leaves the pen
	for _, ring := range p {
		dst = append(dst, 'm') // the pairs after the first are lines
		pen := start
		for i, v := range ring {
			if to := toUnits(v); to != pen || i == 0 {
				dst = appendPoint(dst, to.Sub(pen))
				pen = to
			}
		}
		dst = append(dst, 'z')
		start = toUnits(ring[0])
	}
	return dst
}

func appendPoint(dst []byte, p image.Point) []byte { return appendNumber(appendNumber(dst, p.X), p.Y) }

// appendNumber appends n, after a space only where it would join the last number.
func appendNumber(dst []byte, n int) []byte {
	if last := dst[len(dst)-1]; n >= 0 && '0' <= last && last <= '9' {
		dst = append(dst, ' ')
	}
	return strconv.AppendInt(dst, int64(n), 10)
}
