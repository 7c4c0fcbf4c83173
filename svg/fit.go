package svg

import (
	"image"
	"math"
	"sort"

	"github.com/buddy-avatar/buddy/geometry"
)

// A fitter replaces the many edges of rings with a few lines and cubic Béziers.
// It keeps its memory from one to the next.
type fitter struct {
	tolerance float64 // how far they may stray

	points []geometry.Point // along the stretch being fitted
	times  []float64        // where the curve is taken to pass each
}

// vertex returns a vertex from a list of coordinates.
func vertex(coordinates []float64, i int) geometry.Point {
	return geometry.Point{X: coordinates[2*i], Y: coordinates[2*i+1]}
}

func round(p geometry.Point) image.Point { return image.Pt(geometry.Round(p.X), geometry.Round(p.Y)) }

// A stretch is a part of a ring, from one vertex to a later one.
type stretch struct {
	ring        []float64
	first, last int // last may be one past the end, which is the start again
}

func (s stretch) at(i int) geometry.Point {
	if 2*i == len(s.ring) {
		i = 0
	}
	return vertex(s.ring, i)
}

// paths returns the path data of outlines whose rings have the given numbers of
// vertices. All have the same commands, which end at corresponding vertices.
func (f *fitter) paths(outlines []sample, rings []int) []key {
	data := make([][]byte, len(outlines))
	start := 0
	for _, n := range rings {
		all := func(first, last int, fits func(stretch) bool) bool {
			for _, o := range outlines {
				if !fits(stretch{o.values[start : start+2*n], first, last}) {
					return false
				}
			}
			return true
		}
		for i, o := range outlines { // absolute, so that a ring at rest repeats its text
			data[i] = appendPoint(append(data[i], 'M'), round(vertex(o.values[start:], 0)))
		}
		var previous byte
		for first, last := 0, 0; first < n; first = last {
			lineEnd := farthest(first+1, n, func(last int) bool { return all(first, last, f.straight) })
			last = farthest(lineEnd, n, func(last int) bool { return all(first, last, f.curved) })
			command := byte('c')
			if last == lineEnd {
				if command = 'l'; last == n { // closing draws it
					break
				}
			}
			for i, o := range outlines {
				if command != previous {
					data[i] = append(data[i], command)
				}
				data[i] = f.appendArguments(data[i], command, stretch{o.values[start : start+2*n], first, last})
			}
			previous = command
		}
		start += 2 * n
	}
	keys := make([]key, len(outlines))
	for i, o := range outlines {
		keys[i] = key{o.frame, string(data[i])}
	}
	return keys
}

func (f *fitter) appendArguments(dst []byte, command byte, s stretch) []byte {
	pen := round(s.at(s.first))
	if command == 'c' {
		c, _ := f.curve(s)
		dst = appendPoint(appendPoint(dst, round(c[1]).Sub(pen)), round(c[2]).Sub(pen))
	}
	return appendPoint(dst, round(s.at(s.last)).Sub(pen))
}

// farthest returns about the greatest number up to limit that fits, given one that does.
func farthest(good, limit int, fits func(int) bool) int {
	stride := 4
	for ; good+stride <= limit && fits(good+stride); stride *= 2 {
		good += stride
	}
	return good + sort.Search(min(stride-1, limit-good), func(i int) bool { return !fits(good + 1 + i) })
}

// straight reports whether a line will do for s. It is held to less than the
// tolerance, because the eye is quick to see facets.
func (f *fitter) straight(s stretch) bool {
	from, to := s.at(s.first), s.at(s.last)
	for i := s.first + 1; i < s.last; i++ {
		if s.at(i).DistanceToSegment(from, to) > f.tolerance/3 {
			return false
		}
	}
	return true
}

func (f *fitter) curved(s stretch) bool {
	_, fits := f.curve(s)
	return fits
}

// curve returns the Bézier between the ends of s that is nearest to it, and
// whether that is near enough. It improves the control points and the times in turn.
func (f *fitter) curve(s stretch) (c bezier, fits bool) {
	const rounds = 5
	f.trace(s)
	c[0], c[3] = s.at(s.first), s.at(s.last)
	for left := rounds; left > 0; left-- {
		c.fit(f.points, f.times)
		worst := 0.0
		for i, p := range f.points {
			f.times[i] = c.approach(p, f.times[i])
			if miss := c.at(f.times[i]).Sub(p); miss.Dot(miss) > worst {
				worst = miss.Dot(miss)
			}
		}
		// Rounds gain little each, so a far miss is given up early.
		if fits = math.Sqrt(worst) <= f.tolerance; fits || math.Sqrt(worst) > f.tolerance*float64(left) {
			break
		}
	}
	return c, fits
}

// trace sets points along s, and their times by distance. Long edges get some
// between their vertices, where a curve would otherwise be free to bulge.
func (f *fitter) trace(s stretch) {
	const leastPoints = 9.7 // not whole, so that equal edges are not on the brink of another
	length := 0.0
	for i := s.first; i < s.last; i++ {
		length += s.at(i + 1).Sub(s.at(i)).Len()
	}
	f.points, f.times = f.points[:0], f.times[:0]
	time := 0.0
	for i := s.first; i < s.last; i++ {
		from, to := s.at(i), s.at(i+1)
		share := to.Sub(from).Len() / length
		for part, parts := 0, 1+int(share*leastPoints); part < parts; part++ {
			along := float64(part) / float64(parts)
			f.points, f.times = append(f.points, from.Lerp(to, along)), append(f.times, time+share*along)
		}
		time += share
	}
}
