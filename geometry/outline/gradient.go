package outline

import (
	"image/color"
	"maps"
	"math"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

// A gradient is a <linearGradient> or <radialGradient>, with all that it inherits.
type gradient struct {
	geometry.Fill
	boxed  bool   // Space is in shares of the shape's box
	spread string // as SVG names it
}

// maxStops is how many a gradient may have, with its repeats.
const maxStops = 1024

// gradient returns nil for one with no stops, which paints nothing.
func (d *document) gradient(e *element, viewport point) (*gradient, error) {
	merged := &element{name: e.name, line: e.line, attrs: map[string]string{}}
	var stops []*element
	for link, depth := e, 0; link != nil && depth < MaxDepth; depth++ {
		inherited := maps.Clone(link.attrs)
		maps.Copy(inherited, merged.attrs)
		if merged.attrs = inherited; len(stops) == 0 {
			stops = slices.DeleteFunc(slices.Clone(link.children), func(e *element) bool { return e.name != "stop" })
		}
		link, _ = d.find(link.attrs["href"])
	}
	if len(stops) > maxStops {
		return nil, e.errorf("over the limit of %d stops", maxStops)
	}
	g := &gradient{boxed: merged.attrs["gradientUnits"] != "userSpaceOnUse", spread: merged.attrs["spreadMethod"]}
	if g.boxed {
		viewport = xy(1, 1)
	}
	a := &attributes{element: merged, viewport: viewport}
	place := func(x, y string, unset point) point {
		return xy(a.length(x, viewport.X, unset.X*viewport.X), a.length(y, viewport.Y, unset.Y*viewport.Y))
	}
	if e.name == "linearGradient" {
		from := place("x1", "y1", point{})
		along := place("x2", "y2", xy(1, 0)).Sub(from)
		g.Kind, g.Space = geometry.LinearPaint, geometry.Affine{X: along, Y: xy(-along.Y, along.X), Origin: from}
	} else {
		centre, r := place("cx", "cy", xy(0.5, 0.5)), a.length("r", a.diagonal(), a.diagonal()/2)
		// A scene's gradients have no focus. Going half way to it strays least.
		centre = centre.Lerp(xy(a.length("fx", viewport.X, centre.X), a.length("fy", viewport.Y, centre.Y)), 0.5)
		g.Kind, g.Space = geometry.RadialPaint, geometry.Place(xy(r, r), 0, centre)
	}
	g.Space = g.Space.Then(a.transformList("gradientTransform"))

	var offset int32
	for _, stop := range stops {
		s := &attributes{element: stop}
		c, ok := parseColor(s.keyword("stop-color"))
		if !ok {
			c = black
		}
		c.A = level(share(c.A) * s.length("stop-opacity", 1, 1))
		offset = max(offset, int32(geometry.Round(geometry.Clamp(s.length("offset", 1, 0), 0, 1)*geometry.MaxOffset)))
		if g.Stops = append(g.Stops, geometry.Stop{Offset: offset, Color: c}); s.err != nil {
			return nil, s.err
		}
	}
	if len(g.Stops) == 0 {
		return nil, a.err
	}
	return g, a.err
}

// peak returns the greatest opacity of a fill's own colours.
func peak(f *geometry.Fill) float64 {
	if len(f.Stops) == 0 {
		return 1
	}
	return share(slices.MaxFunc(f.Stops, func(a, b geometry.Stop) int { return int(a.Color.A) - int(b.Color.A) }).Color.A)
}

// on returns the fill of a shape with the given box, which m takes to where its
// rings are.
func (g *gradient) on(bounds box, m geometry.Affine, rings []ring) geometry.Fill {
	f := g.Fill
	if g.boxed {
		f.Space = f.Space.Then(geometry.Place(bounds.Size(), 0, bounds.Min))
	}
	f.Space = f.Space.Then(m)
	toGradient, ok := inverse(f.Space)
	if !ok {
		return flat(f.Stops[len(f.Stops)-1].Color)
	}
	from, to := math.Inf(1), math.Inf(-1)
	for p := range geometry.Edges(rings...) {
		t := position(f.Kind, toGradient.Apply(p))
		from, to = min(from, t), max(to, t)
	}
	if f.Kind == geometry.RadialPaint {
		from = 0
	} else {
		// Slide the line along its own level to the shape, from which it may be far.
		f.Space.Origin = f.Space.Apply(xy(0, toGradient.Apply(rings[0][0]).Y))
		f.Space.Y = f.Space.Y.Mul(1 / f.Space.Y.Len())
	}
	if g.spread == "reflect" || g.spread == "repeat" {
		f = repeated(f, math.Floor(from), math.Ceil(to), g.spread == "reflect")
	}
	return f
}

// flat returns the gradient that is one colour, with its alpha, everywhere.
func flat(c color.NRGBA) geometry.Fill {
	return geometry.Fill{Kind: geometry.LinearPaint, Space: scaling(1, 1), Stops: []geometry.Stop{{Color: c}}}
}

// inColor returns a fill of one colour that is as opaque as f everywhere.
func inColor(f geometry.Fill, c color.NRGBA) geometry.Fill {
	if len(f.Stops) == 0 {
		return geometry.Fill{Kind: geometry.SolidPaint, Color: c}
	}
	f.Stops = slices.Clone(f.Stops)
	for i := range f.Stops {
		c.A = f.Stops[i].Color.A
		f.Stops[i].Color = c
	}
	return f
}

// position returns how far through a gradient a point in its own space is.
func position(kind geometry.PaintKind, p point) float64 {
	if kind == geometry.RadialPaint {
		return p.Len()
	}
	return p.X
}

// repeated writes out a gradient's repeats between two whole positions.
func repeated(f geometry.Fill, from, to float64, reflect bool) geometry.Fill {
	if n := to - from; !(n >= 1 && n*float64(len(f.Stops)+2) <= maxStops) {
		return f
	}
	period := slices.Concat([]geometry.Stop{{Color: f.Stops[0].Color}}, f.Stops,
		[]geometry.Stop{{Offset: geometry.MaxOffset, Color: f.Stops[len(f.Stops)-1].Color}})
	n := int32(to - from)
	f.Stops = nil
	for i := range n {
		for k, stop := range period {
			if reflect && (int(from)+int(i))%2 != 0 {
				stop = period[len(period)-1-k]
				stop.Offset = geometry.MaxOffset - stop.Offset
			}
			f.Stops = append(f.Stops, geometry.Stop{Offset: (i*geometry.MaxOffset + stop.Offset) / n, Color: stop.Color})
		}
	}
	f.Space = geometry.Place(xy(to-from, to-from), 0, xy(from, 0)).Then(f.Space)
	return f
}

// sampler returns the function that gives a fill's colour at a point. The ink is black.
func sampler(f *geometry.Fill) func(point) color.NRGBA {
	if len(f.Stops) == 0 {
		c := f.Color
		c.A = 0xff
		return func(point) color.NRGBA { return c }
	}
	toGradient, _ := inverse(f.Space)
	return func(p point) color.NRGBA {
		at := int32(geometry.Round(geometry.Clamp(position(f.Kind, toGradient.Apply(p)), 0, 1) * geometry.MaxOffset))
		i, _ := slices.BinarySearchFunc(f.Stops, at, func(s geometry.Stop, at int32) int { return int(s.Offset - at) })
		if i == 0 || i == len(f.Stops) {
			return f.Stops[max(i-1, 0)].Color
		}
		from, to := f.Stops[i-1], f.Stops[i]
		return mix(from.Color, to.Color, uint8((at-from.Offset)*0xff/(to.Offset-from.Offset)))
	}
}
