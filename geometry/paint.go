package geometry

import (
	"image/color"
	"slices"
)

// A Paint is what fills a shape. The zero value is the ink, which a scene's
// writer chooses.
type Paint struct {
	Kind PaintKind

	// Color is that of a solid paint. Its alpha is ignored, as the ink's is: a
	// shape has its own.
	Color color.NRGBA

	// A linear gradient runs from From to To, and is level at right angles to
	// that line. A radial one runs from its centre, From, to the ellipse that has
	// To-From and Across-From as conjugate radii. Both keep their end colours
	// beyond their ends. With no length or no area they are the last colour.
	From, To, Across Vertex
	// Stops are a gradient's colours, in order of offset. There is at least one.
	// Colour and alpha are blended separately, in sRGB, as in SVG. Paints may
	// share their stops, which must not change while a scene has them.
	Stops []Stop
}

// A PaintKind says which of a [Paint]'s fields count.
type PaintKind uint8

// The kinds of paint.
const (
	InkPaint PaintKind = iota
	SolidPaint
	LinearPaint
	RadialPaint
)

// MaxOffset is the offset of a gradient's end.
const MaxOffset = 10_000

// A Stop is the colour at one place along a gradient. Two at one offset make a
// sharp edge.
type Stop struct {
	Offset int32 // from 0 to MaxOffset
	Color  color.NRGBA
}

// Solid returns the paint of one colour.
func Solid(c color.NRGBA) Paint {
	c.A = 0xff
	return Paint{Kind: SolidPaint, Color: c}
}

// Linear returns the gradient from x = 0 to x = 1, transformed by m, which
// usually ends in [Scene.View].
func Linear(m Affine, stops []Stop) Paint {
	// Under a shear the x axis is no longer at right angles to the lines of one colour.
	axis := m.X
	if level := m.Y.Dot(m.Y); level > 0 {
		axis = axis.Sub(m.Y.Mul(m.X.Dot(m.Y) / level))
	}
	return Paint{Kind: LinearPaint, From: m.Origin.Snap(), To: m.Origin.Add(axis).Snap(), Stops: stops}
}

// Radial returns the gradient from the origin to the unit circle, transformed
// by m, which usually ends in [Scene.View].
func Radial(m Affine, stops []Stop) Paint {
	return Paint{Kind: RadialPaint, From: m.Origin.Snap(), To: m.Origin.Add(m.X).Snap(), Across: m.Origin.Add(m.Y).Snap(), Stops: stops}
}

// Equal reports whether p and q are the same in every field.
func (p *Paint) Equal(q *Paint) bool {
	return p.Kind == q.Kind && p.Color == q.Color && p.From == q.From && p.To == q.To && p.Across == q.Across &&
		slices.Equal(p.Stops, q.Stops)
}

// EvenStops returns stops for two or more evenly spaced colours, in the scene's memory.
func (s *Scene) EvenStops(colors ...color.NRGBA) []Stop {
	first := len(s.stops)
	for i, c := range colors {
		s.stops = append(s.stops, Stop{int32(i * MaxOffset / max(len(colors)-1, 1)), c})
	}
	return slices.Clip(s.stops[first:])
}
