package geometry

import "image"

// MaxPadding is the widest margin that [Clip.Crop] leaves.
const MaxPadding = 0.4

// Bounds returns the smallest box that holds all that is drawn in any frame of
// any of the clips, which have one side.
func Bounds(clips ...Clip) Box {
	bounds := noBox
	var s Scene
	for _, c := range clips {
		for frame := range c.Frames {
			c.Draw(&s, frame)
			for _, shape := range s.Shapes {
				b := shape.Polygon.Bounds()
				bounds = bounds.including(b.Min).including(b.Max)
			}
		}
	}
	return bounds
}

// Crop returns c moved and scaled so that a box, usually its [Bounds], is in the
// middle of the canvas. The margin on each side of the box's longer dimension is
// the padding, a share of the canvas from 0 to [MaxPadding].
func (c Clip) Crop(box Box, padding float64) Clip {
	if box.Pixels() == (image.Rectangle{}) || box.Min == box.Max {
		return c
	}
	side := float64(c.Side) * Subpixels
	size, middle := box.Max.point().Sub(box.Min.point()), box.Min.point().Lerp(box.Max.point(), 0.5)
	scale := side * (1 - 2*Clamp(padding, 0, MaxPadding)) / max(size.X, size.Y)
	m := Affine{Point{X: scale}, Point{Y: scale}, Point{side / 2, side / 2}.Sub(middle.Mul(scale))}
	draw := c.Draw
	c.Draw = func(dst *Scene, frame int) {
		draw(dst, frame)
		dst.transform(m)
	}
	return c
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
