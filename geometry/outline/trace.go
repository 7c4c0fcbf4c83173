package outline

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tdewolff/canvas"

	"github.com/buddy-avatar/buddy/geometry"
)

// Whatever its own units, a drawing is traced at one size.
const (
	span      = 100
	tolerance = span * 5e-5 // under 0.1 px on a canvas of 2048
	// seam is about how far shapes spread, so that those drawn edge to edge join.
	seam = span * 4e-4
	// grid is the steps to a unit that points are snapped to. It hides the last
	// bits, in which processors differ, and makes cross products exact.
	grid = 1 << 12
	far  = span * 1e4 // no point may be further out
)

var (
	errPoints    = fmt.Errorf("the drawing is over the limit of %d points: simplify its paths", MaxPoints)
	errCrossings = fmt.Errorf("the drawing is over the limit of %d crossings: simplify or unite its paths", MaxCrossings)
	errRange     = errors.New("the drawing has a coordinate too far out of range")
)

// A tracer turns figures into rings, within the limits.
type tracer struct {
	fromPage                  geometry.Affine
	shapes, points, crossings int // so far
}

// trace returns the silhouette of what is on the page, with no edges crossing.
func trace(drawing *figure, page box) ([]ring, error) {
	bounds := drawing.bounds(page)
	if bounds.empty() {
		return nil, errBlank
	}
	scale := span / max(bounds.size().X, bounds.size().Y)
	t := &tracer{fromPage: translation(bounds.middle().Mul(-1)).Then(scaling(scale, scale))}
	rings, err := t.cover(drawing, drawing.path == nil)
	if err != nil {
		return nil, err
	}
	window := boxOf(t.fromPage.Apply(page.min), t.fromPage.Apply(page.max)).grow(2 * seam).intersect(box{}.grow(far))
	if window.holds(boxOf(slices.Concat(rings...)...)) {
		rings, err = t.settle(rings, nonZero)
	} else {
		rings, err = t.intersect(rings, []ring{window.corners()})
	}
	// Specks and pinholes cannot be seen and would cost every frame.
	rings = slices.DeleteFunc(rings, func(r ring) bool { return math.Abs(area(r)) < span*span*1e-5 })
	if err == nil && len(rings) == 0 {
		err = errBlank
	}
	return rings, err
}

// cover returns rings that wind clockwise round what f paints, once or more.
func (t *tracer) cover(f *figure, spread bool) (rings []ring, err error) {
	if f.path != nil {
		if rings, err = t.coverPath(f); spread {
			// Each spreads by its own amount: canvas fails where many edges coincide.
			t.shapes++
			_, share := math.Modf(float64(t.shapes) * math.Phi)
			for i, r := range rings {
				rings[i] = pen{radius: seam * (0.5 + share), miterLimit: 4}.offset(r, false, tolerance)
			}
		}
		return rings, err
	}
	for _, part := range f.parts {
		more, err := t.cover(part, spread)
		if err != nil {
			return nil, err
		}
		rings = append(rings, more...)
	}
	if f.clip == nil {
		return rings, nil
	}
	clip, err := t.cover(f.clip, false)
	if err != nil {
		return nil, err
	}
	return t.intersect(rings, clip)
}

func (t *tracer) coverPath(f *figure) ([]ring, error) {
	m := f.toPage.Then(t.fromPage)
	local := tolerance / stretch(m)
	lines, err := flatten(f.path, local)
	if err != nil {
		return nil, err
	}
	var fill, stroke []ring
	for _, l := range lines {
		var rings []ring
		if f.pen.radius > 0 {
			rings = f.pen.stroke(l, local)
			stroke = append(stroke, rings...)
		}
		if f.filled {
			fill, rings = append(fill, l.points), append(rings, l.points)
		}
		for _, r := range rings {
			if t.points += len(r); t.points > MaxPoints {
				return nil, errPoints
			}
		}
	}
	if fill, err = t.settle(transformed(fill, m), f.rule); err != nil {
		return nil, err
	}
	stroke, err = t.settle(transformed(stroke, m), nonZero)
	return append(fill, stroke...), err
}

// settle returns the rings round what the given ones fill, with none crossing.
func (t *tracer) settle(rings []ring, rule canvas.FillRule) ([]ring, error) {
	if err := t.admit(rings); err != nil {
		return nil, err
	}
	return fromCanvas(toCanvas(rings).Settle(rule)), nil
}

func (t *tracer) intersect(a, b []ring) ([]ring, error) {
	if err := t.admit(slices.Concat(a, b)); err != nil {
		return nil, err
	}
	return fromCanvas(toCanvas(a).And(toCanvas(b))), nil
}

// admit snaps the rings to the grid and counts their crossings, which decide how
// long canvas will take over them.
func (t *tracer) admit(rings []ring) error {
	type edge struct {
		from, to point
		box
	}
	for _, r := range rings {
		for i, p := range r {
			if !(p.Len() < 2*far) { // also when it is NaN
				return errRange
			}
			r[i] = xy(float64(geometry.Round(p.X*grid))/grid, float64(geometry.Round(p.Y*grid))/grid)
		}
	}
	var all []edge
	for from, to := range geometry.Edges(rings...) {
		all = append(all, edge{from, to, boxOf(from, to)})
	}
	slices.SortFunc(all, func(a, b edge) int { return cmp.Compare(a.min.X, b.min.X) })
	straddles := func(e, f *edge) bool {
		along := e.to.Sub(e.from)
		return along.Cross(f.from.Sub(e.from))*along.Cross(f.to.Sub(e.from)) <= 0
	}
	for i := range all {
		e := &all[i]
		for k := i + 1; k < len(all) && all[k].min.X <= e.max.X; k++ {
			f := &all[k]
			if f.min.Y <= e.max.Y && e.min.Y <= f.max.Y && e.to != f.from && e.from != f.to && straddles(e, f) && straddles(f, e) {
				t.crossings++
			}
		}
		if t.crossings > MaxCrossings {
			return errCrossings
		}
	}
	return nil
}

// slant shears rings on their way through canvas, which mistakes upright edges
// and points above one another. As a short binary fraction it does so exactly.
const slant = 12345.0 / (1 << 16)

func toCanvas(rings []ring) canvas.Paths {
	var paths canvas.Paths
	for _, r := range transformed(rings, geometry.Affine{X: xy(1, 0), Y: xy(slant, 1)}) {
		path := polyline(r...)
		if path.Close(); !path.Empty() {
			paths = append(paths, path)
		}
	}
	return paths
}

func fromCanvas(paths []*canvas.Path) (rings []ring) {
	for _, path := range paths {
		for _, subpath := range path.Split() {
			var r ring
			for _, p := range subpath.Coords() {
				r = append(r, xy(p.X-slant*p.Y, p.Y))
			}
			if len(r) > 3 {
				rings = append(rings, r[:len(r)-1]) // the last repeats the first
			}
		}
	}
	orient(rings)
	return rings
}

// orient winds rings that do not cross by how many others lie round them. Canvas
// often winds a hole as a solid, or a solid as a hole.
func orient(rings []ring) {
	boxes := make([]box, len(rings))
	for i, r := range rings {
		boxes[i] = boxOf(r...)
	}
	for i, r := range rings {
		// Rings touch only at points, which an irrational share of an edge misses.
		var probe point
		longest := 0.0
		for from, to := range geometry.Edges(r) {
			if length := to.Sub(from).Len(); length > longest {
				longest, probe = length, from.Lerp(to, 1/math.Phi)
			}
		}
		hole := false
		for k, other := range rings {
			if k != i && boxes[k].holds(boxes[i]) && probe.Inside(other) {
				hole = !hole
			}
		}
		if hole != (area(r) < 0) {
			slices.Reverse(r)
		}
	}
}
