package geometry

// An edge joins two neighbouring vertices of a ring. Its tests are exact. They
// take a nudge of +1 or -1, which imagines the thing tested moved that way by
// an infinitesimal in x and a far smaller one in y, so that it never lies on
// the edge.
type edge struct{ from, to Vertex }

func (r Ring) edge(i int) edge {
	if i+1 == len(r) {
		return edge{r[i], r[0]}
	}
	return edge{r[i], r[i+1]}
}

func (v Vertex) point() Point { return Point{float64(v.X), float64(v.Y)} }

func (e edge) bounds() Box { return Box{e.from, e.from}.including(e.to) }

// side returns twice the signed area between e and v, and whether v is on the
// side that a clockwise ring fills.
func (e edge) side(v Vertex, nudge int64) (area int64, inside bool) {
	dx, dy := int64(e.to.X-e.from.X), int64(e.to.Y-e.from.Y)
	area = dx*int64(v.Y-e.from.Y) - dy*int64(v.X-e.from.X)
	switch {
	case area != 0:
		return area, area > 0
	case dy != 0:
		return 0, dy*nudge < 0
	}
	return 0, dx*nudge > 0
}

// passes returns how far along e it meets the line through f, and +1 if it
// passes to the inside there, -1 if to the outside, or 0 if it stays on one side.
func (e edge) passes(f edge, nudge int64) (along float64, step int) {
	before, wasInside := f.side(e.from, nudge)
	after, isInside := f.side(e.to, nudge)
	if wasInside == isInside {
		return 0, 0
	}
	along = float64(before) / float64(before-after)
	if isInside {
		return along, 1
	}
	return along, -1
}

// winding returns how many times p winds clockwise round v.
func (p Polygon) winding(v Vertex, nudge int64) int {
	level := v.Y // vertices below this are below the nudged v
	if nudge < 0 {
		level--
	}
	n := 0
	for _, ring := range p {
		from := ring[len(ring)-1]
		for _, to := range ring {
			if down := to.Y > level; down != (from.Y > level) {
				switch _, inside := (edge{from, to}).side(v, nudge); {
				case down && inside:
					n++
				case !down && !inside:
					n--
				}
			}
			from = to
		}
	}
	return n
}
