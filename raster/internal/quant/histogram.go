package quant

import (
	"math"
	"slices"

	"github.com/buddy-avatar/buddy/raster/internal/pixel"
)

// Colours are gathered, and looked up, in buckets. Opaque ones have six bits a
// channel: a bucket is a tenth as wide as the gaps in a palette, and a table of
// them fits in the processor's cache. Translucent ones follow, with six bits of
// alpha and five of colour.
const (
	opaqueBuckets = 1 << 18
	allBuckets    = opaqueBuckets + 1<<21
)

func opaqueBucket(p pixel.Pixel) uint32 { return uint32(p>>2&0x3f | p>>4&0xfc0 | p>>6&0x3f000) }

func bucket(p pixel.Pixel) uint32 {
	if p >= pixel.Opaque {
		return opaqueBucket(p)
	}
	// Alpha is lowest, so that the rim of one colour is close together in memory.
	return opaqueBuckets + uint32(p>>26|p<<3&0x7c0|p&0xf800|p>>3&0x1f0000)
}

// bucketCentre returns the middle of p's bucket.
func bucketCentre(p pixel.Pixel) pixel.Pixel {
	if p >= pixel.Opaque {
		return p&^0x030303 | 0x020202
	}
	return p&^0x03070707 | 0x02040404
}

// visible reports whether a GIF, whose alpha is all or nothing, shows p.
func visible(p pixel.Pixel) bool { return p.Alpha() >= 0x80 }

// A Tally is a colour and how many pixels have it.
type Tally struct {
	colour pixel.Pixel
	count  uint32
}

// AppendTallies appends the runs of a row, as they show with alpha or without.
func AppendTallies(dst []Tally, row []byte, alpha bool) []Tally {
	for len(row) > 0 {
		p, n := pixel.Load(row), 1
		if len(row) > pixel.Size && pixel.At(row, 1) == p {
			n = pixel.RunLength(row)
		}
		if alpha {
			dst = append(dst, Tally{p, uint32(n)})
		} else if visible(p) {
			dst = append(dst, Tally{p | pixel.Opaque, uint32(n)})
		}
		row = row[n*pixel.Size:]
	}
	return dst
}

// A histogram counts colours by bucket.
type histogram struct {
	bins    []bin
	buckets []uint32 // of each bin
	slots   []uint32 // for each of two buckets, 1 + the number of its bin, or 0
}

// A bin holds the sums that give the mean of some colours.
type bin struct {
	count int64
	sum   [4]int64
}

func (b *bin) add(c colour, count int64) {
	b.count += count
	b.sum[0] += int64(c.r) * count
	b.sum[1] += int64(c.g) * count
	b.sum[2] += int64(c.b) * count
	b.sum[3] += int64(c.t) * count
}

func (b *bin) mean() colour {
	round := func(sum int64) int32 { return int32((sum + b.count/2) / b.count) }
	return colour{round(b.sum[0]), round(b.sum[1]), round(b.sum[2]), round(b.sum[3])}
}

// Add counts the tallies, except those that a pinned colour will serve: itself,
// and specks within the squared distance snap of it, which are its edges.
func (h *histogram) Add(tallies []Tally, pinned []pixel.Pixel, snap int32) {
	colours := make([]colour, 0, maxPinned)
	for _, p := range pinned {
		colours = append(colours, colourOf(p))
	}
next:
	for _, t := range tallies {
		c := colourOf(t.colour)
		for _, p := range colours {
			if d := p.distance(c); d <= snap && (d == 0 || t.count < pixel.FlatRun) {
				continue next
			}
		}
		b := bucket(t.colour)
		slot := uint16(h.slots[b/2] >> (b % 2 * 16))
		if slot == 0 {
			if len(h.bins) == math.MaxUint16 { // several times what ribbons have
				continue
			}
			h.bins, h.buckets = append(h.bins, bin{}), append(h.buckets, b)
			slot = uint16(len(h.bins))
			h.slots[b/2] |= uint32(slot) << (b % 2 * 16)
		}
		h.bins[slot-1].add(c, int64(t.count))
	}
}

// weight grows as count^¾. Giving common colours a little less than their due
// spaces the palette more evenly, which compresses better for the same error
// and looks after colours that show only briefly.
func weight(count int64) int64 {
	root := math.Sqrt(float64(count))
	return int64(8 * root * math.Sqrt(root))
}

// drain appends each bucket's mean colour and weight to dst, and empties h.
func (h *histogram) drain(dst []sample, byCount bool) []sample {
	dst = slices.Grow(dst, len(h.bins))
	for i := range h.bins {
		s := sample{h.bins[i].mean(), h.bins[i].count}
		if !byCount {
			s.weight = weight(s.weight)
		}
		dst = append(dst, s)
		h.slots[h.buckets[i]/2] = 0
	}
	h.bins, h.buckets = h.bins[:0], h.buckets[:0]
	return dst
}
