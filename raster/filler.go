package raster

import (
	"image"
	"math/bits"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

// A filler works out what a polygon covers.
//
// It is the signed-area method of golang.org/x/image/vector, which checks it in
// the tests: each edge adds to the cells it crosses the change in coverage that
// it causes, and a running sum along the row gives the coverage. The difference
// is a bit for each cell that an edge has touched. Only those cells are read or
// cleared, so the cost follows a shape's perimeter rather than its area.
type filler struct {
	window image.Rectangle // in pixels
	stride int             // cells to a row, a multiple of 64
	cells  []cell          // all zero between polygons
	marks  []uint64        // likewise
	cover
}

// A cell sums the pieces of edges that lie in one pixel.
type cell struct {
	height    int32 // in subpixels, negative upwards
	uncovered int32 // the signed area to their left
}

const (
	subpixels = geometry.Subpixels
	subBits   = geometry.SubpixelBits
	fraction  = subpixels - 1 // the mask for a position within its pixel
	// fullCell is the area of a pixel. Areas are doubled, to keep those of
	// trapezia whole.
	fullCell = 2 * subpixels * subpixels
	// slopeBits keeps an edge across the largest canvas within a subpixel.
	slopeBits = 24
	// rounding is half a subpixel, with slopeBits of fraction.
	rounding = 1 << (slopeBits - 1)
)

// nextBorder returns the first multiple of a pixel beyond a position.
func nextBorder(position int) int { return (position | fraction) + 1 }

// fill returns what a shape, moved by offset, covers of the window, which must
// take in its whole width. The result is valid until the next call.
func (f *filler) fill(shape *geometry.Shape, offset image.Point, window image.Rectangle) *cover {
	f.window, f.stride = window, (window.Dx()/64+1)*64 // an edge on the right side touches one more cell
	n := f.stride * window.Dy()
	f.cells, f.marks = slices.Grow(f.cells[:0], n)[:n], slices.Grow(f.marks[:0], n/64)[:n/64]
	for _, ring := range shape.Polygon {
		f.addRing(ring, window.Min.Sub(offset).Mul(subpixels))
	}
	f.dots, f.runs, f.washes = f.dots[:0], f.runs[:0], f.washes[:0]
	f.sweep(uint32(shape.Alpha))
	return &f.cover
}

// addRing accumulates the edges that reach into the window, whose corner is at origin.
func (f *filler) addRing(ring geometry.Ring, origin image.Point) {
	left, top, height := origin.X, origin.Y, f.window.Dy()<<subBits
	from := &ring[len(ring)-1]
	for i := range ring {
		to := &ring[i]
		if y0, y1 := int(from.Y)-top, int(to.Y)-top; y0 < y1 {
			if y1 > 0 && y0 < height {
				f.addEdge(int(from.X)-left, y0, int(to.X)-left, y1, 1)
			}
		} else if y0 > 0 && y1 < height && y0 != y1 {
			f.addEdge(int(to.X)-left, y1, int(from.X)-left, y0, -1)
		}
		from = to
	}
}

// addEdge accumulates the line from (x0, y0) down to (x1, y1), a row at a time.
// Every crossing follows from the line's top, so that a pixel is the same
// whichever window it is painted through.
func (f *filler) addEdge(x0, y0, x1, y1, sign int) {
	slope := int64(x1-x0) << slopeBits / int64(y1-y0)
	exactX := int64(x0)<<slopeBits + rounding
	if y0 < 0 {
		exactX, y0 = exactX-slope*int64(y0), 0
	}
	for y, end := y0, min(y1, f.window.Dy()<<subBits); y < end; {
		row, left := y>>subBits*f.stride, int(exactX>>slopeBits)
		height := min(nextBorder(y), end) - y
		y, exactX = y+height, exactX+slope*int64(height)
		right := int(exactX >> slopeBits)
		if slope < 0 {
			left, right = right, left
		}
		if right > nextBorder(left) {
			f.addAcross(row, left, right, height*sign)
		} else {
			f.addPiece(row, left, right, height*sign)
		}
	}
}

// addAcross shares the height that a line gains in one row among the cells that it crosses.
func (f *filler) addAcross(row, left, right, height int) {
	slope := int64(height) << slopeBits / int64(right-left)
	exactY, y := int64(rounding), 0
	for border := nextBorder(left); border < right; border += subpixels {
		exactY += slope * int64(border-left)
		f.addPiece(row, left, border, int(exactY>>slopeBits)-y)
		left, y = border, int(exactY>>slopeBits)
	}
	f.addPiece(row, left, right, height-y)
}

// addPiece accumulates a line that stays within one cell.
func (f *filler) addPiece(row, left, right, height int) {
	i := uint(row + left>>subBits)
	c := &f.cells[i]
	c.height += int32(height)
	c.uncovered += int32(height * (2*(left&fraction) + right - left))
	f.marks[i/64] |= 1 << (i % 64)
}

// sweep turns the cells into cover of the given alpha, and clears them.
func (f *filler) sweep(alpha uint32) {
	level := func(area int32) uint32 {
		return (uint32(min(max(area, -area), fullCell))*alpha + fullCell/2) / fullCell
	}
	var sum, next int32 // every row's sum comes back to zero
	left, y := int32(f.window.Min.X), int32(f.window.Min.Y)
	for w, word := range f.marks {
		if word != 0 {
			cells := (*[64]cell)(f.cells[w*64 : w*64+64 : w*64+64])
			for ; word != 0; word &= word - 1 {
				i := bits.TrailingZeros64(word) & 63
				x := left + int32(i)
				if sum != 0 && next < x {
					f.addRun(run{next, x, y}, level(sum))
				}
				c := cells[i]
				cells[i], next, sum = cell{}, x+1, sum+c.height*2*subpixels
				f.addDot(x, y, level(sum-c.uncovered))
			}
		}
		if left += 64; int(left) > f.window.Max.X {
			left, y = int32(f.window.Min.X), y+1
		}
	}
	clear(f.marks)
}
