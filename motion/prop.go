package motion

import (
	"image/color"
	"math"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

const (
	defaultPropWidth = 0.12
	defaultTravel    = 0.2
	// boldUpTo is the width of a line that is kept at a pixel on small avatars.
	// Other widths grow in proportion.
	boldUpTo = 0.11
)

// A placedProp is one copy of a prop at one instant.
type placedProp struct {
	*Prop
	place             geometry.Affine // from its own units to the canvas
	width, sweep, gap float64
	alpha             float64
	color             color.NRGBA
	slot              int
}

// copies returns how many of p there are.
func (p *Prop) copies() int {
	if p.Count == 0 && p.Anchor == OnEyes {
		return 2
	}
	return max(p.Count, 1)
}

func (p *Prop) onFace() bool {
	return p.Anchor == OnLeftEye || p.Anchor == OnRightEye || p.Anchor == OnEyes
}

func (p *Prop) isOval() bool { return p.Kind == Dot || findGlyph(p.Kind).oval }

func (p *Prop) defaultRadius() float64 {
	switch p.Kind {
	case Ring, Ripple:
		return 1.25
	case Outline, Path:
		return 1
	}
	return 0.2
}

// hiddenAt reports whether nothing shows of p at an end of its period.
func (p *Prop) hiddenAt(c clock) bool {
	const none = 1e-6
	lines := p.Kind != Dot && !p.Filled && len(findGlyph(p.Kind).fills) == 0
	return p.Kind == Ripple || c.read(p.Opacity, 1) < none || c.read(p.Scale, 1) < none ||
		lines && c.read(p.Sweep, 1) < none || p.Kind != Line && c.read(p.Radius, 1) < none
}

// showProps adds every copy of some props to a pose that has its figure already.
// They take slots from the given one on.
func (a *Avatar) showProps(p *Pose, props []Prop, loop clock, slot int) {
	for i := range props {
		prop := &props[i]
		for n := range prop.copies() {
			c := loop.repeated(prop.Repeat, float64(n)*prop.Stagger.Seconds())
			c.copy = n
			if placed := a.placeProp(prop, c, &p.Figure); placed.alpha >= faintest {
				placed.slot = slot
				p.props = append(p.props, placed)
			}
			slot++
		}
	}
}

func (a *Avatar) placeProp(prop *Prop, c clock, f *Figure) placedProp {
	unit := func(track Track) float64 { return geometry.Clamp(c.read(track, 1), 0, 1) }
	length := func(track Track, fallback float64) float64 { return geometry.Clamp(c.read(track, fallback), 0, 10) }
	scale, radius := length(prop.Scale, 1), length(prop.Radius, prop.defaultRadius())
	if scale == 0 || prop.onFace() && a.skin.Face.Hidden {
		return placedProp{}
	}
	placed := placedProp{Prop: prop, sweep: unit(prop.Sweep), alpha: unit(prop.Opacity)}
	if len(prop.Color) > 0 {
		placed.color = prop.Color[c.copy%len(prop.Color)]
	}

	roll, weight := c.read(prop.Roll, 0)*degree, scale
	if prop.Kind == Ripple {
		k := c.t / c.period
		radius = max(radius+c.read(prop.Travel, defaultTravel)*k, 0)
		weight *= geometry.Smooth(k/0.25) * geometry.Smooth((1-k)/0.45)
	}
	step := geometry.Polar((c.read(prop.Bearing, 0) - 90) * degree).Mul(c.read(prop.Distance, 0))
	at := geometry.Point{X: c.read(prop.X, 0), Y: c.read(prop.Y, 0)}.Add(step)
	anchor := a.anchor(prop.Anchor, c.copy, f)
	placed.place = geometry.Place(geometry.Point{X: 1, Y: length(prop.Aspect, 1)}.Mul(radius*scale), roll, at).Then(anchor)

	weight *= math.Sqrt(math.Abs(anchor.X.Cross(anchor.Y))) * max(a.pixel()/boldUpTo, 1)
	placed.width, placed.gap = weight*length(prop.Width, defaultPropWidth), weight*length(prop.Gap, 0)
	// What shrinks to nothing takes its lines and its gap with it, but a line leaves a dot.
	x, y := placed.place.X, placed.place.Y
	reach := max(x.Len(), y.Len(), 1e-9)
	if prop.Kind != Line {
		placed.width, placed.gap = min(placed.width, 4*reach), min(placed.gap, 4*reach)
	}
	if placed.gap > 0 && prop.isOval() { // so does an oval that flattens
		placed.gap = min(placed.gap, 2*math.Abs(x.Cross(y))/reach)
	}
	return placed
}

// anchor returns the transform from where a copy of a prop is anchored to the canvas.
func (a *Avatar) anchor(anchor Anchor, n int, f *Figure) geometry.Affine {
	size, side := geometry.Point{X: 1, Y: 1}, 0
	switch anchor {
	case OnBody:
		return a.placement(f, f.Narrowing)
	case OnLeftEye:
	case OnRightEye:
		side = 1
	case OnEyes:
		side = n % 2
		size.X -= 2 * float64(side)
	default:
		return geometry.Place(size, 0, geometry.Point{})
	}
	// It thins away with an eye that turns round the rim.
	size.X *= f.facing[side]
	face := geometry.Place(size.Mul(a.options.Body.Face().EyeSize), 0, f.Eyes[side].Centre)
	return face.Then(a.placement(f, 1))
}

// withPathsWound returns props whose filled paths run as a polygon's rings must:
// clockwise, and holes the other way.
func withPathsWound(props []Prop) []Prop {
	if !slices.ContainsFunc(props, func(p Prop) bool { return p.Filled }) {
		return props
	}
	props = slices.Clone(props)
	for i := range props {
		if !props[i].Filled {
			continue
		}
		rings := props[i].Path
		props[i].Path = make([][]geometry.Point, len(rings))
		for r, ring := range rings {
			area := 0.0
			for from, to := range geometry.Edges(ring) {
				area += from.Cross(to)
			}
			props[i].Path[r] = slices.Clone(ring)
			if hole := ring[0].Inside(rings[:r]...) != ring[0].Inside(rings[r+1:]...); hole != (area < 0) {
				slices.Reverse(props[i].Path[r])
			}
		}
	}
	return props
}
