package raster

import (
	"encoding/binary"
	"math/bits"
)

// Colours are gathered, and looked up, in buckets of six bits a channel. A
// bucket is a tenth as wide as the gaps in a palette, and a table of them fits
// in the processor's cache.
const buckets = 1 << 18

func (p pixel) bucket() uint32 {
	return uint32(p>>2&0x3f | p>>4&0xfc0 | p>>6&0x3f000)
}

// bucketCentre returns the middle of p's bucket.
func (p pixel) bucketCentre() pixel { return p&^0x030303 | 0x020202 }

// visible reports whether a GIF, whose alpha is all or nothing, shows p.
func (p pixel) visible() bool { return p.alpha() >= 0x80 }

// runLength returns how many pixels at the start of row, which has at least one,
// are the same.
func runLength(row []byte) int { return 1 + commonPrefix(row, row[pixelBytes:])/pixelBytes }

// commonPrefix returns how many bytes at the start of a and b are equal.
func commonPrefix(a, b []byte) int {
	n, i := min(len(a), len(b)), 0
	for ; i+8 <= n; i += 8 {
		if diff := binary.LittleEndian.Uint64(a[i:]) ^ binary.LittleEndian.Uint64(b[i:]); diff != 0 {
			return i + bits.TrailingZeros64(diff)/8
		}
	}
	for i < n && a[i] == b[i] {
		i++
	}
	return i
}

// A tally is a colour and how many pixels have it.
type tally struct {
	colour pixel
	count  uint32
}

// appendTallies appends the visible runs of a row.
func appendTallies(dst []tally, row []byte) []tally {
	for len(row) > 0 {
		n := runLength(row)
		if p := load(row); p.visible() {
			dst = append(dst, tally{p | opaque, uint32(n)})
		}
		row = row[n*pixelBytes:]
	}
	return dst
}

// A histogram counts colours by bucket.
type histogram struct {
	bins  []bin
	slots [buckets]uint32 // 1 + the number of a bucket's bin, or 0
}

// A bin holds the sums that give the mean of some colours.
type bin struct {
	count int64
	sum   [3]int64
}

func (b *bin) add(c rgb, count int64) {
	b.count += count
	for i, v := range c {
		b.sum[i] += int64(v) * count
	}
}

func (b *bin) mean() (c rgb) {
	for i, sum := range b.sum {
		c[i] = int32((sum + b.count/2) / b.count)
	}
	return c
}

// add counts the tallies, except those of the colours that will be in the
// palette anyway.
func (h *histogram) add(tallies []tally, pinned []pixel) {
next:
	for _, t := range tallies {
		for _, p := range pinned {
			if p == t.colour {
				continue next
			}
		}
		slot := &h.slots[t.colour.bucket()]
		if *slot == 0 {
			h.bins = append(h.bins, bin{})
			*slot = uint32(len(h.bins))
		}
		h.bins[*slot-1].add(t.colour.rgb(), int64(t.count))
	}
}

// drain appends each bucket's mean colour and count to dst, and empties h.
func (h *histogram) drain(dst []sample) []sample {
	for i := range h.bins {
		mean := h.bins[i].mean()
		dst = append(dst, sample{mean, h.bins[i].count})
		h.slots[mean.pixel().bucket()] = 0
	}
	h.bins = h.bins[:0]
	return dst
}
