package geometry

import "math"

// FitFace returns the face that fills the largest disc inside an outline such as
// [NewBody] takes, and the disc's radius. Of discs that are about as large it
// chooses the one nearest the origin.
func FitFace(rings [][]Point) (face Face, room float64) {
	const (
		pull      = 0.05  // radius given up to be one unit nearer the origin
		precision = 0.002 // of the radius
	)
	// A square knows the edges that may be nearest to any point in it, and the
	// depth of the square that it is a quarter of.
	type square struct {
		middle      Point
		near        []int32
		parentDepth float64
	}
	coarse := simplify(rings, precision)
	var segments [][2]Point
	var all []int32
	for from, to := range Edges(coarse...) {
		segments, all = append(segments, [2]Point{from, to}), append(all, int32(len(all)))
	}
	distances := make([]float64, len(all))
	best := math.Inf(-1)
	// Depth changes no faster than position, so a square whose middle is too
	// shallow holds nothing better. The others are quartered.
	squares := []square{{near: all}}
	for half := MaxReach; len(squares) > 0; half /= 2 {
		var quarters []square
		var kept []int32
		diagonal := math.Sqrt2 * half // from the middle to a corner, and to the parent's middle
		for _, s := range squares {
			p, depth := s.middle, math.Inf(1)
			for i, e := range s.near {
				distances[i] = p.DistanceToSegment(segments[e][0], segments[e][1])
				depth = min(depth, distances[i])
			}
			furthest := depth + 2*diagonal
			if s.parentDepth < -diagonal || s.parentDepth <= diagonal && !p.Inside(coarse...) {
				depth = -depth
			}
			score := depth - pull*p.Len()
			if score > best+1e-9 { // mirror images tie, on every processor
				best, face.Centre, room = score, p, depth
			}
			if score+(1+pull)*diagonal <= best+precision || len(s.near) == 0 {
				continue
			}
			first := len(kept)
			for i, e := range s.near {
				if distances[i] <= furthest {
					kept = append(kept, e)
				}
			}
			for _, corner := range [...]Point{{1, -1}, {-1, -1}, {1, 1}, {-1, 1}} {
				quarters = append(quarters, square{p.Add(corner.Mul(half / 2)), kept[first:], depth})
			}
		}
		squares = quarters
	}
	// The blob has a tenth to spare round its eyes, which a small face needs.
	face.Spread, face.EyeSize = Point{min(room, 1), min(room, 1)}, min(1.1*room, 1)
	return face, room
}
