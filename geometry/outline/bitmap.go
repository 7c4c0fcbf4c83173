package outline

import (
	"iter"
	"math"
	"math/bits"

	"github.com/buddy-avatar/buddy/geometry"
)

// A body is sampled at 64 by 64 cells, to judge it as a whole.
const (
	cells    = 64
	cellSize = 2 * geometry.MaxReach / cells
	// firstCell is the middle of the first, on no round number.
	firstCell = -geometry.MaxReach + cellSize*0.5001357
)

func cellCentre(x, y int) point {
	return xy(firstCell+float64(x)*cellSize, firstCell+float64(y)*cellSize)
}

// A bitmap has a bit for each cell.
type bitmap [cells]uint64

// bitmapOf returns the cells whose middles are inside rings that do not cross.
func bitmapOf(rings []ring) (b bitmap) {
	cell := func(v float64) int { return int(geometry.Clamp(math.Ceil((v-firstCell)/cellSize), 0, cells)) }
	for from, to := range geometry.Edges(rings...) {
		for y, end := cell(min(from.Y, to.Y)), cell(max(from.Y, to.Y)); y < end; y++ {
			x := geometry.Lerp(from.X, to.X, (cellCentre(0, y).Y-from.Y)/(to.Y-from.Y))
			b[y] ^= math.MaxUint64 << cell(x)
		}
	}
	return b
}

func ellipseBitmap(centre, radii point) bitmap {
	circle := geometry.AppendCircle(nil, point{}, 1, 0.01)
	return bitmapOf(transformed([]ring{circle}, geometry.Place(radii, 0, centre)))
}

func (b bitmap) and(c bitmap) bitmap {
	for y := range b {
		b[y] &= c[y]
	}
	return b
}

func (b bitmap) without(c bitmap) bitmap {
	for y := range b {
		b[y] &^= c[y]
	}
	return b
}

// shrunk returns b without its n outermost rings of cells.
func (b bitmap) shrunk(n int) bitmap {
	for range n {
		var inner bitmap
		for y := 1; y < cells-1; y++ {
			inner[y] = b[y] & (b[y] << 1) & (b[y] >> 1) & b[y-1] & b[y+1]
		}
		b = inner
	}
	return b
}

func (b bitmap) count() (n int) {
	for _, row := range b {
		n += bits.OnesCount64(row)
	}
	return n
}

// all yields the column and row of every cell that is set.
func (b bitmap) all() iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		for y, row := range b {
			for ; row != 0; row &= row - 1 {
				if !yield(bits.TrailingZeros64(row), y) {
					return
				}
			}
		}
	}
}
