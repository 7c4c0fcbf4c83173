package geometry

import "sort"

// Simplify returns the fewest of a polyline's points, near enough, that keep
// the others within the tolerance. The first and last always stay.
func Simplify(line []Point, tolerance float64) []Point {
	kept := []Point{line[0]}
	for len(line) > 1 {
		strays := func(end int) bool {
			for _, p := range line[1:end] {
				if distanceToSegment(p, line[0], line[end]) > tolerance {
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

func distanceToSegment(p, from, to Point) float64 {
	along, offset := to.Sub(from), p.Sub(from)
	if t := offset.Dot(along); t > 0 {
		offset = offset.Sub(along.Mul(min(t/along.Dot(along), 1)))
	}
	return offset.Len()
}
