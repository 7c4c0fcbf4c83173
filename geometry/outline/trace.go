package outline

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

// Whatever its own units, a drawing is traced at one size.
const (
	span      = 100
	tolerance = span * 5e-5 // under 0.1 px on a canvas of 2048
	// seam is about how far shapes spread, so that those drawn edge to edge join.
	seam = span * 4e-4
	far  = span * 2e4 // no point may be further out
)

var (
	errPoints = fmt.Errorf("the drawing is over the limit of %d points: simplify its paths", MaxPoints)
	errRange  = errors.New("the drawing has a coordinate too far out of range")
)

// A layer is one fill or stroke, traced.
type layer struct {
	rings   []ring // no edges cross
	fill    geometry.Fill
	alpha   float64
	stroke  bool
	blurred bool
	spread  float64 // how far it grows in a silhouette
}

// A tracer turns figures into layers, within the limits.
type tracer struct {
	overlay
	page           box
	fromPage       geometry.Affine
	window         box // the page, traced
	shapes, points int // so far
}

func newTracer(p *picture) (*tracer, error) {
	whole, bounds := p.drawing.bounds(p.page, wholeHull), p.drawing.bounds(p.page, gridHull)
	if whole.Empty() {
		return nil, errBlank
	}
	if size := bounds.Size(); bounds.Empty() || !bounds.Grow(max(size.X, size.Y)).Holds(whole) {
		bounds = whole
	}
	scale := span / bounds.Span()
	t := &tracer{page: p.page, fromPage: translation(bounds.Middle().Mul(-1)).Then(scaling(scale, scale))}
	t.window = p.page.Transformed(t.fromPage).Intersect(box{}.Grow(field - 1))
	return t, nil
}

// layers returns what f paints, from bottom to top. Only what lies wholly outside
// the visible part of the page is left out.
func (t *tracer) layers(f *figure, visible box) (layers []layer, err error) {
	if f.path != nil {
		layers, err = t.pathLayers(f, visible)
	} else {
		layers, err = t.groupLayers(f, visible)
	}
	if err == nil && f.opacity > 0 {
		err = t.fadeAsOne(layers, f.opacity)
	}
	for i := range layers {
		l := &layers[i]
		if l.blurred = l.blurred || f.blurred; f.tint.A > 0 {
			l.fill = inColor(l.fill, f.tint)
		}
	}
	return slices.DeleteFunc(layers, func(l layer) bool { return len(l.rings) == 0 }), err
}

func (t *tracer) groupLayers(f *figure, visible box) (layers []layer, err error) {
	inner := visible
	if f.clip != nil {
		inner = f.clip.bounds(visible, wholeHull)
	}
	for _, part := range f.parts {
		more, err := t.layers(part, inner)
		if err != nil {
			return nil, err
		}
		layers = append(layers, more...)
	}
	if f.clip == nil || len(layers) == 0 {
		return layers, nil
	}
	shapes := t.shapes
	clip, err := t.layers(f.clip, visible)
	if t.shapes = shapes; err != nil {
		return nil, err
	}
	if f.mask != 0 {
		return layers, t.mask(layers, clip, f.mask)
	}
	var region []ring
	for _, l := range clip {
		region = append(region, l.rings...)
	}
	return layers, t.clip(layers, region)
}

func (t *tracer) pathLayers(f *figure, visible box) (layers []layer, err error) {
	// Each spreads by its own amount, so that the edges of neighbours do not coincide.
	t.shapes++
	_, share := math.Modf(float64(t.shapes) * math.Phi)
	if b := f.bounds(visible, wholeHull); b.Min.X > b.Max.X || b.Min.Y > b.Max.Y {
		return nil, nil
	} else if f.refusal != nil {
		return nil, f.refusal
	}
	m := f.toPage.Then(t.fromPage)
	local := tolerance / stretch(m)
	lines, err := flatten(f.path, local)
	if err != nil {
		return nil, err
	}
	var inside, stroke []ring
	for _, l := range lines {
		if inside = append(inside, l.points); f.fill != nil {
			t.points += len(l.points)
		}
	}
	if f.stroke == nil {
		lines = nil
	} else if lines, err = f.pen.dash(lines); err != nil {
		return nil, err
	}
	for i := 0; i < len(lines) && t.points <= MaxPoints; i++ {
		for _, r := range f.pen.stroke(lines[i], local) {
			stroke, t.points = append(stroke, r), t.points+len(r)
		}
	}
	if t.points > MaxPoints {
		return nil, errPoints
	}
	paint := func(b *brush, rings []ring, rule fillRule) {
		if b == nil || err != nil {
			return
		}
		l := layer{fill: b.fill, alpha: b.alpha, stroke: b == f.stroke, spread: seam * (0.5 + share)}
		if l.rings, err = t.admit(transformed(rings, m), rule); len(l.rings) == 0 {
			return
		}
		if b.gradient != nil {
			l.fill = b.gradient.on(geometry.RectOf(inside...), m, l.rings)
		}
		layers = append(layers, l)
	}
	paint(f.fill, inside, f.rule)
	paint(f.stroke, stroke, nonZero)
	if f.strokeFirst {
		slices.Reverse(layers)
	}
	return layers, err
}

// admit settles rings that may reach anywhere.
func (t *tracer) admit(rings []ring, rule fillRule) ([]ring, error) {
	switch bounds := geometry.RectOf(rings...); {
	case len(rings) == 0:
		return nil, nil
	case !(box{}).Grow(far).Holds(bounds): // also when there is a NaN
		return nil, errRange
	case !(box{}).Grow(field).Holds(bounds):
		for i := range rings {
			rings[i] = confine(rings[i])
		}
	}
	return t.settle(rings, rule)
}

// confine cuts off what a ring has outside the overlay's field, a side at a time.
func confine(r ring) ring {
	for _, outwards := range [...]point{xy(1, 0), xy(0, 1), xy(-1, 0), xy(0, -1)} {
		var kept ring
		for from, to := range geometry.Edges(r) {
			a, b := from.Dot(outwards)-field, to.Dot(outwards)-field
			if a <= 0 {
				kept = append(kept, from)
			}
			if (a <= 0) != (b <= 0) {
				kept = append(kept, from.Lerp(to, a/(a-b)))
			}
		}
		r = kept
	}
	return r
}

// silhouette returns the rings round all that the layers paint on the page. If
// there are several shapes, they spread to close the seams between them.
func (t *tracer) silhouette(layers []layer, spread bool) (rings []ring, err error) {
	for _, l := range layers {
		if spread {
			l.rings = l.grown()
		}
		rings = append(rings, l.rings...)
	}
	if window := t.window.Grow(2 * seam); !window.Holds(geometry.RectOf(rings...)) {
		rings, err = t.intersect(rings, []ring{window.Corners()})
	} else {
		rings, err = t.settle(rings, nonZero)
	}
	if rings = withoutSpecks(rings); err == nil && len(rings) == 0 {
		err = errBlank
	}
	return rings, err
}

// grown returns l's rings, spread. They may cross themselves.
func (l *layer) grown() []ring {
	rings := make([]ring, len(l.rings))
	for i, r := range l.rings {
		rings[i] = pen{radius: l.spread, miterLimit: 4}.offset(r, false, tolerance)
	}
	return rings
}

// withoutSpecks drops specks and pinholes, which cannot be seen and would cost every frame.
func withoutSpecks(rings []ring) []ring {
	return slices.DeleteFunc(rings, func(r ring) bool { return math.Abs(area(r)) < span*span*1e-5 })
}
