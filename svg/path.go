package svg

import (
	"strconv"

	"github.com/buddy-avatar/buddy/geometry"
)

// unitsPerPixel scales the viewBox, so that coordinates are short integers.
// Rounding to it moves a vertex less than flattening the curves did.
const unitsPerPixel = 64

// A point is a position in the viewBox's units.
type point struct{ x, y int }

func toUnits(v geometry.Vertex) point {
	const divisor = geometry.Subpixels / unitsPerPixel
	return point{geometry.Round(float64(v.X) / divisor), geometry.Round(float64(v.Y) / divisor)}
}

// appendPath appends the path data of p, each vertex relative to the one before.
func appendPath(dst []byte, p geometry.Polygon) []byte {
	var start point // of the last ring, where closing it leaves the pen
	for _, ring := range p {
		dst = append(dst, 'm') // the pairs after the first are lines
		pen := start
		for i, v := range ring {
			if to := toUnits(v); to != pen || i == 0 {
				dst = appendNumber(appendNumber(dst, to.x-pen.x), to.y-pen.y)
				pen = to
			}
		}
		dst = append(dst, 'z')
		start = toUnits(ring[0])
	}
	return dst
}

// appendNumber appends n, after a space only where it would join the last number.
func appendNumber(dst []byte, n int) []byte {
	if last := dst[len(dst)-1]; n >= 0 && '0' <= last && last <= '9' {
		dst = append(dst, ' ')
	}
	return strconv.AppendInt(dst, int64(n), 10)
}
