package geometry

import (
	"cmp"
	"slices"
)

// Intersect returns the part of a that is inside b, whose rings must not
// overlap one another or themselves.
func (s *Scene) Intersect(a, b Polygon) Polygon {
	return s.overlay.combine(s, a, b, 0, 1)
}

// Subtract returns the part of a that is outside b, whose rings must not
// overlap one another or themselves.
func (s *Scene) Subtract(a, b Polygon) Polygon {
	if len(b) == 0 || !a.Bounds().overlaps(b.Bounds()) {
		return a
	}
	return s.overlay.combine(s, a, b, 1, -1)
}

// An overlay combines two polygons by multiplying their winding numbers: a·b
// is their intersection and a·(1-b) their difference.
//
// By the product rule, the outline of a·b is the outline of a, counted as
// often as b winds round it, plus the outline of b, counted as often as a does.
// So both outlines are split where they cross, each piece is given its count,
// and the pieces are strung into rings. As many pieces arrive at a crossing as
// leave it, even if rounding has put neighbouring crossings in the wrong
// order, so the rings always close and a ribbon that crosses itself needs no
// special care.
//
// To have no ties, b is imagined moved right by an infinitesimal, and down by
// a far smaller one.
type overlay struct {
	polygons  [2]Polygon
	crossings []crossing
	order     []int
	stretches []stretch // of the second polygon
}

// A stretch is some neighbouring edges of a ring, which one test can rule out together.
type stretch struct {
	ring, from, to int
	bounds         Box
}

const stretchEdges = 12

// A crossing is where an edge of each polygon meet.
type crossing struct {
	at Vertex
	on [2]station
}

// A station is a crossing as seen from one of the polygons, and the piece of
// that polygon's outline from there to the next crossing.
type station struct {
	ring, edge int     // the edge from vertex number edge to the next
	along      float64 // from 0 to 1 on the edge
	step       int     // change in the other polygon's winding number here

	prev, next int // neighbouring crossings on the ring
	vertices   int // between here and next
	count      int // times the piece is still to be walked; negative is backwards
}

// combine returns the polygon whose winding number is a·(base + sign·b).
func (o *overlay) combine(s *Scene, a, b Polygon, base, sign int) Polygon {
	first := len(s.rings)
	o.polygons = [2]Polygon{a, b}
	o.findCrossings()
	o.countPieces(s, 0, base, sign)
	o.countPieces(s, 1, 0, sign)
	for i := range o.crossings {
		for o.trace(s, i) {
		}
	}
	return s.polygon(first)
}

func (o *overlay) findCrossings() {
	o.crossings, o.stretches = o.crossings[:0], o.stretches[:0]
	for r, ring := range o.polygons[1] {
		for from := 0; from < len(ring); from += stretchEdges {
			to := min(from+stretchEdges, len(ring))
			o.stretches = append(o.stretches, stretch{r, from, to, Polygon{ring[from:to], {ring[to%len(ring)]}}.Bounds()})
		}
	}
	reach := o.polygons[1].Bounds()
	for r, ring := range o.polygons[0] {
		for i := range ring {
			if e := ring.edge(i); e.bounds().overlaps(reach) {
				o.crossEdge(e, station{ring: r, edge: i})
			}
		}
	}
}

// crossEdge records where an edge of the first polygon crosses the second.
func (o *overlay) crossEdge(e edge, here station) {
	bounds := e.bounds()
	for k := range o.stretches {
		s := &o.stretches[k]
		if !bounds.overlaps(s.bounds) {
			continue
		}
		for i := s.from; i < s.to; i++ {
			f := o.polygons[1][s.ring].edge(i)
			if !bounds.overlaps(f.bounds()) {
				continue
			}
			there := station{ring: s.ring, edge: i}
			here.along, here.step = e.passes(f, -1)
			there.along, there.step = f.passes(e, +1)
			if here.step != 0 && there.step != 0 {
				at := e.from.point().Lerp(e.to.point(), here.along).Snap()
				o.crossings = append(o.crossings, crossing{at, [2]station{here, there}})
			}
		}
	}
}

// countPieces links the crossings along one polygon and gives each piece the
// count base + sign·(the other's winding number). Rings that cross nothing go
// straight to s.
func (o *overlay) countPieces(s *Scene, side, base, sign int) {
	o.order = o.order[:0]
	for i := range o.crossings {
		o.order = append(o.order, i)
	}
	on := func(i int) *station { return &o.crossings[i].on[side] }
	slices.SortFunc(o.order, func(i, j int) int {
		p, q := on(i), on(j)
		return cmp.Or(p.ring-q.ring, p.edge-q.edge, cmp.Compare(p.along, q.along), i-j)
	})

	rest := o.order
	for r, ring := range o.polygons[side] {
		count := base + sign*o.polygons[1-side].winding(ring[0], int64(2*side-1))
		n := 0
		for n < len(rest) && on(rest[n]).ring == r {
			n++
		}
		if n == 0 {
			s.repeatRing(ring, count)
			continue
		}
		for k, i := range rest[:n] {
			here := on(i)
			count += sign * here.step
			here.count, here.prev, here.next = count, rest[(k+n-1)%n], rest[(k+1)%n]
			here.vertices = on(here.next).edge - here.edge
		}
		on(rest[n-1]).vertices += len(ring)
		rest = rest[n:]
	}
}

// repeatRing adds a ring count times, backwards if count is negative.
func (s *Scene) repeatRing(ring Ring, count int) {
	if count < 0 {
		start := len(s.vertices)
		s.vertices = append(s.vertices, ring...)
		ring, count = slices.Clip(s.vertices[start:]), -count
		slices.Reverse(ring)
	}
	for range count {
		s.rings = append(s.rings, ring)
	}
}

// trace walks pieces from a crossing until it is back there, and reports
// whether there was any to walk.
func (o *overlay) trace(s *Scene, origin int) bool {
	start := len(s.vertices)
	at, ok := o.leave(s, origin)
	for ok && at != origin {
		at, ok = o.leave(s, at)
	}
	s.closeRing(start)
	return ok
}

// leave walks a piece away from a crossing, adding its vertices to s, and
// returns the crossing at its far end.
func (o *overlay) leave(s *Scene, from int) (to int, ok bool) {
	c := &o.crossings[from]
	for side := range c.on {
		here := &c.on[side]
		piece, direction, to := here, 1, here.next
		if piece.count <= 0 {
			piece, direction, to = &o.crossings[here.prev].on[side], -1, here.prev
		}
		if piece.count*direction <= 0 {
			continue
		}
		piece.count -= direction
		s.vertices = append(s.vertices, c.at)
		ring, start := o.polygons[side][piece.ring], len(s.vertices)
		for k := range piece.vertices {
			s.vertices = append(s.vertices, ring[(piece.edge+1+k)%len(ring)])
		}
		if direction < 0 {
			slices.Reverse(s.vertices[start:])
		}
		return to, true
	}
	return from, false
}
