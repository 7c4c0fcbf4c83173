package motion

import (
	"math"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

// The slots of the body's layer above those of the body's own layers.
const (
	rimSlot = geometry.MaxLayers + iota
	featureSlot
)

// A cutout is a figure being drawn: its layers, and the features on them.
type cutout struct {
	scene  *geometry.Scene
	skin   *skin
	floats bool // the face does

	layers         []geometry.Shape
	whole          geometry.Polygon // the outline, uncut
	rims, features geometry.Polygon // painted over the layers
	hidden         mask

	ribbonsBehind, propsBehind bool
}

// figure returns the shapes of the body and its face, and the mask for what is behind them.
func (a *Avatar) figure(s *geometry.Scene, p *Pose) ([]geometry.Shape, mask) {
	f, k, face := &p.Figure, &a.skin, a.options.Body.Face()
	if f.Alpha == 0 {
		return nil, nil
	}
	place := a.placement(f, 1).Then(s.View())
	narrowed := place
	narrowed.X = place.X.Mul(f.Narrowing)

	c := cutout{
		scene: s, skin: k, floats: face.Floats(), layers: p.parts[:0], hidden: p.hidden[:0], ribbonsBehind: len(p.Ribbons) > 0,
		propsBehind: slices.ContainsFunc(p.props, func(prop placedProp) bool { return prop.Layer == Behind }),
	}
	for i := range k.layers {
		layer := &k.layers[i]
		rings := layer.Rings
		if len(f.reshape) > 0 { // it has this one layer
			rings = a.silhouette(p)
		}
		c.layers = append(c.layers, geometry.Shape{
			ID: bodyLayer + i, Polygon: s.Snap(narrowed, rings...), Paint: layer.Fill.Paint(narrowed),
			Alpha: alpha(f.Alpha * float64(layer.Alpha) / math.MaxUint8),
		})
	}
	if c.whole = c.layers[0].Polygon; len(c.layers) > 1 && !face.Floats() {
		c.whole = s.Snap(narrowed, k.outline...)
	}

	rim := a.rimWidth() * min(place.X.Len(), place.Y.Len())
	for _, eye := range f.Eyes {
		if eye.Visible && !k.Face.Hidden {
			// The rim thins out with an eye that turns away.
			c.addFeature(s.Snap(place, eye.Outline), rim*min(3*eye.Scale.X/face.EyeSize, 1))
		}
	}
	a.features(s, p, func(piece geometry.Polygon) { c.addFeature(piece, rim) })
	if a.options.KeepBody {
		for _, symbol := range p.Symbols {
			symbol.Scale *= symbol.Alpha // a hole cannot fade
			c.addFeature(a.symbol(s, p, symbol, a.ontoBody(symbol).Then(narrowed)), rim)
		}
	}
	c.layers = append(c.layers,
		geometry.Shape{ID: bodyLayer + rimSlot, Polygon: c.rims, Paint: k.rimPaint, Alpha: alpha(f.Alpha)},
		geometry.Shape{ID: bodyLayer + featureSlot, Polygon: c.features, Paint: k.paint, Alpha: alpha(f.Alpha)})
	p.parts, p.hidden = c.layers, c.hidden
	return c.layers, c.hidden
}

// rimWidth is in body radii. It is chosen by eye, and to be most of a pixel at 24 px.
func (a *Avatar) rimWidth() float64 {
	return a.options.Body.Face().Radius * geometry.Lerp(0.085, 0.14, a.smallness())
}

// addFeature puts an eye or a symbol on the body. On a face that floats, a rim of
// the given width in vertex units parts it from both the body and the page.
func (c *cutout) addFeature(polygon geometry.Polygon, rim float64) {
	switch {
	case c.floats:
		for i, ring := range polygon {
			box := polygon[i : i+1].Bounds()
			// A feature that grows from nothing has a rim that does too.
			c.rims = c.scene.Join(c.rims, c.scene.Rim(ring, min(rim, float64(max(box.Max.X-box.Min.X, box.Max.Y-box.Min.Y)))))
		}
		c.features = c.scene.Join(c.features, polygon)
	case c.skin.painted:
		c.features = c.scene.Join(c.features, c.scene.Intersect(polygon, c.whole))
	default:
		c.cut(polygon)
	}
}

// cut makes a hole through every layer.
func (c *cutout) cut(hole geometry.Polygon) {
	if len(hole) == 0 {
		return
	}
	s := c.scene
	for i := range c.layers {
		c.layers[i].Polygon = s.Subtract(c.layers[i].Polygon, hole)
	}
	switch {
	case c.propsBehind: // no more than the hole, since an animation may fade or cut the body round it
		c.hidden = c.hidden.with(s, s.Intersect(hole, c.whole))
	case c.ribbonsBehind: // cutting along the hole's own outline would tint its antialiased edge
		c.hidden = c.hidden.with(s, s.Intersect(s.Rectangle(hole.Bounds().Grow(geometry.Subpixels)), c.whole))
	}
}

// placement returns the transform from a figure to the canvas, with a further factor on its width.
func (a *Avatar) placement(f *Figure, narrowing float64) geometry.Affine {
	roll := f.Roll
	if a.skin.Fill.Original || a.options.Body.Face().Floats() {
		roll = lean(roll)
	}
	return geometry.Place(geometry.Point{X: f.Scale.X * narrowing, Y: f.Scale.Y}, roll, f.Offset)
}

// lean returns the roll of a body that must stay upright to be recognised. It
// follows a slight roll, and rocks once, by up to 17°, for every whole turn.
func lean(roll float64) float64 {
	sin, cos := math.Sincos(roll)
	return sin / (1 + 5*(1-cos))
}

// cover returns a disc in which the body hides everything behind it. A third of
// the ribbons' length is there, and need be neither painted nor written.
func (a *Avatar) cover(f *Figure) geometry.Disc {
	body, scale := a.options.Body, geometry.Point{X: f.Scale.X * f.Narrowing, Y: f.Scale.Y}
	if f.Alpha < 1 || body.Face().Floats() || a.skin.Fill.Original || len(f.reshape) > 0 {
		return geometry.Disc{}
	}
	rim := 1.5 * 2 * geometry.Extent / float64(a.side) // antialiased pixels are partly clear
	return geometry.Disc{
		Centre: geometry.Place(scale, f.Roll, f.Offset).Apply(body.Face().Centre),
		Radius: body.Room()*min(scale.X, scale.Y) - rim,
	}
}
