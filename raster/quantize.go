package raster

import "slices"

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
		for i, v := range s.colour {
			squares[i] += int64(v*v) * s.weight
		}
	}
	if len(samples) == 1 {
		return c
	}
	widest := int64(0)
	for i, v := range c.mean() {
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
		if int64(s.colour[c.axis])*c.count <= c.sum[c.axis] {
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
}

// A recipe says how hard to work on a palette.
type recipe struct {
	// goodEnough is the mean squared error at which no more colours are added.
	goodEnough int64
	rounds     int // of k-means
}

// choose makes p the palette for the colours counted so far, and forgets them.
// It has the pinned colours exactly. The rest come from splitting the cluster
// with the largest error until the palette is full, then refining by k-means.
func (q *quantizer) choose(p *palette, pinned []pixel, r recipe) {
	q.samples, q.clusters = q.drain(q.samples[:0]), q.clusters[:0]
	if len(q.samples) > 0 {
		q.clusters = append(q.clusters, newCluster(q.samples))
		total := q.clusters[0].error
		for allowed := r.goodEnough * q.clusters[0].count; total > allowed && len(q.clusters)+len(pinned) < 0xff; {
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
	p.entries = p.entries[:0]
	for i := range q.clusters {
		p.entries = append(p.entries, newEntry(q.clusters[i].mean()))
	}
	for _, c := range pinned {
		p.entries = append(p.entries, newEntry(c.rgb()))
	}
	p.sort()
	for range r.rounds {
		q.refine(p, pinned)
	}
}

// refine moves each colour to the mean of the samples that are nearest to it.
func (q *quantizer) refine(p *palette, pinned []pixel) {
	var bins [0x100]bin
	for _, s := range q.samples {
		bins[p.nearest(s.colour)].add(s.colour, s.weight)
	}
	for i, e := range p.entries {
		if b := &bins[i+1]; b.count > 0 && !slices.Contains(pinned, e.rgb().pixel()) {
			p.entries[i] = newEntry(b.mean())
		}
	}
	p.sort()
}
