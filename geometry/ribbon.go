package geometry

import (
	"iter"
	"math"
)

// A Ribbon is a trail that circles the body, widening from its tail to its head.
type Ribbon struct {
	Nodes []Node  // from the tail to the head
	Width float64 // at the head, and twice that at the tail; 0 if too short to draw
}

// A Node is a point on a ribbon's middle line.
type Node struct {
	Point
	Front bool // on the viewer's side of the body
}

// A Disc is the inside of a circle. The zero value is empty.
type Disc struct {
	Centre Point
	Radius float64
}

// LengthUpTo returns the length of r's middle line, or limit if that is less.
func (r Ribbon) LengthUpTo(limit float64) float64 {
	length := 0.0
	for k := 1; k < len(r.Nodes) && length < limit; k++ {
		length += r.Nodes[k].Sub(r.Nodes[k-1].Point).Len()
	}
	return min(length, limit)
}

// Confine narrows r, which has at least two nodes, as far as it must to stay
// inside the square from -extent to extent.
func (r *Ribbon) Confine(extent float64) {
	for k, node := range r.Nodes {
		if near := extent - r.Width/2; math.Abs(node.X) > near || math.Abs(node.Y) > near {
			r.Width = min(r.Width, (extent-max(math.Abs(node.X), math.Abs(node.Y)))/r.taper(k))
		}
	}
}

// taper returns the half-width at node k as a share of Width.
func (r Ribbon) taper(k int) float64 { return (1 + float64(k)/float64(len(r.Nodes)-1)) / 4 }

// Runs yields the first and last node of each part of r that is in front of
// the body, or else behind it, leaving out what lies wholly inside the cover. A
// part takes one more node at each end, because parts that only met would show
// a hairline.
func (r Ribbon) Runs(front bool, cover Disc) iter.Seq2[int, int] {
	hidden := max(cover.Radius-r.Width/2, 0) // a node this near is covered from edge to edge
	wanted := func(k int) bool {
		off := r.Nodes[k].Sub(cover.Centre)
		return r.Nodes[k].Front == front && off.Dot(off) >= hidden*hidden
	}
	return func(yield func(first, last int) bool) {
		for start, end := 0, 0; r.Width > 0 && start < len(r.Nodes); start, end = end+1, end+1 {
			for end < len(r.Nodes) && wanted(end) {
				end++
			}
			if end > start && !yield(max(start-1, 0), min(end, len(r.Nodes)-1)) {
				return
			}
		}
	}
}

// AppendOutline appends the clockwise outline of r from node first to node
// last. The tail and the head are round, and other ends are cut square. On a
// tight bend the outline crosses itself.
func (r Ribbon) AppendOutline(dst []Point, first, last int, tolerance float64) []Point {
	start := len(dst)
	for k := first; k <= last; k++ {
		dst = append(dst, r.Nodes[k].Add(r.arm(k)))
	}
	// The far side mirrors the near one in the middle line.
	mirror := func(k int) Point { return r.Nodes[k].Mul(2).Sub(dst[start+k-first]) }
	if last == len(r.Nodes)-1 {
		dst = r.appendCap(dst, last, tolerance)
	}
	for k := last; k >= first; k-- {
		dst = append(dst, mirror(k))
	}
	if first == 0 {
		dst = r.appendCap(dst, 0, tolerance)
	}
	return dst
}

// appendCap appends the half-disc from the last point of dst round node k,
// without its two ends.
func (r Ribbon) appendCap(dst []Point, k int, tolerance float64) []Point {
	centre, end := r.Nodes[k].Point, len(dst)-1
	dst = AppendArc(dst[:end], centre, dst[end].Sub(centre), math.Pi, tolerance)
	return dst[:len(dst)-1]
}

// arm returns the step from node k to the ribbon's left edge.
func (r Ribbon) arm(k int) Point {
	heading := r.Nodes[min(k+1, len(r.Nodes)-1)].Sub(r.Nodes[max(k-1, 0)].Point)
	length := heading.Len()
	if length == 0 {
		return Point{}
	}
	return Point{heading.Y, -heading.X}.Mul(r.Width * r.taper(k) / length)
}
