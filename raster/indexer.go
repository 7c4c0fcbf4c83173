package raster

import (
	"encoding/binary"
	"slices"
	"sync/atomic"
)

// An indexer maps colours to a palette, remembering the answer for each bucket.
// Any number of goroutines may index rows at once.
type indexer struct {
	palette
	pinned  int                        // how many colours, from index 1
	snap    int32                      // see recipe
	known   [buckets / 4]atomic.Uint32 // four indices each; unpainted until worked out
	crowded []uint32                   // buckets with several pinned colours, never remembered
}

// reset starts afresh with a new palette, whose first colours are the pinned ones.
func (x *indexer) reset(pinned []pixel, snap int32) {
	x.pinned, x.snap, x.crowded = len(pinned), snap, x.crowded[:0]
	clear(x.known[:])
	for i, c := range pinned {
		if slices.ContainsFunc(pinned[:i], func(p pixel) bool { return p.bucket() == c.bucket() }) {
			x.crowded = append(x.crowded, c.bucket())
		}
	}
	for i, c := range pinned {
		x.remember(c.bucket(), uint8(1+i))
	}
}

func (x *indexer) remember(bucket uint32, index uint8) {
	if !slices.Contains(x.crowded, bucket) {
		x.known[bucket/4].Or(uint32(index) << (bucket % 4 * 8))
	}
}

// search returns the index for a colour whose bucket is not known.
func (x *indexer) search(c pixel) uint8 {
	if slices.Contains(x.crowded, c.bucket()) {
		return x.nearest(c.rgb())
	}
	// Asking for the centre makes the answer independent of who asked first.
	want := c.bucketCentre().rgb()
	index := x.nearest(want)
	if int(index) > x.pinned {
		reach := x.colours[index].distance(want) + x.snap
		for i := 1; i <= x.pinned; i++ {
			if d := x.colours[i].distance(want); d < reach {
				index, reach = uint8(i), d
			}
		}
	}
	x.remember(c.bucket(), index)
	return index
}

// indexRow writes an index to dst for each pixel of row. An edge pixel keeps the
// index it has in shown if that adds less than slack to its squared error,
// unless it is to have a pinned colour.
func (x *indexer) indexRow(dst, row, shown []byte, slack int32) {
	row, shown = row[:len(dst)*pixelBytes:len(dst)*pixelBytes], shown[:len(dst)]
	allowed, urgent := score(slack)<<scoreShift, score(x.pinned) // indices up to urgent are painted at once
	if slack == 0 {
		urgent = maxColours
	}
	for i := 0; uint(i) < uint(len(dst)); {
		c, index := pixelAt(row, i), uint8(unpainted)
		if c.visible() {
			bucket := c.bucket()
			if index = uint8(x.known[bucket/4].Load() >> (bucket % 4 * 8)); index == unpainted {
				index = x.search(c)
			}
		}
		if isFlat(row, i, c) {
			if int(index) <= x.pinned && c.visible() && x.colours[index].pixel() != c|opaque {
				index = x.nearest(c.rgb()) // only edges snap
			}
			i = fillRun(dst, row, i, index)
			continue
		}
		old := shown[i]
		added := x.gauges[old].minus(x.gauges[index]).score(c.probe())
		keep := uint8(((added - allowed) & (urgent - score(index))) >> 63) // all ones if both are negative
		dst[i] = index ^ (index^old)&keep
		i++
	}
}

// fillRun writes index to dst for the run that starts at pixel i of row, eight
// pixels at a time, and returns where it ends. It may write up to eight more.
func fillRun(dst, row []byte, i int, index uint8) (end int) {
	colour := pixelAt(row, i)
	last := len(dst) - 8
	if last < i {
		for ; i < len(dst) && pixelAt(row, i) == colour; i++ {
			dst[i] = index
		}
		return i
	}
	pair, indices := uint64(colour)*(1<<32+1), uint64(index)*everyByte
	for {
		binary.LittleEndian.PutUint64(dst[i:i+8:i+8], indices)
		block := row[i*pixelBytes : i*pixelBytes+32 : i*pixelBytes+32]
		a, b, c, d := word(block)^pair, word(block[8:])^pair, word(block[16:])^pair, word(block[24:])^pair
		if a|b|c|d != 0 { // find the first difference by halving
			if a|b == 0 {
				a, b, i = c, d, i+4
			}
			if a == 0 {
				a, i = b, i+2
			}
			return i + int(bit(uint32(a) == 0))
		}
		if i == last {
			return len(dst)
		}
		i = min(i+8, last)
	}
}
