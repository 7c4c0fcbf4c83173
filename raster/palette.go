package raster

import (
	"cmp"
	"math"
	"slices"
)

// An rgb is an opaque colour, ready for arithmetic.
type rgb [3]int32

func (p pixel) rgb() rgb { return rgb{int32(p & 0xff), int32(p >> 8 & 0xff), int32(p >> 16 & 0xff)} }

func (c rgb) pixel() pixel { return pixel(c[0]|c[1]<<8|c[2]<<16) | opaque }

// An entry is a palette's colour.
type entry struct{ r, g, b, sum int32 }

func newEntry(c rgb) entry { return entry{c[0], c[1], c[2], c[0] + c[1] + c[2]} }

func (e entry) rgb() rgb { return rgb{e.r, e.g, e.b} }

// distance returns the squared distance between two colours.
func (e entry) distance(f entry) int32 {
	r, g, b := e.r-f.r, e.g-f.g, e.b-f.b
	return r*r + g*g + b*b
}

// unpainted is the index that leaves a GIF's pixel as it is.
const unpainted = 0

// A palette is a GIF's colour table. Its colours follow unpainted, in order of
// the sums of their channels, which keeps a search for the nearest short.
type palette struct {
	entries []entry           // from index 1
	start   [3*0xff + 1]uint8 // for each sum, how many entries have a smaller one
}

func (p *palette) sort() {
	slices.SortFunc(p.entries, func(a, b entry) int { return int(cmp.Or(a.sum-b.sum, a.r-b.r, a.g-b.g)) })
	p.entries = slices.Compact(p.entries)
	i := 0
	for sum := range p.start {
		for i < len(p.entries) && int(p.entries[i].sum) < sum {
			i++
		}
		p.start[sum] = uint8(i)
	}
}

// nearest returns the index of the colour nearest to c. It works outwards from
// c's sum: a colour whose sum differs by d is at least d²/3 away.
func (p *palette) nearest(c rgb) uint8 {
	want := newEntry(c)
	start := int(p.start[want.sum])
	// The distance is in the high bits and the index in the low ones.
	best := int32(math.MaxInt32)
	for i := start; i < len(p.entries); i++ {
		if d := p.entries[i].sum - want.sum; d*d > 3*(best>>8) {
			break
		}
		best = min(best, p.entries[i].distance(want)<<8|int32(i+1))
	}
	for i := start - 1; i >= 0; i-- {
		if d := p.entries[i].sum - want.sum; d*d > 3*(best>>8) {
			break
		}
		best = min(best, p.entries[i].distance(want)<<8|int32(i+1))
	}
	return uint8(best)
}

// bits returns the size of an index. GIF's least is 2.
func (p *palette) bits() int {
	n := 2
	for 1<<n <= len(p.entries) {
		n++
	}
	return n
}

// appendTable appends the colour table, padded to a power of two.
func (p *palette) appendTable(dst []byte, background pixel) []byte {
	// Viewers that ignore transparency then show the background.
	dst = append(dst, byte(background), byte(background>>8), byte(background>>16))
	for _, e := range p.entries {
		dst = append(dst, byte(e.r), byte(e.g), byte(e.b))
	}
	return append(dst, make([]byte, 3*(1<<p.bits()-1-len(p.entries)))...)
}
