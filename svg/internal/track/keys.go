package track

import (
	"image"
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

// keys returns a spline's outlines in the chosen frames. The first and last are
// held out to the run's start and end, which lie between frames.
func (k *keyer) keys(s *spline, from, to float64) []Outline {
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
	if first := keys[0]; from < first.Time {
		keys = slices.Insert(keys, 0, Outline{from, first.Points})
	}
	if last := keys[len(keys)-1]; last.Time < to {
		keys = append(keys, Outline{to, last.Points})
	}
	return keys
}

func round(p geometry.Point) image.Point { return image.Pt(geometry.Round(p.X), geometry.Round(p.Y)) }

func exact(p image.Point) geometry.Point { return geometry.Point{X: float64(p.X), Y: float64(p.Y)} }
