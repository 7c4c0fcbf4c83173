package track

import (
	"math"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

// A spline is a ring through all the frames of a run, as the same segments.
type spline struct {
	frames   int
	curves   []bezier // each segment in every frame, segment after segment
	straight []bool   // for each segment
}

func (s *spline) curve(segment, frame int) *bezier { return &s.curves[segment*s.frames+frame] }

// A fitter replaces the many edges of a ring with a few lines and cubic Béziers.
// It keeps its memory from one ring to the next.
type fitter struct {
	tolerance float64 // how far they may stray
	contours  []*contour
	spline    spline

	lengths []float64        // of the edges of the stretch being fitted
	points  []geometry.Point // along it
	times   []float64        // where the curve is taken to pass each
}

// fit returns the spline through every stride-th contour.
func (f *fitter) fit(contours []contour, stride int, tolerance float64) spline {
	f.tolerance, f.contours = tolerance, f.contours[:0]
	for i := 0; i < len(contours); i += stride {
		f.contours = append(f.contours, &contours[i])
	}
	f.spline = spline{frames: len(f.contours), curves: f.spline.curves[:0]}
	for from, end := place(0), place(len(contours[0].marks)-1)*piece; from < end; {
		from = f.addSegment(from, end)
	}
	return spline{f.spline.frames, slices.Clone(f.spline.curves), f.spline.straight}
}

// A place is the same spot on a ring in every frame: a landmark's number, and a
// fraction of the way to the next. Polygons have more vertices where they bend
// more, so the way is measured in vertices.
type place int64

const piece place = 1 << 24 // from one landmark to the next

func (c *contour) vertex(p place) int {
	first := c.marks[p/piece]
	if p%piece == 0 {
		return first
	}
	return first + int((place(c.marks[p/piece+1]-first)*(p%piece)+piece/2)/piece)
}

// addSegment adds a long segment that will do in every frame, and returns its end.
func (f *fitter) addSegment(from, end place) (to place) {
	start := len(f.spline.curves)
	straight := false
	try := func(next place) bool {
		kept := len(f.spline.curves)
		isLine, fits := f.appendCurves(from, next)
		if !fits {
			f.spline.curves = f.spline.curves[:kept]
			return false
		}
		f.spline.curves = append(f.spline.curves[:start], f.spline.curves[kept:]...)
		to, straight = next, isLine
		return true
	}
	if landmark := from - from%piece + piece; try(landmark) {
		// Small details between landmarks may need no segment of their own.
		for fits := true; fits && to < end; {
			fits = try(to + piece)
		}
	} else {
		// The search ends, since one edge always fits.
		step := (landmark - from + 1) / 2
		for !try(from + step) {
			step = (step + 1) / 2
		}
		try(to + step/2)
	}
	f.spline.straight = append(f.spline.straight, straight)
	return to
}

// appendCurves appends the curve between two places in each frame, as long as they fit.
func (f *fitter) appendCurves(from, to place) (straight, fits bool) {
	straight = true
	var before []geometry.Point
	for _, contour := range f.contours {
		stretch := contour.points[contour.vertex(from) : contour.vertex(to)+1]
		var c bezier
		fits := true
		switch {
		case slices.Equal(stretch, before):
			c = f.spline.curves[len(f.spline.curves)-1]
		case f.isStraight(stretch):
			c = line(stretch[0], stretch[len(stretch)-1])
		default:
			c, fits = f.curve(stretch)
			straight = false
		}
		if !fits {
			return false, false
		}
		f.spline.curves, before = append(f.spline.curves, c), stretch
	}
	return straight, true
}

// isStraight reports whether a line will do. It is held to less than the
// tolerance, because the eye is quick to see facets.
func (f *fitter) isStraight(stretch []geometry.Point) bool {
	from, to := stretch[0], stretch[len(stretch)-1]
	near := func(p geometry.Point) bool { return p.DistanceToSegment(from, to) <= f.tolerance/3 }
	return len(stretch) <= 2 || near(stretch[len(stretch)/2]) && !slices.ContainsFunc(stretch, func(p geometry.Point) bool { return !near(p) })
}

// curve returns the Bézier between the ends of a stretch that is nearest to it, and
// whether that is near enough. It improves the control points and the times in turn.
func (f *fitter) curve(stretch []geometry.Point) (c bezier, fits bool) {
	const rounds = 5
	f.trace(stretch)
	c = line(stretch[0], stretch[len(stretch)-1])
	for left := rounds; left > 0; left-- {
		c.fit(f.points, f.times)
		worst := math.Sqrt(c.approach(f.points, f.times))
		// Rounds gain little each, so a far miss is given up early.
		if fits = worst <= f.tolerance; fits || worst > f.tolerance*float64(left) {
			break
		}
	}
	return c, fits
}

// trace sets points along a stretch, and their times by distance. Long edges get
// some between their vertices, where a curve would otherwise be free to bulge.
func (f *fitter) trace(stretch []geometry.Point) {
	const leastPoints = 5.7 // not whole, so that equal edges are not at the threshold of another
	f.lengths = f.lengths[:0]
	length := 0.0
	for i, to := range stretch[1:] {
		f.lengths = append(f.lengths, to.Sub(stretch[i]).Len())
		length += f.lengths[i]
	}
	f.points, f.times = f.points[:0], f.times[:0]
	time, perLength := 0.0, 1/length
	for i, to := range stretch[1:] {
		share := f.lengths[i] * perLength
		for k, parts := 1, 1+int(share*leastPoints); k < parts; k++ {
			along := float64(k) / float64(parts)
			f.points, f.times = append(f.points, stretch[i].Lerp(to, along)), append(f.times, time+share*along)
		}
		time += share
		f.points, f.times = append(f.points, to), append(f.times, time)
	}
	f.points, f.times = f.points[:len(f.points)-1], f.times[:len(f.times)-1] // the curve is sure to pass its end
}
