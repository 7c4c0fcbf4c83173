package track

import (
	"image"
	"math"
	"slices"
	"sort"

	"github.com/buddy-avatar/buddy/geometry"
)

// A keyer picks the frames of a run from which a player can interpolate the others.
type keyer struct {
	times     []float64 // of all the frames
	tolerance float64
	chosen    []int
}

// choose picks the frames for some splines. The first and last always stay.
func (k *keyer) choose(splines []spline) {
	k.chosen = append(k.chosen[:0], 0)
	for from := 0; from < len(k.times)-1; {
		to := farthest(from+1, len(k.times)-1, func(to int) bool {
			return !slices.ContainsFunc(splines, func(s spline) bool { return !k.spans(&s, from, to) })
		})
		k.chosen, from = append(k.chosen, to), to
	}
}

// farthest returns about the greatest number up to limit that fits, given one that does.
func farthest(good, limit int, fits func(int) bool) int {
	stride := 1
	for ; good+stride <= limit && fits(good+stride); stride *= 2 {
		good += stride
	}
	return good + sort.Search(min(stride-1, limit-good), func(i int) bool { return !fits(good + 1 + i) })
}

// spans reports whether interpolating between two frames gives those between.
func (k *keyer) spans(s *spline, from, to int) bool {
	for segment := range s.straight {
		a, b := s.curve(segment, from), s.curve(segment, to)
		for frame := from + 1; frame < to; frame++ {
			along, want := (k.times[frame]-k.times[from])/(k.times[to]-k.times[from]), s.curve(segment, frame)
			var miss bezier
			worst := 0.0
			for i := range miss {
				if miss[i] = a[i].Lerp(b[i], along).Sub(want[i]); miss[i].Dot(miss[i]) > worst {
					worst = miss[i].Dot(miss[i])
				}
			}
			if worst > k.tolerance*k.tolerance && !k.onlySlips(want, &miss) {
				return false
			}
		}
	}
	return true
}

// onlySlips reports whether a curve's points miss it mostly along its own
// length, which hardly shows.
func (k *keyer) onlySlips(c, miss *bezier) bool {
	const maxSlip = 5 // in tolerances
	for _, t := range [...]float64{0, 0.25, 0.5, 0.75, 1} {
		off, heading := miss.at(t), c.heading(t)
		across, limit := off.Cross(heading), k.tolerance*k.tolerance
		if off.Dot(off) > limit && (off.Dot(off) > maxSlip*maxSlip*limit || across*across+hair > limit*heading.Dot(heading)) {
			return false
		}
	}
	return true
}

// keys returns a spline's outlines in the chosen frames.
func (k *keyer) keys(s *spline) []Outline {
	keys := make([]Outline, len(k.chosen), len(k.chosen)+2)
	points := make([]image.Point, 0, 3*len(s.straight)*len(keys))
	for i, frame := range k.chosen {
		start := len(points)
		for segment := range s.straight {
			for _, p := range s.curve(segment, frame)[:3] {
				points = append(points, round(p))
			}
		}
		keys[i] = Outline{k.times[frame], points[start:]}
	}
	return keys
}

func round(p geometry.Point) image.Point { return image.Pt(geometry.Round(p.X), geometry.Round(p.Y)) }

func exact(p image.Point) geometry.Point { return geometry.Point{X: float64(p.X), Y: float64(p.Y)} }

// fillEnds stretches the keys from the run's first and last frames, whose
// contours are given, to its start and end, half a frame further out. What was
// moving moves on, which takes no more keys and does not stutter, unless that
// would spoil its shape.
func (r *Run) fillEnds(first, last []contour, grid int) {
	r.fillEnd(r.From, first, grid, func(keys []Outline) (end, inner int) { return 0, min(1, len(keys)-1) })
	r.fillEnd(r.To, last, grid, func(keys []Outline) (end, inner int) { return len(keys) - 1, max(len(keys)-2, 0) })
}

func (r *Run) fillEnd(time float64, contours []contour, grid int, pick func([]Outline) (end, inner int)) {
	ends, moves := make([]Outline, len(r.Rings)), true
	for i, ring := range r.Rings {
		end, inner := pick(ring.Keys)
		if ring.Keys[end].Time == time {
			return
		}
		if moves = moves && end != inner; moves {
			ends[i] = extrapolate(ring.Keys[inner], ring.Keys[end], time)
			moves = keepsShape(ring.Keys[end], ends[i], grid) && (len(contours) == 1 || !escapes(&contours[i], ends[i], contours))
		}
	}
	for i := range r.Rings {
		keys := &r.Rings[i].Keys
		switch end, _ := pick(*keys); {
		case moves:
			(*keys)[end] = ends[i]
		case time < (*keys)[end].Time:
			*keys = slices.Insert(*keys, 0, Outline{time, (*keys)[end].Points})
		default:
			*keys = append(*keys, Outline{time, (*keys)[end].Points})
		}
	}
}

func extrapolate(a, b Outline, time float64) Outline {
	points := make([]image.Point, len(a.Points))
	for i := range points {
		points[i] = round(exact(a.Points[i]).Lerp(exact(b.Points[i]), (time-a.Time)/(b.Time-a.Time)))
	}
	return Outline{time, points}
}

// keepsShape reports whether moving on from a to b leaves every segment on the
// canvas and heading the same way. A tip that was turning would grow a spike.
func keepsShape(a, b Outline, grid int) bool {
	const slack = 2 // in units, for the rounding of short edges
	for i, p := range b.Points {
		next := (i + 1) % len(b.Points)
		was, is := exact(a.Points[next].Sub(a.Points[i])), exact(b.Points[next].Sub(p))
		change := is.Sub(was)
		if change.Dot(change) > slack*slack && math.Abs(was.Cross(is)) > was.Dot(is) || i%3 == 0 && !p.In(image.Rect(0, 0, grid+1, grid+1)) {
			return false
		}
	}
	return true
}

// escapes reports whether c is a hole that would leave its shape by moving to o.
// Outside, it would be filled.
func escapes(c *contour, o Outline, shape []contour) bool {
	if c.area() >= 0 {
		return false
	}
	for i := 0; i < len(o.Points); i += 3 {
		segment := bezier{exact(o.Points[i]), exact(o.Points[i+1]), exact(o.Points[i+2]), exact(o.Points[(i+3)%len(o.Points)])}
		for _, p := range [...]geometry.Point{segment[0], segment.at(0.5)} {
			if !slices.ContainsFunc(shape, func(other contour) bool { return other.winding(p) > 0 }) {
				return true
			}
		}
	}
	return false
}

// area is negative for a hole.
func (c *contour) area() (twice float64) {
	for i, p := range c.points[1:] {
		twice += c.points[i].Cross(p)
	}
	return twice/2 + hair
}

// winding returns how often c runs clockwise round p.
func (c *contour) winding(p geometry.Point) (n int) {
	p = p.Add(geometry.Point{X: hair, Y: hair / 3})
	for i, to := range c.points[1:] {
		from := c.points[i]
		switch side := to.Sub(from).Cross(p.Sub(from)); {
		case from.Y <= p.Y && p.Y < to.Y && side > 0:
			n++
		case to.Y <= p.Y && p.Y < from.Y && side < 0:
			n--
		}
	}
	return n
}
