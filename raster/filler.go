package raster

import (
	"image"
	"math/bits"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

// A filler turns polygons into spans.
//
// It is the signed-area method of golang.org/x/image/vector, which checks it in
// the tests: each edge adds to the cells it crosses the change in coverage that
// it causes, and a running sum along the row gives the coverage. The difference
// is a bit for each cell that an edge has touched. Only those cells are read or
// cleared, so the cost follows a shape's perimeter rather than its area.
type filler struct {
	window image.Rectangle // in pixels
	words  int             // of marks to a row; a row has 64 times as many cells
	cells  []int32         // all zero between polygons
	marks  []uint64        // likewise
	spans  []span
}

const (
	subpixels = geometry.Subpixels
	subBits   = geometry.SubpixelBits
	// fullCell is the sum for a pixel that is all covered. Areas are doubled, to
	// keep those of trapezia whole.
	fullCell = 2 * subpixels * subpixels
	// slopeBits keeps an edge across the largest canvas within a subpixel.
	slopeBits = 24
)

// add accumulates the rows of p, moved by offset, that are in the window, which
// must take in p's whole width. Each row must then be taken with sweep.
func (f *filler) add(p geometry.Polygon, offset image.Point, window image.Rectangle) {
	f.window = window
	f.words = (window.Dx()+1)/64 + 1 // an edge on the right side touches two more cells
	n := f.words * window.Dy()
	f.marks, f.cells = slices.Grow(f.marks[:0], n)[:n], slices.Grow(f.cells[:0], n*64)[:n*64]

	left, top, height := (window.Min.X-offset.X)<<subBits, (window.Min.Y-offset.Y)<<subBits, window.Dy()<<subBits
	for _, ring := range p {
		x0, y0 := int(ring[len(ring)-1].X)-left, int(ring[len(ring)-1].Y)-top
		for _, v := range ring {
			x1, y1 := int(v.X)-left, int(v.Y)-top
			switch {
			case max(y0, y1) <= 0 || min(y0, y1) >= height:
			case y0 < y1:
				f.edge(x0, y0, x1, y1, 1)
			case y0 > y1:
				f.edge(x1, y1, x0, y0, -1)
			}
			x0, y0 = x1, y1
		}
	}
}

// edge accumulates the line from (x0, y0) down to (x1, y1), a row at a time.
// Every crossing is worked out from the line's top, so that a pixel is the same
// whichever window it is painted through.
func (f *filler) edge(x0, y0, x1, y1, sign int) {
	const half = 1 << (slopeBits - 1)
	xPerY := int64(x1-x0) << slopeBits / int64(y1-y0)
	yPerX := int64(y1-y0) << slopeBits / int64(max(x1-x0, x0-x1, 1))
	xAt := func(y int) int { return x0 + int((xPerY*int64(y-y0)+half)>>slopeBits) }
	y, end := max(y0, 0), min(y1, f.window.Dy()<<subBits)
	x, row, stride := xAt(y), y>>subBits*f.words*64, f.words*64
	for ; y < end; row += stride {
		nextY := min(y|(subpixels-1)+1, end)
		nextX := xAt(nextY)
		left, right, height := min(x, nextX), max(x, nextX), nextY-y
		x, y = nextX, nextY

		// Each cell takes the height that the line gains across it. What that
		// piece leaves uncovered of its own cell it covers from the next one on.
		i, start, taken, carry := uint(row+left>>subBits), left, 0, 0
		for border := left | (subpixels - 1) + 1; border < right; border += subpixels {
			piece := (int((yPerX*int64(border-start)+half)>>slopeBits) - taken) * sign
			uncovered := piece * (left&(subpixels-1) + subpixels)
			f.touch(i, carry+piece*2*subpixels-uncovered)
			i, left, taken, carry = i+1, border, taken+piece*sign, uncovered
		}
		piece := (height - taken) * sign
		uncovered := piece * (left&(subpixels-1)*2 + right - left)
		f.touch(i, carry+piece*2*subpixels-uncovered)
		f.touch(i+1, uncovered)
	}
}

func (f *filler) touch(cell uint, change int) {
	f.cells[cell] += int32(change)
	f.marks[cell/64] |= 1 << (cell % 64)
}

// sweep clears row y and returns its spans between the sides of clip, for a
// shape of the given alpha. They are valid until the next call.
func (f *filler) sweep(y int, clip image.Rectangle, alpha uint8) []span {
	first := (y - f.window.Min.Y) * f.words
	spans := f.spans[:0]
	sum, open := int32(0), span{}
	for w, word := range f.marks[first : first+f.words] {
		if word == 0 {
			continue
		}
		f.marks[first+w] = 0
		cells, left := (*[64]int32)(f.cells[(first+w)*64:]), f.window.Min.X+w*64
		for ; word != 0; word &= word - 1 {
			i := bits.TrailingZeros64(word) & 63
			open.to = int32(min(max(left+i, clip.Min.X), clip.Max.X))
			if open.alpha != 0 {
				spans = append(spans, open)
			}
			sum += cells[i]
			cells[i] = 0
			coverage := uint32(min(max(sum, -sum), fullCell))
			open = span{from: open.to, alpha: (coverage*uint32(alpha) + fullCell/2) / fullCell}
		}
	}
	f.spans = spans
	return spans
}
