package outline

import (
	"math"

	"github.com/tdewolff/canvas"

	"github.com/buddy-avatar/buddy/geometry"
)

// A line is a subpath of straight segments.
type line struct {
	points []point
	closed bool
}

// flatten returns a path's subpaths. Canvas's own flattening takes quadratic
// time and cannot be told when to stop.
func flatten(path *canvas.Path, tolerance float64) ([]line, error) {
	var lines []line
	count := 0
	for s := path.Scanner(); s.Scan(); {
		if s.Cmd() == canvas.MoveToCmd {
			lines = append(lines, line{})
		}
		l := &lines[len(lines)-1]
		before, from, to := len(l.points), point(s.Start()), point(s.End())
		switch s.Cmd() {
		case canvas.QuadToCmd:
			control := point(s.CP1())
			l.points = appendCubic(l.points, from, from.Lerp(control, 2.0/3), to.Lerp(control, 2.0/3), to, tolerance)
		case canvas.CubeToCmd:
			l.points = appendCubic(l.points, from, point(s.CP1()), point(s.CP2()), to, tolerance)
		case canvas.ArcToCmd:
			l.points = appendArc(l.points, s, tolerance)
		case canvas.CloseCmd:
			l.closed = true
		}
		l.points = append(l.points, to)
		if count += len(l.points) - before; count > MaxPoints {
			return nil, errPoints
		}
	}
	return lines, nil
}

// steps returns how many even steps keep a curve within the tolerance, given a
// bound on its second derivative.
func steps(bend, tolerance float64) int {
	if n := math.Sqrt(bend / (8 * tolerance)); n < MaxPoints {
		return geometry.Round(n + 0.5)
	}
	return MaxPoints + 1
}

// appendCubic appends the points between a Bézier curve's ends.
func appendCubic(dst []point, a, b, c, d point, tolerance float64) []point {
	n := steps(6*max(a.Add(c).Sub(b.Mul(2)).Len(), b.Add(d).Sub(c.Mul(2)).Len()), tolerance)
	for i := 1; i < n; i++ {
		t := float64(i) / float64(n)
		ab, bc, cd := a.Lerp(b, t), b.Lerp(c, t), c.Lerp(d, t)
		dst = append(dst, ab.Lerp(bc, t).Lerp(bc.Lerp(cd, t), t))
	}
	return dst
}

// appendArc appends the points between the ends of the scanner's arc.
func appendArc(dst []point, s *canvas.PathScanner, tolerance float64) []point {
	rx, ry, degrees, large, clockwise := s.Arc()
	from, axis := point(s.Start()), geometry.Polar(degrees*math.Pi/180)
	// Where the ellipse is the unit circle, the chord alone gives the sweep.
	chord := scaling(1/rx, 1/ry).Apply(point(s.End()).Sub(from).Rotate(xy(axis.X, -axis.Y)))
	sweep := math.Pi
	if sine := chord.Len() / 2; sine < 1-1e-9 { // any nearer, and Asin magnifies rounding errors
		sweep = 2 * math.Asin(sine)
	}
	if large {
		sweep = 2*math.Pi - sweep
	}
	if !clockwise {
		sweep = -sweep
	}
	start := math.Atan2(chord.Y, chord.X) - sweep/2 - math.Copysign(math.Pi/2, sweep)
	n := steps(max(rx, ry)*sweep*sweep, tolerance)
	for i := 1; i < n; i++ {
		p := geometry.Polar(start + sweep*float64(i)/float64(n)).Sub(geometry.Polar(start))
		dst = append(dst, from.Add(xy(p.X*rx, p.Y*ry).Rotate(axis)))
	}
	return dst
}
