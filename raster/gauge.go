package raster

// Comparing colours with a palette's is much of what a GIF costs, so it is done
// with one multiplication. The squared distance from c to p is |c|² + |p|² - 2c·p,
// whose first term is the same for every p. And when the channels of c and p are
// packed into words in opposite orders, c·p is the middle of their product.

// A probe is a colour's channels, channelShift bits apart.
type probe int64

// A gauge is a palette's colour, ready to score probes.
type gauge struct{ weights, bias int64 }

// A score orders gauges by their distance from a probe. From scoreShift up it
// is |p|² - 2c·p, and its lowest byte is the gauge's index.
type score int64

const (
	channelShift = 19 // holds any score, so the product's higher terms overflow
	scoreShift   = 64 - channelShift
)

func (p pixel) probe() probe {
	return probe(p&0xff) | probe(p&0xff00)<<(channelShift-8) | probe(p&0xff0000)<<(2*channelShift-16)
}

func newGauge(c rgb, index int) gauge {
	return gauge{
		weights: -2 * int64(rgb{c.b, c.g, c.r}.pixel().probe()) << (scoreShift - 2*channelShift),
		// The product's lower terms come to less than the half that is added.
		bias: int64(c.distance(rgb{}))<<scoreShift + 1<<(scoreShift-1) + int64(index),
	}
}

func (g gauge) score(c probe) score { return score(g.weights*int64(c) + g.bias) }

// minus returns the gauge whose scores are g's less h's.
func (g gauge) minus(h gauge) gauge { return gauge{g.weights - h.weights, g.bias - h.bias} }
