package quant

import "github.com/buddy-avatar/buddy/raster/internal/pixel"

// Comparing colours with a palette's is much of what a GIF costs, so it is done
// with one multiplication, and one more for transparency. The squared distance
// from c to p is |c|² + |p|² - 2c·p, whose first term is the same for every p.
// And when the channels of c and p are packed into words in opposite orders, c·p
// is the middle of their product.

// A packed colour has its red, green and blue channelShift bits apart.
type packed int64

// A scorer is a palette's colour, ready to be compared with packed ones.
type scorer struct{ weights, bias int64 }

// A score orders a palette's colours by their distance from another. From
// scoreShift up it is |p|² - 2c·p, and its lowest byte is the index of p.
type score int64

const (
	channelShift = 19 // holds any score, so the product's higher terms overflow
	scoreShift   = 64 - channelShift
)

func pack(p pixel.Pixel) packed {
	return packed(p&0xff) | packed(p&0xff00)<<(channelShift-8) | packed(p&0xff0000)<<(2*channelShift-16)
}

func (c colour) packed() packed {
	return packed(c.r) | packed(c.g)<<channelShift | packed(c.b)<<(2*channelShift)
}

func newScorer(c colour, index int) scorer {
	return scorer{
		weights: -2 * int64(colour{r: c.b, g: c.g, b: c.r}.packed()) << (scoreShift - 2*channelShift),
		// The product's lower terms come to less than the half that is added.
		bias: int64(c.distance(colour{}))<<scoreShift + 1<<(scoreShift-1) + int64(index),
	}
}

// score scores an opaque colour.
func (s scorer) score(c packed) score { return score(s.weights*int64(c) + s.bias) }

// minus returns the scorer whose scores are s's less t's.
func (s scorer) minus(t scorer) scorer { return scorer{s.weights - t.weights, s.bias - t.bias} }
