package geometry

import (
	"math"
	"slices"
	"testing"
)

// farthest returns how far the points of one ring get from the edges of another.
func farthest(points, ring []Point) (worst float64) {
	for _, p := range points {
		nearest := math.Inf(1)
		for i, from := range ring {
			nearest = min(nearest, p.DistanceToSegment(from, ring[(i+1)%len(ring)]))
		}
		worst = max(worst, nearest)
	}
	return worst
}

func TestCurvesAreFlattenedToTheTolerance(t *testing.T) {
	hooked := Eye{Length: 0.38, Width: 0.129, Cap: 0.202, Bend: 0.05, Hook: 0.068, Taper: -0.09, Skew: 0.02}
	for _, side := range []int{8, 24, 512} {
		tolerance := Tolerance(side)
		for name, flatten := range map[string]func(tolerance float64) []Point{
			"circle": func(tolerance float64) []Point { return AppendCircle(nil, Point{}, 0.3, tolerance) },
			"blob":   func(tolerance float64) []Point { return Blob().Outline(tolerance)[0] },
			"eye":    func(tolerance float64) []Point { return hooked.appendOutline(nil, tolerance/eyeDetail) },
		} {
			if stray := farthest(flatten(tolerance/50), flatten(tolerance)) / tolerance; stray > 1.05 || stray < 0.3 {
				t.Errorf("%s at %d px strays by %.2f of the tolerance", name, side, stray)
			}
		}
	}
}

func TestAnEyeTurnedHalfRoundLooksTheSame(t *testing.T) {
	from := Capsule(Point{}, 0.1, 0.2, 0.1)
	to := Eye{Angle: 3, Length: 0.3, Width: 0.1, Cap: 0.12, Bend: 0.04, Hook: 0.03, Taper: 0.09, Skew: 0.02}
	outline := func(e Eye) []Point {
		points := e.appendOutline(nil, 1e-5)
		for i, p := range points {
			points[i] = p.Rotate(Polar(e.Angle))
		}
		return points
	}
	end := from.Lerp(to, 1)
	if turned := math.Abs(end.Angle - from.Angle); turned > math.Pi/2 {
		t.Errorf("the eye turned by %.2f rad", turned)
	}
	if d := farthest(outline(end), outline(to)); d > 1e-4 {
		t.Errorf("it ends %v away from its destination", d)
	}
}

func TestRibbonRunsOverlapAndSkipWhatIsCovered(t *testing.T) {
	r := Ribbon{Width: 0.2}
	for k := range 10 {
		r.Nodes = append(r.Nodes, Node{Point{X: float64(k)}, k >= 8})
	}
	runs := func(front bool, cover Disc) (all [][2]int) {
		for first, last := range r.Runs(front, cover) {
			all = append(all, [2]int{first, last})
		}
		return all
	}
	for _, c := range []struct{ got, want [][2]int }{
		{runs(true, Disc{}), [][2]int{{7, 9}}},
		{runs(false, Disc{}), [][2]int{{0, 8}}},
		{runs(false, Disc{Point{X: 4}, 2.05}), [][2]int{{0, 3}, {5, 8}}},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("got runs %v, want %v", c.got, c.want)
		}
	}
}

func TestNewBodyRefusesWhatCannotWearAFace(t *testing.T) {
	disc := func(radius float64) []Point { return AppendCircle(nil, Point{}, radius, 1e-3) }
	backwards := disc(0.5)
	slices.Reverse(backwards)
	for name, rings := range map[string][][]Point{
		"empty":          nil,
		"too large":      {disc(1.4)},
		"anticlockwise":  {backwards},
		"face in a hole": {disc(1), backwards},
		"not a number":   {append(disc(1), Point{X: math.NaN()})},
	} {
		if _, err := NewBody(rings, Face{}); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
