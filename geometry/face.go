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
	coarse := simplify(rings, precision)
	best := math.Inf(-1)
	// Depth changes no faster than position, so a square whose middle is too
	// shallow holds nothing better. The others are quartered.
	squares := []Point{{}}
	for half := MaxReach; len(squares) > 0; half /= 2 {
		var quarters []Point
		for _, p := range squares {
			depth := p.depth(coarse)
			score := depth - pull*p.Len()
			if score > best+1e-9 { // mirror images tie, on every processor
				best, face.Centre, room = score, p, depth
			}
			if score+(1+pull)*math.Sqrt2*half > best+precision {
				for _, corner := range [...]Point{{1, -1}, {-1, -1}, {1, 1}, {-1, 1}} {
					quarters = append(quarters, p.Add(corner.Mul(half/2)))
				}
			}
		}
		squares = quarters
	}
	// The blob has a tenth to spare round its eyes, which a small face needs.
	face.Spread, face.EyeSize = Point{min(room, 1), min(room, 1)}, min(1.1*room, 1)
	return face, room
}

// depth returns the distance from p to an outline, negative outside it.
func (p Point) depth(rings [][]Point) float64 {
	nearest := math.Inf(1)
	for from, to := range Edges(rings...) {
		nearest = min(nearest, p.DistanceToSegment(from, to))
	}
	if !p.Inside(rings...) {
		return -nearest
	}
	return nearest
}
