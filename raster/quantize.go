package raster

import (
	"cmp"
	"slices"
)

// A sample is a colour that a palette should serve, and how much that matters.
type sample struct {
	colour rgb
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
	var squares [3]int64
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

// A quantizer chooses palettes, reusing its memory.
type quantizer struct {
	histogram
	samples  []sample
	clusters []cluster
	colours  []rgb
}

func newQuantizer() *quantizer {
	q := &quantizer{histogram: histogram{bins: make([]bin, 0, 1<<13)}}
	// A new page that is read before it is written costs two faults, not one.
	clear(q.slots[:])
	return q
}

// choose makes p a palette of at most the given size for the colours counted so
// far, and forgets them. It starts with the pinned colours. The rest come from
// splitting the cluster with the largest error until the palette is full, then
// refining by k-means.
func (q *quantizer) choose(p *palette, size int, pinned []pixel, r *recipe) {
	q.samples, q.clusters = q.drain(q.samples[:0]), q.clusters[:0]
	if len(q.samples) > 0 {
		q.clusters = append(q.clusters, newCluster(q.samples))
		total := q.clusters[0].error
		for allowed := r.goodEnough * q.clusters[0].count; total > allowed && len(q.clusters)+len(pinned) < size; {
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
		q.colours = append(q.colours, c.rgb())
	}
	for i := range q.clusters {
		q.colours = append(q.colours, q.clusters[i].mean())
	}
	for range r.rounds {
		p.set(q.colours)
		q.refine(p, len(pinned))
	}
	if len(pinned) > 1 && r.samples > 0 { // a frame uses all of a palette of its own
		rampFirst(q.colours[len(pinned):], q.colours[0], q.colours[1])
	}
	p.set(q.colours)
}

// refine moves each colour, but for the first few, to the mean of the samples
// that are nearest to it.
func (q *quantizer) refine(p *palette, fixed int) {
	var bins [0x100]bin
	for _, s := range q.samples {
		bins[p.nearest(s.colour)].add(s.colour, s.weight)
	}
	for i := fixed; i < len(q.colours); i++ {
		if b := &bins[1+i]; b.count > 0 {
			q.colours[i] = b.mean()
		}
	}
}

// rampFirst sorts colours by their distance from the line through a and b, the
// background and the ink. A frame without ribbons then has only low indices,
// and can be written with shorter codes.
func rampFirst(colours []rgb, a, b rgb) {
	squared := func(v int64) int64 { return v * v }
	// Sixteen times the squared area of the triangle a, b, c, by Heron's formula.
	offLine := func(c rgb) int64 {
		ab, ac, bc := int64(a.distance(b)), int64(a.distance(c)), int64(b.distance(c))
		return 4*ab*ac - squared(ab+ac-bc)
	}
	slices.SortStableFunc(colours, func(c, d rgb) int { return cmp.Compare(offLine(c), offLine(d)) })
}
