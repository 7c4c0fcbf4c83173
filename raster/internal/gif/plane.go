package gif

import (
	"image"
	"math/bits"
	"slices"

	"github.com/buddy-avatar/buddy/raster/internal/pixel"
)

// A plane has a palette index for each pixel of a frame.
type plane struct {
	indices []byte
	stride  int // a multiple of 8, so that columns can be compared by the word
}

func newPlane(width, height int) plane {
	stride := (width + 7) &^ 7
	return plane{make([]byte, stride*height), stride}
}

// row returns row y between the sides of area.
func (p plane) row(area image.Rectangle, y int) []byte {
	return p.indices[y*p.stride+area.Min.X : y*p.stride+area.Max.X]
}

// rows returns the whole of every row that area reaches.
func (p plane) rows(area image.Rectangle) []byte {
	return p.indices[area.Min.Y*p.stride : area.Max.Y*p.stride]
}

// pack returns the rows of an area end to end, in dst's memory.
func (p plane) pack(dst []byte, area image.Rectangle) []byte {
	dst = slices.Grow(dst[:0], area.Dx()*area.Dy())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		dst = append(dst, p.row(area, y)...)
	}
	return dst
}

// difference returns the smallest rectangle round the pixels in which p and q
// differ. Only the rows of area count, and they must be equal on either side of it.
func (p plane) difference(q plane, area image.Rectangle) image.Rectangle {
	a, b := p.rows(area), q.rows(area)
	above := pixel.CommonPrefix(a, b)
	if above == len(a) {
		return image.Rectangle{}
	}
	area.Min.Y, area.Max.Y = area.Min.Y+above/p.stride, area.Max.Y-pixel.CommonSuffix(a, b)/p.stride
	a, b = p.rows(area), q.rows(area)

	// inwards finds the first eight columns from x on that differ, and where in them.
	inwards := func(x, step int) (_ int, changed uint64) {
		for ; ; x += step {
			for i := x; i < len(a); i += p.stride {
				changed |= pixel.Word(a[i:i+8:i+8]) ^ pixel.Word(b[i:i+8:i+8])
			}
			if changed != 0 {
				return x, changed
			}
		}
	}
	left, changed := inwards(area.Min.X&^7, 8)
	area.Min.X = left + bits.TrailingZeros64(changed)/8
	right, changed := inwards((area.Max.X-1)&^7, -8)
	area.Max.X = right + 8 - bits.LeadingZeros64(changed)/8
	return area
}
