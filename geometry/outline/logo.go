package outline

import (
	"math"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

// In body radii.
const (
	reach   = 1.27 // as far as the named bodies go
	minRoom = 0.2  // a drawing with less room on it than this is made of lines
)

// A logo is a picture, traced.
type logo struct {
	*tracer
	layers []layer
	whole  []ring // the silhouette of the layers
	bare   []ring // the same without a background
}

func traceLogo(p *picture) (*logo, error) {
	t, err := newTracer(p)
	if err != nil {
		return nil, err
	}
	l := &logo{tracer: t}
	if l.layers, err = t.layers(p.drawing, p.page); err != nil {
		return nil, err
	}
	if l.bare, err = t.silhouette(solid(l.layers), p.drawing.path == nil); err != nil {
		return nil, err
	}
	l.whole = l.bare
	if tile, err := l.background(p); err != nil {
		return nil, err
	} else if tile != nil {
		l.layers, l.whole = append(tile, l.layers...), []ring{t.window.Corners()}
	}
	l.layers, err = t.onBody(l.layers, l.whole)
	return l, err
}

// background returns the layers of a background that is part of the logo. One that
// is white, or far larger than what is on it, is only the page.
func (l *logo) background(p *picture) ([]layer, error) {
	if len(p.backgrounds) == 0 || l.window.Size().Len() > 4*geometry.RectOf(l.bare...).Size().Len() {
		return nil, nil
	}
	layers, err := l.tracer.layers(group(p.backgrounds...), p.page)
	if err != nil || len(layers) == 0 {
		return nil, err
	}
	top := &layers[len(layers)-1]
	if top.isShadow() || top.fill.Kind == geometry.SolidPaint && alike(top.fill.Color, white, 24) {
		return nil, nil
	}
	return layers, nil
}

// drawing returns the logo in one colour, with the original beside it.
func (l *logo) drawing() (geometry.Drawing, error) {
	toBody := weigh(l.whole, l.layers)
	whole := newCandidate(l.whole, toBody)
	original := whole.cut()
	for _, layer := range l.layers {
		original.Layers = append(original.Layers, layer.placed(toBody))
	}
	s := newSurvey(original.Layers)
	original.Palette = s.palette(original.Layers)
	if dark := s.dark(); !whole.showsHoles(s, dark) {
		original.Face = floatingFace(whole.rings, dark)
	}
	if !slices.ContainsFunc(l.layers, func(l layer) bool { return l.fill.Kind != geometry.InkPaint || l.alpha < 1 }) {
		original.Layers = nil // all of it is in the ink
	}
	d, err := l.inOneColor(whole, toBody, s)
	d.Original = &original
	return d, err
}

// inOneColor returns the bare silhouette if a face is legible on it and it is no
// blank tile. Otherwise it cuts the marks out of the whole.
func (l *logo) inOneColor(whole candidate, toBody geometry.Affine, s *survey) (d geometry.Drawing, err error) {
	bare := whole
	if m := weigh(l.bare, nil); m != toBody {
		bare = newCandidate(l.bare, m)
	}
	marks := s.marks(bitmapOf(whole.rings), isTile(l.whole))
	if bare.legible && (marks == nil || !isTile(l.bare)) {
		return bare.cut(), nil
	}
	chosen := bare
	if marks != nil {
		rings, err := l.cutMarks(l.whole, l.layers, s, marks)
		if err != nil {
			return d, err
		}
		if len(rings) > 0 {
			chosen = newCandidate(rings, toBody)
		}
	}
	if d = chosen.cut(); !chosen.ample() {
		d.Face = floatingFace(chosen.rings, bitmapOf(chosen.rings))
	}
	if bare.room < minRoom {
		d.Filled, err = l.filledIn()
	}
	return d, err
}

// filledIn returns a line drawing with its holes filled. It returns nil if a face
// is not legible even so, or if the holes are a mark cut out of a tile.
func (l *logo) filledIn() (*geometry.Drawing, error) {
	const mostLines = 0.55 // of a line drawing's area
	solids := slices.DeleteFunc(slices.Clone(l.bare), func(r ring) bool { return area(r) < 0 })
	if len(solids) == len(l.bare) {
		return nil, nil
	}
	filled, err := l.settle(solids, nonZero)
	stroked := slices.ContainsFunc(l.layers, func(l layer) bool { return l.stroke })
	if err != nil || len(filled) == 0 || !stroked && isTile(filled) && area(l.bare...) > mostLines*area(filled...) {
		return nil, err
	}
	if c := newCandidate(filled, weigh(filled, nil)); c.legible {
		return new(c.cut()), nil
	}
	return nil, nil
}

// placed returns l on a body.
func (l *layer) placed(toBody geometry.Affine) geometry.Layer {
	placed := geometry.Layer{Rings: transformed(l.rings, toBody), Fill: l.fill, Alpha: level(l.alpha)}
	if f := &placed.Fill; len(f.Stops) > 0 {
		f.Space = f.Space.Then(toBody)
		if !(max(f.Space.X.Len(), f.Space.Y.Len(), f.Space.Origin.Len()) <= geometry.MaxGradientReach) {
			*f = flat(sampler(f)(geometry.RectOf(placed.Rings...).Middle())) // so vast that it hardly changes
		}
	}
	return placed
}

// weigh returns the transform that centres a silhouette and scales it to the
// blob's area, or as near to that as its reach and its layers' allow.
func weigh(rings []ring, layers []layer) geometry.Affine {
	var mass float64
	var moment point
	for from, to := range geometry.Edges(rings...) {
		triangle := from.Cross(to) / 2
		mass += triangle
		moment = moment.Add(from.Add(to).Mul(triangle / 3))
	}
	// A shape looks centred between the middle of its box and its centre of mass.
	centre := geometry.RectOf(rings...).Middle().Lerp(moment.Mul(1/mass), 0.5)
	scale := math.Sqrt(math.Pi / mass)
	for p := range geometry.Edges(rings...) {
		scale = min(scale, reach/p.Sub(centre).Len())
	}
	for _, l := range layers { // which may have specks that the silhouette has not
		for p := range geometry.Edges(l.rings...) {
			scale = min(scale, (reach+0.02)/p.Sub(centre).Len())
		}
	}
	return translation(centre.Mul(-1)).Then(scaling(scale, scale))
}
