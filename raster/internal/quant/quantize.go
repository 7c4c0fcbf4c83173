package quant

import "github.com/buddy-avatar/buddy/raster/internal/pixel"

// A sample is a colour that a palette should serve, and how much that matters.
type sample struct {
	colour colour
	weight int64
}

// A cluster is a set of samples that will share a colour.
type cluster struct {
	samples []sample
	bin
	error int64 // the weighted squared distance of the samples from their mean
	axis  int   // the channel with the most of it
}

func newCluster(samples []sample) cluster {
	c := cluster{samples: samples}
	var squares [4]int64
	for _, s := range samples {
		c.add(s.colour, s.weight)
		for i, v := range s.colour.channels() {
			squares[i] += int64(v*v) * s.weight
		}
	}
	if len(samples) == 1 {
		return c
	}
	widest := int64(0)
	for i, v := range c.mean().channels() {
		mean := int64(v)
		spread := squares[i] - 2*mean*c.sum[i] + mean*mean*c.count
		if c.error += spread; spread > widest {
			widest, c.axis = spread, i
		}
	}
	return c
}

// split cuts c at its mean, across its widest channel.
func (c *cluster) split() (low, high cluster) {
	n := 0
	for i, s := range c.samples {
		if int64(s.colour.channels()[c.axis])*c.count <= c.sum[c.axis] {
			c.samples[i], c.samples[n] = c.samples[n], s
			n++
		}
	}
	return newCluster(c.samples[:n]), newCluster(c.samples[n:])
}

// A Quantizer chooses palettes, reusing its memory.
type Quantizer struct {
	histogram
	samples  []sample
	clusters []cluster
	colours  []colour
	trial    palette
	means    []bin
}

// NewQuantizer returns a quantizer of pixels with alpha, or of opaque ones.
func NewQuantizer(alpha bool) *Quantizer {
	slots := opaqueBuckets
	if alpha {
		slots = allBuckets
	}
	q := &Quantizer{histogram: histogram{bins: make([]bin, 0, 1<<13), buckets: make([]uint32, 0, 1<<13), slots: make([]uint32, slots/2)}}
	// A new page that is read before it is written costs two faults, not one.
	clear(q.slots[:opaqueBuckets/2])
	return q
}

// choose returns a palette for the colours counted so far, and forgets them. It
// starts with the pinned colours. The rest come from splitting the cluster with
// the largest error until the palette is full, then refining by k-means.
func (q *Quantizer) choose(pinned []pixel.Pixel, r *Recipe) []colour {
	q.samples, q.clusters = q.drain(q.samples[:0], r.ByCount), q.clusters[:0]
	if len(q.samples) > 0 {
		q.clusters = append(q.clusters, newCluster(q.samples))
		total := q.clusters[0].error
		for allowed := r.GoodEnough * q.clusters[0].count; total > allowed && len(q.clusters)+len(pinned) < r.Colours; {
			worst := &q.clusters[0]
			for i := range q.clusters {
				if q.clusters[i].error > worst.error {
					worst = &q.clusters[i]
				}
			}
			low, high := worst.split()
			total += low.error + high.error - worst.error
			*worst = low
			q.clusters = append(q.clusters, high)
		}
	}
	q.colours = q.colours[:0]
	for _, c := range pinned {
		q.colours = append(q.colours, colourOf(c))
	}
	for i := range q.clusters {
		q.colours = append(q.colours, q.clusters[i].mean())
	}
	for range r.Rounds {
		q.refine(len(pinned))
	}
	return q.colours
}

// refine moves each colour, but for the first few, to the mean of the samples
// that are nearest to it.
func (q *Quantizer) refine(fixed int) {
	q.trial.set(q.colours)
	q.means = append(q.means[:0], make([]bin, len(q.colours))...)
	for _, s := range q.samples {
		q.means[q.trial.nearest(s.colour)].add(s.colour, s.weight)
	}
	for i := fixed; i < len(q.colours); i++ {
		if b := &q.means[i]; b.count > 0 {
			q.colours[i] = b.mean()
		}
	}
}
