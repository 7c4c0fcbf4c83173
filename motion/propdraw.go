package motion

import (
	"image/color"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

// drawProps adds to a scene those of a pose's props that are behind the body,
// less the shade, or else the others.
func (a *Avatar) drawProps(s *geometry.Scene, p *Pose, behind bool, shade geometry.Polygon) {
	layer := frontPropLayer
	if behind {
		layer = backPropLayer
	}
	k := &p.sketch
	for i := range p.props {
		prop := &p.props[i]
		if (prop.Layer == Behind) != behind {
			continue
		}
		k.trace(a, prop)
		halfWidth := k.thinning * prop.width / 2
		shrunk := k.confine(halfWidth)
		halfWidth *= shrunk

		if prop.Layer != Cut {
			k.rings = append(k.rings[:0], k.fills...)
			for _, line := range k.lines {
				k.stroke(line, halfWidth, a.tolerance, false)
			}
			shape := geometry.Shape{ID: layer + prop.slot, Polygon: s.Subtract(s.Snap(s.View(), k.rings...), shade), Alpha: alpha(prop.alpha)}
			if prop.color != (color.NRGBA{}) {
				shape.Paint = geometry.Solid(prop.color)
			}
			if prop.gap > 0 {
				// A gap that is opening hides behind its prop at first.
				a.cutProp(s, k, prop, halfWidth, prop.gap*shrunk, min(prop.gap/a.pixel()*4, 1))
			}
			s.Add(shape)
		} else {
			a.cutProp(s, k, prop, halfWidth, prop.gap*shrunk, 1)
		}
	}
}

// cutProp cuts a sketch, widened by a gap, out of all that is in the scene. A hole
// cannot fade, so one of less than full strength is that much smaller instead.
func (a *Avatar) cutProp(s *geometry.Scene, k *sketch, prop *placedProp, halfWidth, gap, strength float64) {
	strength *= prop.alpha
	k.rings = k.rings[:0]
	for _, line := range k.lines {
		k.stroke(line, (halfWidth+gap*k.thinning)*strength, a.tolerance, true)
	}
	if len(k.fills) > 0 {
		k.widenFills(prop.Kind == Dot, gap, strength, a.tolerance)
		cutAll(s, s.Snap(s.View(), k.fills...))
	}
	for i := range k.rings {
		cutAll(s, s.Snap(s.View(), k.rings[i]))
	}
}

func cutAll(s *geometry.Scene, hole geometry.Polygon) {
	for i := range s.Shapes {
		s.Shapes[i].Polygon = s.Subtract(s.Shapes[i].Polygon, hole)
	}
	s.Shapes = slices.DeleteFunc(s.Shapes, func(shape geometry.Shape) bool { return len(shape.Polygon) == 0 })
}

// widenFills grows the fills by a gap, and scales the result about its middle.
// What it cannot do to their own points it adds to k.rings.
func (k *sketch) widenFills(round bool, gap, scale, tolerance float64) {
	bounds := emptyBox()
	for _, ring := range k.fills {
		for _, p := range ring {
			bounds.add(p, 0)
		}
	}
	middle := bounds.min.Lerp(bounds.max, 0.5)
	for _, ring := range k.fills {
		for i, p := range ring {
			arm := p.Sub(middle)
			if round {
				arm = arm.Mul(1 + gap/max(arm.Len(), 1e-9))
			}
			ring[i] = middle.Add(arm.Mul(scale))
		}
		if !round {
			k.lines = k.keep(k.lines, append(append(k.points, ring...), ring[0]))
			k.stroke(k.lines[len(k.lines)-1], gap*scale, tolerance, true)
		}
	}
}
