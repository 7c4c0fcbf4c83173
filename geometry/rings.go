package geometry

import (
	"iter"
	"math"
	"slices"
	"sort"
)

// Edges yields the two ends of every edge of some closed rings.
func Edges(rings ...[]Point) iter.Seq2[Point, Point] {
	return func(yield func(from, to Point) bool) {
		for _, ring := range rings {
			for i, from := range ring {
				if !yield(from, ring[(i+1)%len(ring)]) {
					return
				}
			}
		}
	}
}

// Inside reports whether p is inside closed rings, by the even-odd rule.
func (p Point) Inside(rings ...[]Point) (inside bool) {
	for from, to := range Edges(rings...) {
		if down := to.Y > p.Y; down != (from.Y > p.Y) && down == (to.Sub(from).Cross(p.Sub(from)) > 0) {
			inside = !inside
		}
	}
	return inside
}

// Depth returns the distance from p to an outline, negative outside it.
func (p Point) Depth(rings [][]Point) float64 {
	nearest := math.Inf(1)
	for from, to := range Edges(rings...) {
		nearest = min(nearest, p.DistanceToSegment(from, to))
	}
	if !p.Inside(rings...) {
		return -nearest
	}
	return nearest
}

// DistanceToSegment returns how far p is from the nearest point between from and to.
func (p Point) DistanceToSegment(from, to Point) float64 {
	along, offset := to.Sub(from), p.Sub(from)
	if t := offset.Dot(along); t > 0 {
		offset = offset.Sub(along.Mul(min(t/along.Dot(along), 1)))
	}
	return offset.Len()
}

// simplify returns closed rings without the points that they can spare and stay
// within the tolerance.
func simplify(rings [][]Point, tolerance float64) [][]Point {
	simple := make([][]Point, 0, len(rings))
	for _, ring := range rings {
		if len(ring) > 0 {
			kept := simplifyLine(append(slices.Clip(ring), ring[0]), tolerance)
			simple = append(simple, kept[:len(kept)-1])
		}
	}
	return simple
}

// simplifyLine returns the fewest of a polyline's points, near enough, that keep
// the others within the tolerance. The first and last always stay.
func simplifyLine(line []Point, tolerance float64) []Point {
	kept := []Point{line[0]}
	for len(line) > 1 {
		strays := func(end int) bool {
			for _, p := range line[1:end] {
				if p.DistanceToSegment(line[0], line[end]) > tolerance {
					return true
				}
			}
			return false
		}
		// Doubling the reach and then bisecting keeps long straight runs cheap.
		good := 1
		for 2*good < len(line) && !strays(2*good) {
			good *= 2
		}
		good += sort.Search(min(good, len(line)-1-good), func(i int) bool { return strays(good + 1 + i) })
		line = line[good:]
		kept = append(kept, line[0])
	}
	return kept
}
