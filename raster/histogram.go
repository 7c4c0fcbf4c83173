package raster

import (
	"math"
	"slices"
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
	slots [buckets]uint16 // 1 + the number of a bucket's bin, or 0
}

// A bin holds the sums that give the mean of some colours.
type bin struct {
	count int64
	sum   [3]int64
}

func (b *bin) add(c rgb, count int64) {
	b.count += count
	b.sum[0] += int64(c.r) * count
	b.sum[1] += int64(c.g) * count
	b.sum[2] += int64(c.b) * count
}

func (b *bin) mean() rgb {
	round := func(sum int64) int32 { return int32((sum + b.count/2) / b.count) }
	return rgb{round(b.sum[0]), round(b.sum[1]), round(b.sum[2])}
}

// add counts the tallies, except those that a pinned colour will serve: itself,
// and specks within the squared distance snap of it, which are its edges.
func (h *histogram) add(tallies []tally, pinned []pixel, snap int32) {
next:
	for _, t := range tallies {
		for _, p := range pinned {
			if p == t.colour || t.count < flatRun && p.rgb().distance(t.colour.rgb()) <= snap {
				continue next
			}
		}
		slot := &h.slots[t.colour.bucket()]
		if *slot == 0 {
			if len(h.bins) == math.MaxUint16 { // several times what ribbons have
				continue
			}
			h.bins = append(h.bins, bin{})
			*slot = uint16(len(h.bins))
		}
		h.bins[*slot-1].add(t.colour.rgb(), int64(t.count))
	}
}

// weight grows as count^¾. Giving common colours a little less than their due
// spaces the palette more evenly, which compresses better for the same error
// and looks after colours that show only briefly.
func weight(count int64) int64 {
	root := math.Sqrt(float64(count))
	return int64(8 * root * math.Sqrt(root))
}

// drain appends each bucket's mean colour and count to dst, and empties h.
func (h *histogram) drain(dst []sample) []sample {
	dst = slices.Grow(dst, len(h.bins))
	for i := range h.bins {
		mean := h.bins[i].mean()
		dst = append(dst, sample{mean, weight(h.bins[i].count)})
		h.slots[mean.pixel().bucket()] = 0
	}
	h.bins = h.bins[:0]
	return dst
}
