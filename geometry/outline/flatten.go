package outline

import (
	"math"

	"github.com/buddy-avatar/buddy/geometry"
)

// A line is a subpath of straight segments.
type line struct {
	points []point
	closed bool
}

// flatten returns a path's subpaths, with curves followed to within the tolerance.
func flatten(p *path, tolerance float64) ([]line, error) {
	lines := make([]line, 0, len(p.subpaths))
	count := 0
	for _, sub := range p.subpaths {
		points := []point{sub.start}
		for _, s := range sub.segments {
			switch from := points[len(points)-1]; {
			case s.arc != nil:
				points = appendArc(points, from, s.arc, tolerance)
			case len(s.controls) == 1:
				points = appendCubic(points, from, from.Lerp(s.controls[0], 2.0/3), s.to.Lerp(s.controls[0], 2.0/3), s.to, tolerance)
			case len(s.controls) == 2:
				points = appendCubic(points, from, s.controls[0], s.controls[1], s.to, tolerance)
			}
			if points = append(points, s.to); count+len(points) > MaxPoints {
				return nil, errPoints
			}
		}
		if len(points) > 1 {
			lines, count = append(lines, line{points, sub.closed}), count+len(points)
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

// appendArc appends the points between an arc's ends.
func appendArc(dst []point, from point, a *arc, tolerance float64) []point {
	n, start := steps(max(a.radii.X, a.radii.Y)*a.sweep*a.sweep, tolerance), a.offset(0)
	for i := 1; i < n; i++ {
		dst = append(dst, from.Add(a.offset(float64(i)/float64(n)).Sub(start)))
	}
	return dst
}
