package track

import (
	"math"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

// Bounds on what a run holds in memory until it is fitted.
const (
	maxRunFrames = 512
	maxRunPoints = 1 << 19
)

// A follower cuts the frames of one track into runs.
type follower struct {
	*recorder
	*Track

	from     float64   // when the open run starts
	rush     float64   // the sum over its frames of what move returned
	times    []float64 // of its frames
	contours []contour // their rings, frame after frame
	points   []geometry.Point
	marks    []int
}

// A contour is a ring in one frame. The pieces between its landmarks correspond
// to those of the frame before.
type contour struct {
	points []geometry.Point // from the first landmark round to it again
	marks  []int            // the landmarks' places in points, both ends included
	start  int              // the first landmark's place in the scene's ring
}

func (f *follower) add(shape *geometry.Shape, time, boundary float64) {
	rush := f.move(shape, time)
	f.Paint.add(f.recorder, shape, time, rush)
	if f.Film && rush > rushing || !f.extend(shape.Polygon) {
		f.endRun(boundary)
		f.from, f.rush = boundary, 0
		for _, ring := range shape.Polygon {
			f.contours = append(f.contours, f.contour(ring, f.finder.find(ring), 0))
		}
	}
	f.times, f.rush, f.pace = append(f.times, time), f.rush+rush, f.pace+rush-rushing
}

// extend adds a frame's rings to the open run, if they all follow on from it.
func (f *follower) extend(p geometry.Polygon) bool {
	n := len(f.contours)
	if n == 0 || n != len(p)*len(f.times) || len(f.times) == maxRunFrames || len(f.points) > maxRunPoints {
		return false
	}
	for i, ring := range p {
		c, ok := f.successor(&f.contours[n-len(p)+i], ring)
		if !ok {
			f.contours = f.contours[:n]
			return false
		}
		f.contours = append(f.contours, c)
	}
	return true
}

// successor returns a ring with the landmarks that correspond to those of before.
func (f *follower) successor(before *contour, ring geometry.Ring) (c contour, ok bool) {
	if len(ring) == len(before.points)-1 { // most likely the same vertices, moved
		c = contour{f.unroll(ring, before.start), before.marks, before.start}
		if f.follows(before, &c) {
			return c, true
		}
	}
	landmarks := f.finder.find(ring)
	if len(landmarks) != len(before.marks)-1 {
		return c, false
	}
	c = f.contour(ring, landmarks, f.align(before, ring, landmarks))
	return c, f.follows(before, &c)
}

// align returns the landmark to start from, so that all move least.
func (f *follower) align(before *contour, ring geometry.Ring, landmarks []int) (best int) {
	least := math.Inf(1)
	for first := range landmarks {
		moved := 0.0
		for i := 0; i < len(landmarks) && moved < least; i++ {
			step := f.point(ring[landmarks[(first+i)%len(landmarks)]]).Sub(before.points[before.marks[i]])
			moved += step.Dot(step)
		}
		if moved < least {
			best, least = first, moved-hair
		}
	}
	return best
}

func (f *follower) contour(ring geometry.Ring, landmarks []int, first int) contour {
	start, from := landmarks[first], len(f.marks)
	for i := range landmarks {
		f.marks = append(f.marks, (landmarks[(first+i)%len(landmarks)]-start+len(ring))%len(ring))
	}
	f.marks = append(f.marks, len(ring))
	return contour{f.unroll(ring, start), f.marks[from:], start}
}

func (f *follower) unroll(ring geometry.Ring, start int) []geometry.Point {
	from := len(f.points)
	f.points = slices.Grow(f.points, len(ring)+1)
	for _, v := range ring[start:] {
		f.points = append(f.points, f.point(v))
	}
	for _, v := range ring[:start+1] {
		f.points = append(f.points, f.point(v))
	}
	return f.points[from:]
}

// hair keeps round numbers and ties away from a comparison's threshold, so that
// processors that differ in a float's last bit agree.
const hair = 0.0101

// follows reports whether b is a, moved a little. Equal numbers of landmarks are
// no proof: two rings may have changed places, and would collapse on the way.
func (f *follower) follows(a, b *contour) bool {
	const probes = 3 // in each piece
	reach, shrinkage := float64(f.Grid)/3+hair, float64(f.Grid)/200+hair
	for piece := range len(a.marks) - 1 {
		was, is := a.points[a.marks[piece]:a.marks[piece+1]+1], b.points[b.marks[piece]:b.marks[piece+1]+1]
		for i := range probes {
			p, q := was[(len(was)-1)*i/probes], is[(len(is)-1)*i/probes]
			u, v := was[(len(was)-1)*(i+1)/probes].Sub(p), is[(len(is)-1)*(i+1)/probes].Sub(q)
			if moved := q.Sub(p); moved.Dot(moved) > reach*reach || u.Dot(v) < -hair {
				return false
			}
			// A chord that turns is shorter halfway, where its ring would seem to shrink.
			if (u.Len()+v.Len()-u.Add(v).Len())/2 > shrinkage {
				return false
			}
		}
	}
	return true
}

// endRun fits the open run, if there is one, and adds it to the track.
func (f *follower) endRun(to float64) {
	if len(f.times) == 0 {
		return
	}
	rings := len(f.contours) / len(f.times)
	splines := make([]spline, rings)
	for i := range splines {
		splines[i] = f.fitter.fit(f.contours[i:], rings, f.tolerance())
	}
	run := Run{From: f.from, To: to, Rings: make([]Ring, rings)}
	keyer := keyer{times: f.times, tolerance: f.tolerance() * skipTolerance}
	if !f.Apart {
		keyer.choose(splines)
	}
	for i := range splines {
		if f.Apart {
			keyer.choose(splines[i : i+1])
		}
		run.Rings[i] = Ring{Straight: splines[i].straight, Keys: keyer.keys(&splines[i], run.From, run.To)}
	}
	f.Runs = append(f.Runs, run)
	f.times, f.contours, f.points, f.marks = f.times[:0], f.contours[:0], f.points[:0], f.marks[:0]
}
