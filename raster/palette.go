package raster

import (
	"math"
	"math/bits"
	"slices"
)

// An rgb is an opaque colour, ready for arithmetic.
type rgb struct{ r, g, b int32 }

func (p pixel) rgb() rgb { return rgb{int32(p & 0xff), int32(p >> 8 & 0xff), int32(p >> 16 & 0xff)} }

func (c rgb) pixel() pixel { return pixel(c.r|c.g<<8|c.b<<16) | opaque }

func (c rgb) channels() [3]int32 { return [3]int32{c.r, c.g, c.b} }

// distance returns the squared distance between two colours.
func (c rgb) distance(d rgb) int32 {
	r, g, b := c.r-d.r, c.g-d.g, c.b-d.b
	return r*r + g*g + b*b
}

// rank is a colour's place from cold to warm, the direction in which ribbons
// and inks were measured to be most spread out. Colours whose ranks differ by d
// are at a squared distance of at least d²/rankNorm.
func (c rgb) rank() int32 { return 2*c.r - c.b + 0xff }

const rankNorm, maxRank = 2*2 + 1, 3 * 0xff

// unpainted is the index that leaves a GIF's pixel as it is.
const unpainted = 0

// maxColours is what a GIF's table has room for besides unpainted.
const maxColours = 0xff

// A palette is a GIF's colour table.
type palette struct {
	size    int // unpainted included
	colours [0x100]rgb
	gauges  [0x100]gauge

	byRank []rankedColour
	below  [maxRank + 1]uint8 // how many colours have a lower rank
}

type rankedColour struct {
	gauge
	rank int64
}

// set makes p the palette of up to 255 colours, which follow unpainted.
func (p *palette) set(colours []rgb) {
	p.size = 1 + copy(p.colours[1:], colours)

	// A counting sort: each rank's count becomes where it ends, and then where it starts.
	clear(p.below[:])
	for _, c := range colours {
		p.below[c.rank()]++
	}
	total := uint8(0)
	for rank, n := range &p.below {
		total += n
		p.below[rank] = total
	}
	p.byRank = slices.Grow(p.byRank[:0], len(colours))[:len(colours)]
	for i, c := range colours {
		p.gauges[1+i] = newGauge(c, 1+i)
		p.below[c.rank()]--
		p.byRank[p.below[c.rank()]] = rankedColour{p.gauges[1+i], int64(c.rank())}
	}
}

// nearest returns the index of a colour that is nearest to c, working
// outwards from c's rank until no nearer one can follow.
func (p *palette) nearest(c rgb) uint8 {
	want, rank, norm := c.pixel().probe(), int64(c.rank()), int64(c.distance(rgb{}))
	start, best := p.below[rank], score(math.MaxInt64)
	inReach := func(e *rankedColour) bool {
		return (e.rank-rank)*(e.rank-rank) <= rankNorm*(int64(best>>scoreShift)+norm)
	}
	above, below := p.byRank[start:], p.byRank[:start]
	for i := 0; i < len(above) && inReach(&above[i]); i++ {
		best = min(best, above[i].score(want))
	}
	for i := len(below) - 1; i >= 0 && inReach(&below[i]); i-- {
		best = min(best, below[i].score(want))
	}
	return uint8(best)
}

// bits returns the size of an index. GIF's least is 2.
func (p *palette) bits() int { return max(bits.Len(uint(p.size-1)), 2) }

// appendTable appends the colour table, padded to a power of two.
func (p *palette) appendTable(dst []byte, background pixel) []byte {
	// Viewers that ignore transparency then show the background.
	dst = append(dst, byte(background), byte(background>>8), byte(background>>16))
	for _, c := range p.colours[1:p.size] {
		dst = append(dst, byte(c.r), byte(c.g), byte(c.b))
	}
	return append(dst, make([]byte, 3*(1<<p.bits()-p.size))...)
}
