package outline

import (
	"math"

	"github.com/buddy-avatar/buddy/geometry"
)

// A path is the geometry of a shape, in the shape's own coordinates.
type path struct {
	subpaths []subpath
	at       point // the current point, while it is being built
}

type subpath struct {
	start    point
	segments []segment
	closed   bool
}

// A segment is a line, unless it has control points or an arc.
type segment struct {
	to       point
	controls []point // one or two, of a Bézier curve
	arc      *arc
}

func (s *segment) straight() bool { return s.controls == nil && s.arc == nil }

// An arc is part of an ellipse. Its angles are those on the unit circle that the
// ellipse is stretched from.
type arc struct {
	radii, axis  point
	start, sweep float64
}

// offset returns the way from the ellipse's centre to a share t of the arc.
func (a *arc) offset(t float64) point {
	p := geometry.Polar(a.start + a.sweep*t)
	return xy(p.X*a.radii.X, p.Y*a.radii.Y).Rotate(a.axis)
}

// epsilon is the length, or the sine of an angle, that counts as none.
const epsilon = 1e-10

func same(a, b point) bool { return math.Abs(a.X-b.X) <= epsilon && math.Abs(a.Y-b.Y) <= epsilon }

// aligned reports whether two displacements point the same way.
func aligned(a, b point) bool { return math.Abs(a.Cross(b)) <= epsilon*a.Dot(b) }

func (p *path) moveTo(to point) {
	if n := len(p.subpaths); n > 0 && len(p.subpaths[n-1].segments) == 0 {
		p.subpaths = p.subpaths[:n-1]
	}
	p.subpaths, p.at = append(p.subpaths, subpath{start: to}), to
}

// open returns the subpath that the next segment goes in.
func (p *path) open() *subpath {
	if n := len(p.subpaths); n == 0 || p.subpaths[n-1].closed {
		p.moveTo(p.at)
	}
	return &p.subpaths[len(p.subpaths)-1]
}

func (p *path) add(s segment) {
	sub := p.open()
	sub.segments, p.at = append(sub.segments, s), s.to
}

// lineTo lengthens the last line if it can. A line of no length is kept only by
// itself, where a stroke's caps make it a dot.
func (p *path) lineTo(to point) {
	sub := p.open()
	n := len(sub.segments)
	if n == 0 {
		p.add(segment{to: to})
		return
	}
	from := sub.start
	if n > 1 {
		from = sub.segments[n-2].to
	}
	switch last := &sub.segments[n-1]; {
	case same(p.at, to):
	case last.straight() && aligned(p.at.Sub(from), to.Sub(p.at)):
		last.to, p.at = to, to
	default:
		p.add(segment{to: to})
	}
}

func (p *path) curveTo(to point, controls ...point) {
	chord := to.Sub(p.at)
	for _, c := range controls {
		if !same(c, p.at) && !same(c, to) && (same(p.at, to) || !aligned(chord, c.Sub(p.at)) || !aligned(chord, to.Sub(c))) {
			p.add(segment{to: to, controls: controls})
			return
		}
	}
	p.lineTo(to)
}

// arcTo takes an arc as SVG writes it.
func (p *path) arcTo(to, radii point, degrees float64, large, clockwise bool) {
	a := &arc{radii: xy(math.Abs(radii.X), math.Abs(radii.Y)), axis: geometry.Polar(degrees * math.Pi / 180), sweep: math.Pi}
	if same(p.at, to) || min(a.radii.X, a.radii.Y) <= epsilon {
		p.lineTo(to)
		return
	}
	// Where the ellipse is the unit circle, the chord alone gives the sweep.
	chord := scaling(1/a.radii.X, 1/a.radii.Y).Apply(to.Sub(p.at).Rotate(xy(a.axis.X, -a.axis.Y)))
	if sine := chord.Len() / 2; sine > 1 {
		a.radii = a.radii.Mul(sine)
	} else if sine < 1-1e-9 { // any nearer, and Asin magnifies rounding errors
		a.sweep = 2 * math.Asin(sine)
	}
	if large {
		a.sweep = 2*math.Pi - a.sweep
	}
	if !clockwise {
		a.sweep = -a.sweep
	}
	a.start = math.Atan2(chord.Y, chord.X) - a.sweep/2 - math.Copysign(math.Pi/2, a.sweep)
	p.add(segment{to: to, arc: a})
}

func (p *path) close() {
	if n := len(p.subpaths); n > 0 && !p.subpaths[n-1].closed {
		sub := &p.subpaths[n-1]
		p.lineTo(sub.start)
		sub.closed, p.at = true, sub.start
	}
}

func (p *path) empty() bool { return len(p.subpaths) == 0 || len(p.subpaths[0].segments) == 0 }

// A hull says which box round a path is wanted.
type hull bool

const (
	// wholeHull holds all of the path.
	wholeHull hull = false
	// gridHull sets the grid that a drawing is traced on. It may miss the right
	// and bottom ends of a cubic curve, but changing it would move pixels.
	gridHull hull = true
)

func (p *path) bounds(kind hull) box {
	b := geometry.RectOf()
	for _, sub := range p.subpaths {
		from := sub.start
		b = b.Including(from)
		for _, s := range sub.segments {
			switch {
			case s.arc != nil:
				centre, r := from.Sub(s.arc.offset(0)), max(s.arc.radii.X, s.arc.radii.Y)
				b = b.Including(centre.Sub(xy(r, r)), centre.Add(xy(r, r)))
			case len(s.controls) == 2 && kind == gridHull:
				b = b.Including(s.controls[0], geometry.RectOf(ring{s.controls[1], s.to}).Min)
			default:
				b = b.Including(s.to)
				for _, c := range s.controls {
					b = b.Including(c)
				}
			}
			from = s.to
		}
	}
	return b
}

// polygon returns the corners of a path that is one line of a few straight
// segments, and otherwise nil.
func (p *path) polygon() (corners ring) {
	if len(p.subpaths) != 1 || len(p.subpaths[0].segments) > 5 {
		return nil
	}
	corners = ring{p.subpaths[0].start}
	for _, s := range p.subpaths[0].segments {
		if !s.straight() {
			return nil
		}
		corners = append(corners, s.to)
	}
	return corners
}
