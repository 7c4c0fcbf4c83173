package motion

import "github.com/buddy-avatar/buddy/geometry"

// figure returns the body with its holes cut out, and the shade where nothing
// may be drawn behind it lest it show through a hole.
func (a *Avatar) figure(s *geometry.Scene, p *Pose) (body, shade geometry.Polygon) {
	f := &p.Figure
	if f.Alpha == 0 {
		return nil, nil
	}
	place := geometry.Place(f.Scale, f.Roll, f.Offset).Then(s.View())
	narrowed := place
	narrowed.X = place.X.Mul(f.Narrowing)
	whole := s.Snap(narrowed, a.outline...)

	body = whole
	cut := func(hole geometry.Polygon) {
		if len(hole) == 0 {
			return
		}
		body = s.Subtract(body, hole)
		if len(p.Ribbons) > 0 {
			// Cutting along the hole's own outline would tint its antialiased edge.
			box := s.Intersect(s.Rectangle(hole.Bounds().Grow(geometry.Subpixels)), whole)
			shade = s.Join(shade, s.Subtract(box, shade))
		}
	}
	for _, eye := range f.Eyes {
		if eye.Visible {
			cut(s.Snap(place, eye.Outline))
		}
	}
	if a.options.KeepBody {
		for _, symbol := range p.Symbols {
			symbol.Scale *= symbol.Alpha // a hole cannot fade
			cut(a.symbol(s, p, symbol, a.ontoBody(symbol).Then(narrowed)))
		}
	}
	return body, shade
}

// cover returns a disc in which the body hides everything behind it. A third of
// the ribbons' length is there, and need be neither painted nor written.
func (a *Avatar) cover(f *Figure) geometry.Disc {
	if f.Alpha < 1 {
		return geometry.Disc{}
	}
	body, scale := a.options.Body, geometry.Point{X: f.Scale.X * f.Narrowing, Y: f.Scale.Y}
	rim := 1.5 * 2 * geometry.Extent / float64(a.side) // antialiased pixels are partly clear
	return geometry.Disc{
		Centre: geometry.Place(scale, f.Roll, f.Offset).Apply(body.Face().Centre),
		Radius: body.Room()*min(scale.X, scale.Y) - rim,
	}
}
