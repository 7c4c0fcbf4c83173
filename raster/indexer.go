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
// index it has in shown if that adds no more than slack to its squared error.
func (x *indexer) indexRow(dst, row, shown []byte, slack int32) {
	row, shown = row[:len(dst)*pixelBytes], shown[:len(dst)]
	for i := 0; i < len(dst); {
		rest := row[i*pixelBytes:]
		c, index := load(rest), uint8(unpainted)
		if c.visible() {
			bucket := c.bucket()
			if index = uint8(x.known[bucket/4].Load() >> (bucket % 4 * 8)); index == unpainted {
				index = x.search(c)
			}
		}
		if isFlat(rest) {
			if c.visible() && int(index) <= x.pinned && x.colours[index].pixel() != c|opaque {
				index = x.nearest(c.rgb()) // only edges snap
			}
			i += fillRun(dst[i:], rest, index)
			continue
		}
		// Nearly always the old colour is far off, and one test shows that.
		want := c.rgb()
		if old := x.colours[shown[i]].distance(want); old < 8*slack {
			if least := x.colours[index].distance(want); least > 0 && old <= least+slack {
				index = shown[i]
			}
		}
		dst[i] = index
		i++
	}
}

// fillRun writes index to dst for the run that row starts with, eight pixels at
// a time, and returns its length. It may write up to eight more.
func fillRun(dst, row []byte, index uint8) (n int) {
	pair, indices := uint64(load(row))*(1<<32+1), uint64(index)*everyByte
	for ; n+8 <= len(dst); n += 8 {
		binary.LittleEndian.PutUint64(dst[n:], indices)
		block := (*[8 * pixelBytes]byte)(row[n*pixelBytes:])
		a, b, c, d := word(block[:])^pair, word(block[8:])^pair, word(block[16:])^pair, word(block[24:])^pair
		if a|b|c|d != 0 {
			equal := equalBytes(a, b)
			return n + (equal+equal>>4*equalBytes(c, d))/pixelBytes
		}
	}
	for ; n < len(dst) && load(row[n*pixelBytes:]) == load(row); n++ {
		dst[n] = index
	}
	return n
}
