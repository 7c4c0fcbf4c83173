package outline

import (
	"math"
	"slices"
)

// An arrow is an edge of an overlay's result.
type arrow struct {
	from, to vertex
	sibling  int32 // 1 + the index of another from the same vertex, or 0
	used     bool
}

// link strings arrows into rings. Where rings touch it turns furthest right, which
// keeps solid parts apart.
func link(arrows []arrow) (rings []ring) {
	leaving := make(map[vertex]int32, len(arrows))
	for i := range arrows {
		a := &arrows[i]
		a.sibling, leaving[a.from] = leaving[a.from], int32(i+1)
	}
	var corners []vertex
	for i := range arrows {
		corners = corners[:0]
		for a := &arrows[i]; !a.used; {
			a.used = true
			next := &arrows[leaving[a.to]-1] // as many leave a vertex as arrive
			for other := next; other.sibling != 0; {
				if other = &arrows[other.sibling-1]; a.turn(other) > a.turn(next) {
					next = other
				}
			}
			// A crossing that was rounded is not quite on its edge.
			if length := math.Abs(float64(next.to.x-a.from.x)) + math.Abs(float64(next.to.y-a.from.y)); math.Abs(float64(cross(a.from, a.to, next.to))) > length || dot(a.to, a.from, next.to) > 0 {
				corners = append(corners, a.to)
			}
			a = next
		}
		if len(corners) >= 3 {
			rings = append(rings, ringOf(corners))
		}
	}
	return rings
}

// turn returns the angle by which b turns right from a.
func (a *arrow) turn(b *arrow) float64 {
	return math.Atan2(float64(cross(a.from, a.to, b.to)), float64(-dot(a.to, a.from, b.to)))
}

// ringOf starts a ring at the vertex furthest left and a little up. Simplifying it
// begins there, so any other start would move pixels.
func ringOf(corners []vertex) ring {
	rank := func(v vertex) int64 { return int64(v.x)<<16 + 12345*int64(v.y) }
	first := 0
	r := make(ring, len(corners))
	for i, v := range corners {
		r[i] = xy(float64(v.x)/fineGrid, float64(v.y)/fineGrid)
		if rank(v) < rank(corners[first]) {
			first = i
		}
	}
	slices.Reverse(r[:first])
	slices.Reverse(r[first:])
	slices.Reverse(r)
	return r
}
