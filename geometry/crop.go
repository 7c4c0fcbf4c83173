package geometry

import "sync"

// MaxPadding is the widest margin that [Crop] leaves.
const MaxPadding = 0.4

// Crop changes the clips to be moved and scaled alike, so that the box round all that any
// of their frames draws is in the middle of the canvas. The margin at each end of
// the box's longer side is the padding, a share of the canvas from 0 to [MaxPadding].
// The box is measured when the first frame is drawn.
func Crop(padding float64, clips ...*Clip) {
	whole := make([]Clip, len(clips))
	measure := sync.OnceValue(func() Rect { return extent(whole) })
	cropped := func(draw func(*Scene, int)) func(*Scene, int) {
		if draw == nil {
			return nil
		}
		return func(dst *Scene, frame int) {
			draw(dst, frame)
			if box := measure(); !box.Empty() {
				side, scale := float64(dst.Side)*Subpixels, (1-2*Clamp(padding, 0, MaxPadding))/box.Span()
				dst.transform(Place(Point{scale, scale}, 0, Point{0.5, 0.5}.Sub(box.Middle().Mul(scale)).Mul(side)))
			}
		}
	}
	for i, c := range clips {
		whole[i] = *c
		c.Draw, c.DrawHalfway = cropped(c.Draw), cropped(c.DrawHalfway)
	}
}

// extent returns the box round all that the clips draw, in shares of the canvas.
func extent(clips []Clip) Rect {
	drawn := RectOf()
	var s Scene
	for _, c := range clips {
		unit := 1 / (float64(c.Side) * Subpixels)
		for frame := range c.Frames {
			c.Draw(&s, frame)
			for _, shape := range s.Shapes {
				b := shape.Polygon.Bounds()
				drawn = drawn.Including(b.Min.point().Mul(unit), b.Max.point().Mul(unit))
			}
		}
	}
	return drawn.Intersect(Rect{Max: Point{1, 1}})
}

// transform moves every shape, with its paint, by m.
func (s *Scene) transform(m Affine) {
	move := func(v Vertex) Vertex { return m.Apply(v.point()).Snap() }
	shapes := s.Shapes
	s.Shapes = s.Shapes[:0]
	for _, shape := range shapes {
		first := len(s.rings)
		for _, ring := range shape.Polygon { // copied, since shapes may share rings
			start := len(s.vertices)
			for _, v := range ring {
				s.vertices = append(s.vertices, move(v))
			}
			s.closeRing(start)
		}
		shape.Polygon = s.polygon(first)
		if p := &shape.Paint; p.Kind == LinearPaint {
			p.From, p.To = move(p.From), move(p.To)
		} else if p.Kind == RadialPaint {
			p.From, p.To, p.Across = move(p.From), move(p.To), move(p.Across)
		}
		s.Add(shape)
	}
}
