package motion

import (
	"cmp"
	"fmt"
	"image/color"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion/ink"
)

// The limits on a [Style].
const (
	MaxStyleColors = 32 // in a fill, and in the ribbons
	MinFaceFactor  = 0.25
	MaxFaceFactor  = 4
)

// A Style is a character's look. The zero value is a body in the ink, with holes
// for eyes and ribbons of every hue. With no style at all, a line drawing is also
// filled in.
type Style struct {
	Fill    FillStyle
	Face    FaceStyle
	Ribbons RibbonStyle
}

// A FillStyle paints the body, and the symbols that replace it.
type FillStyle struct {
	// Original keeps the colours of the drawing that the body was read from.
	Original bool
	// Colors is one colour, or those of a gradient from top to bottom.
	Colors []color.NRGBA
}

// A FaceStyle changes the face that a body has by itself.
type FaceStyle struct {
	// Hidden leaves out the eyes. Symbols still show.
	Hidden bool
	// At is the face's centre in the box round the body, from 0,0 at the top left
	// to 1,1 at the bottom right.
	At *geometry.Point
	// Size is a factor on the whole face, and Spread one on the distance between
	// the eyes. The defaults are 1.
	Size, Spread float64
	// Color paints the eyes, unless it is transparent as the zero value is.
	Color color.NRGBA
}

// A RibbonStyle paints the ribbons.
type RibbonStyle struct {
	Hidden bool
	Ink    bool
	// Colors are dealt out in turn. Each ribbon runs from its own to the next.
	Colors []color.NRGBA
}

// Validate reports the first of s's values that is out of range.
func (s *Style) Validate() error {
	factor := func(v float64) bool { return v == 0 || v >= MinFaceFactor && v <= MaxFaceFactor }
	switch face := s.Face; {
	case max(len(s.Fill.Colors), len(s.Ribbons.Colors)) > MaxStyleColors:
		return fmt.Errorf("a list of colours is over the limit of %d", MaxStyleColors)
	case face.At != nil && !(min(face.At.X, face.At.Y) >= 0 && max(face.At.X, face.At.Y) <= 1):
		return fmt.Errorf("the face at %.4g%%, %.4g%% is off the body (want 0%% to 100%%)", 100*face.At.X, 100*face.At.Y)
	case !factor(face.Size):
		return fmt.Errorf("face size %v is out of range (want %v to %v)", face.Size, MinFaceFactor, MaxFaceFactor)
	case !factor(face.Spread):
		return fmt.Errorf("face spread %v is out of range (want %v to %v)", face.Spread, MinFaceFactor, MaxFaceFactor)
	}
	return nil
}

// A skin is a style worked out for one body and size.
type skin struct {
	Style
	outline [][]geometry.Point
	layers  []geometry.Layer // at least one
	symbols geometry.Fill    // where they replace the body

	// How eyes and symbols show on the body. Those that are not painted are holes.
	painted         bool
	paint, rimPaint geometry.Paint
}

// A floating face has these two colours. In the ink it would be lost among a logo's lines.
var (
	darkFeature  = color.NRGBA{R: 0x16, G: 0x18, B: 0x1d, A: 0xff}
	lightFeature = color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}
)

// applyStyle sets the skin, and replaces the body with the form that the style asks for.
func (a *Avatar) applyStyle() (err error) {
	k, body := &a.skin, a.options.Body
	if a.options.Style != nil {
		k.Style = *a.options.Style
	} else {
		body = body.Filled()
	}
	if err := k.Validate(); err != nil {
		return err
	}
	if k.Fill.Original {
		body = body.Original()
	}
	if body, err = k.Face.fit(body); err != nil {
		return err
	}
	a.options.Body = body
	k.outline, k.layers = body.Outline(a.tolerance), body.Layers(a.tolerance)
	if len(k.layers) == 0 {
		k.symbols = k.Fill.on(body)
		k.layers = []geometry.Layer{{Rings: k.outline, Fill: k.symbols, Alpha: 0xff}}
	} else if c, ok := mainColor(body); ok {
		k.symbols = geometry.Fill{Kind: geometry.SolidPaint, Color: c}
	}

	feature := k.Face.Color
	if kind := body.Face().Kind; kind != geometry.CutFace {
		k.rimPaint = geometry.Solid(darkFeature)
		if kind == geometry.DarkFace {
			feature = cmp.Or(feature, darkFeature)
		}
		if feature = cmp.Or(feature, lightFeature); ink.Contrast(feature, lightFeature) > ink.Contrast(feature, darkFeature) {
			k.rimPaint = geometry.Solid(lightFeature)
		}
	}
	k.painted, k.paint = feature.A > 0, geometry.Solid(feature)
	return nil
}

// fit returns the body with its face moved and scaled.
func (f FaceStyle) fit(body *geometry.Body) (*geometry.Body, error) {
	centre, size, spread := body.Face().Centre, cmp.Or(f.Size, 1), cmp.Or(f.Spread, 1)
	if f.At != nil {
		box := body.Bounds()
		centre = geometry.Place(box.Size(), 0, box.Min).Apply(*f.At)
	} else if size == 1 && spread == 1 {
		return body, nil
	}
	return body.Refit(centre, size, spread)
}

// on returns the fill of a body that has no layers.
func (f FillStyle) on(body *geometry.Body) geometry.Fill {
	switch len(f.Colors) {
	case 0:
		return geometry.Fill{}
	case 1:
		return geometry.Fill{Kind: geometry.SolidPaint, Color: f.Colors[0]}
	}
	box := body.Bounds()
	return geometry.Fill{
		Kind:  geometry.LinearPaint,
		Space: geometry.Affine{X: geometry.Point{Y: box.Size().Y}, Y: geometry.Point{X: -1}, Origin: geometry.Point{Y: box.Min.Y}},
		Stops: new(geometry.Scene).EvenStops(f.Colors...),
	}
}

// ribbonPaint returns the paint that all of a ribbon's parts share.
func (a *Avatar) ribbonPaint(s *geometry.Scene, r *Ribbon) geometry.Paint {
	style := &a.skin.Ribbons
	switch {
	case style.Ink:
		return geometry.Paint{}
	case len(style.Colors) == 0:
		return r.gradient(s)
	}
	// A ribbon keeps its colours when a change of state moves its slot.
	turn := (r.slot%slotsPerState + slotsPerState) % slotsPerState
	head, tail := style.Colors[turn%len(style.Colors)], style.Colors[(turn+1)%len(style.Colors)]
	if len(style.Colors) == 1 {
		tail = tint(head) // or it would not show in front of a body of that colour
	}
	return geometry.Paint{
		Kind:  geometry.LinearPaint,
		From:  s.View().Apply(r.Nodes[0].Point).Snap(),
		To:    s.View().Apply(r.Nodes[len(r.Nodes)-1].Point).Snap(),
		Stops: s.EvenStops(tail, head),
	}
}
