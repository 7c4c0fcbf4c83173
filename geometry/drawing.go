package geometry

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"slices"
)

// MaxLayers is how many layers a body may have.
const MaxLayers = 20_000

// A Drawing is a body as a plain value, which can be stored and built again.
type Drawing struct {
	// Outline is the silhouette. Solid parts run clockwise and holes the other
	// way, no two edges cross, and curves are flattened finely enough for the
	// largest picture wanted. It may be concave or in several parts.
	Outline [][]Point
	Face    Face
	// Layers, from bottom to top, are painted instead of the outline if there are any.
	Layers []Layer
	// Palette is the layers' colours that are plain to see, the commonest first.
	Palette []color.NRGBA
	// Original is the same drawing in its own colours, or nil. Its outline and
	// face may differ, since one colour cannot show all that several do.
	Original *Drawing
	// Filled is a line drawing with its holes filled in, or nil.
	Filled *Drawing
}

// A Layer is a part of a body with a paint of its own.
type Layer struct {
	Rings [][]Point // wound as an outline is
	Fill  Fill
	Alpha uint8
}

// A Fill is a [Paint] that moves with a body. The zero value is the ink.
type Fill struct {
	Kind  PaintKind
	Color color.NRGBA // of a solid fill
	// Space puts a gradient on the body, as the transform given to [Linear] or
	// [Radial] puts one on the canvas.
	Space Affine
	Stops []Stop
}

// Paint returns the paint of f on a body that is transformed by m.
func (f *Fill) Paint(m Affine) Paint {
	switch f.Kind {
	case SolidPaint:
		return Solid(f.Color)
	case LinearPaint:
		return Linear(f.Space.Then(m), f.Stops)
	case RadialPaint:
		return Radial(f.Space.Then(m), f.Stops)
	default:
		return Paint{}
	}
}

// MaxGradientReach is how far from the origin a gradient's ends may be. On the
// largest canvas, vertices cannot hold much more.
const MaxGradientReach = 100

func (f *Fill) validate() error {
	if f.Kind == InkPaint || f.Kind == SolidPaint {
		return nil
	}
	outOfRange := func(s Stop) bool { return s.Offset < 0 || s.Offset > MaxOffset }
	switch {
	case f.Kind != LinearPaint && f.Kind != RadialPaint:
		return fmt.Errorf("unknown kind of paint %d", f.Kind)
	case len(f.Stops) == 0 || slices.ContainsFunc(f.Stops, outOfRange) ||
		!slices.IsSortedFunc(f.Stops, func(a, b Stop) int { return int(a.Offset - b.Offset) }):
		return errors.New("a gradient's stops are missing or out of order")
	case !(max(f.Space.X.Len(), f.Space.Y.Len(), f.Space.Origin.Len()) <= MaxGradientReach): // also when it is NaN
		return errors.New("a gradient is too large")
	}
	return nil
}

// Body returns the body that d describes, which keeps d's slices.
func (d Drawing) Body() (*Body, error) {
	b, err := NewBody(d.Outline, d.Face)
	if err != nil {
		return nil, err
	}
	if len(d.Layers) > MaxLayers {
		return nil, fmt.Errorf("the body is over the limit of %d layers", MaxLayers)
	}
	for i, layer := range d.Layers {
		if err := layer.Fill.validate(); err != nil {
			return nil, fmt.Errorf("layer %d: %w", i+1, err)
		}
		for p := range Edges(layer.Rings...) {
			if !(p.Len() <= MaxReach) {
				return nil, fmt.Errorf("layer %d: %w", i+1, errReach(p.Len()))
			}
		}
	}
	b.layers, b.palette = d.Layers, d.Palette
	if d.Original != nil {
		b.original, err = d.Original.Body()
	}
	if d.Filled != nil && err == nil {
		b.filled, err = d.Filled.Body()
	}
	if err != nil {
		return nil, err
	}
	return b, nil
}

// Drawing returns b as a plain value. The caller must not change its slices.
func (b *Body) Drawing() Drawing {
	d := Drawing{Outline: b.rings, Face: b.face, Layers: b.layers, Palette: b.palette}
	if b.original != nil {
		d.Original = new(b.original.Drawing())
	}
	if b.filled != nil {
		d.Filled = new(b.filled.Drawing())
	}
	return d
}

// Original returns b in the colours of the drawing that it was read from, or b
// itself if it has no other form.
func (b *Body) Original() *Body { return cmp.Or(b.original, b) }

// Filled returns a line drawing filled in, if a face can then be cut out of it,
// and any other body as it is.
func (b *Body) Filled() *Body { return cmp.Or(b.filled, b) }

// Palette returns the colours of b's layers that are plain to see, the commonest
// first. The caller must not change them.
func (b *Body) Palette() []color.NRGBA { return b.palette }
