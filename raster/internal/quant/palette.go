package quant

import (
	"math"
	"slices"

	"github.com/buddy-avatar/buddy/raster/internal/pixel"
)

// A palette finds the nearest of up to 256 colours.
type palette struct {
	pixels  []pixel.Pixel
	colours []colour

	byRank []rankedColour
	below  [maxRank + 1]uint16 // how many colours have a lower rank
}

type rankedColour struct {
	scorer
	clearness int64 // what the score gains with each unit of transparency
	rank      int32
}

// set makes p the palette of some colours, which it does not copy.
func (p *palette) set(colours []colour) {
	p.colours = colours

	// A counting sort: each rank's count becomes where it ends, and then where it starts.
	clear(p.below[:])
	for _, c := range colours {
		p.below[c.rank()]++
	}
	total := uint16(0)
	for rank, n := range &p.below {
		total += n
		p.below[rank] = total
	}
	p.byRank = slices.Grow(p.byRank[:0], len(colours))[:len(colours)]
	for i, c := range colours {
		p.below[c.rank()]--
		p.byRank[p.below[c.rank()]] = rankedColour{newScorer(c, i), -2 * int64(c.t) << scoreShift, c.rank()}
	}
}

// nearest returns the index of a colour that is nearest to c, working
// outwards from c's rank until no nearer one can follow.
func (p *palette) nearest(c colour) int {
	want, rank, norm := c.packed(), c.rank(), c.distance(colour{})
	start, best := p.below[rank], score(math.MaxInt64)
	inReach := func(e *rankedColour) bool {
		return (e.rank-rank)*(e.rank-rank) <= rankNorm*(int32(best>>scoreShift)+norm)
	}
	try := func(e *rankedColour) {
		best = min(best, e.score(want)+score(e.clearness*int64(c.t)))
	}
	above, below := p.byRank[start:], p.byRank[:start]
	for i := 0; i < len(above) && inReach(&above[i]); i++ {
		try(&above[i])
	}
	for i := len(below) - 1; i >= 0 && inReach(&below[i]); i-- {
		try(&below[i])
	}
	return int(uint8(best))
}

// Colours returns the palette.
func (p *palette) Colours() []pixel.Pixel { return p.pixels }
