package motion

import (
	"image/color"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

// drawProps adds to a scene those of a pose's props that are behind the body,
// less what is hidden, or else those in front of it and cut out of it.
func (a *Avatar) drawProps(s *geometry.Scene, p *Pose, behind bool, hidden mask) {
	layer := frontPropLayer
	if behind {
		layer = backPropLayer
	}
	cut := func(hole geometry.Polygon) {
		for i := range s.Shapes {
			s.Shapes[i].Polygon = s.Subtract(s.Shapes[i].Polygon, hole)
		}
	}
	k := &p.sketch
	for i := range p.props {
		prop := &p.props[i]
		if (prop.Layer == Behind) != behind || prop.isFeature() {
			continue
		}
		k.trace(a, p, prop)
		if prop.Layer == Cut {
			k.holes(s, prop, prop.alpha, cut)
			continue
		}
		shape := geometry.Shape{ID: layer + prop.slot, Polygon: hidden.visible(s, k.polygon(s, prop)), Alpha: alpha(prop.alpha)}
		if shape.Paint = geometry.Solid(prop.color); prop.color == (color.NRGBA{}) {
			shape.Paint = a.skin.symbols.Paint(s.View())
		}
		if prop.gap > 0 {
			// The first quarter pixel of a gap opens from the middle, or a prop that
			// is not opaque would change colour at once.
			k.holes(s, prop, prop.alpha*min(4*prop.gap/a.pixel(), 1), cut)
		}
		s.Add(shape)
	}
	s.Shapes = slices.DeleteFunc(s.Shapes, func(shape geometry.Shape) bool { return len(shape.Polygon) == 0 })
}

// isFeature reports whether p is a part of the face, and so drawn as the eyes are.
func (p *Prop) isFeature() bool { return p.Layer == Cut && p.onFace() }

// features yields the pieces of those of a pose's props that are parts of the face.
func (a *Avatar) features(s *geometry.Scene, p *Pose, yield func(geometry.Polygon)) {
	for i := range p.props {
		if prop := &p.props[i]; prop.isFeature() {
			p.sketch.trace(a, p, prop)
			p.sketch.holes(s, prop, prop.alpha, yield)
		}
	}
}

// polygon returns the sketch as it is painted.
func (k *sketch) polygon(s *geometry.Scene, prop *placedProp) geometry.Polygon {
	g := findGlyph(prop.Kind)
	k.rings = append(k.rings[:0], k.fills...)
	for _, line := range k.lines {
		k.stroke(line, k.halfWidth, g.flush)
	}
	if !g.flush {
		return s.Snap(s.View(), k.rings...)
	}
	var union geometry.Polygon // antialiasing would count a shared edge twice
	covered := len(k.fills)    // a fill whose edge is under its own stroke stays whole, and hides the seams
	if g.oval {
		covered = 0
	}
	for _, ring := range k.rings[covered:] {
		piece := s.Snap(s.View(), ring)
		union = s.Join(piece, s.Subtract(union, piece))
	}
	return s.Join(union, s.Snap(s.View(), k.rings[:covered]...))
}

// holes yields the sketch, widened by its gap, in pieces that can be subtracted.
// A hole cannot fade, so one of less than full strength is that much smaller.
// It spoils the sketch.
func (k *sketch) holes(s *geometry.Scene, prop *placedProp, strength float64, yield func(geometry.Polygon)) {
	k.rings = k.rings[:0]
	for _, line := range k.lines {
		k.stroke(line, (k.halfWidth+k.gap)*strength, true)
	}
	if len(k.fills) > 0 {
		k.widenFills(prop, strength)
		yield(s.Snap(s.View(), k.fills...))
	}
	for _, ring := range k.rings {
		yield(s.Snap(s.View(), ring))
	}
}

// widenFills grows the fills by the gap, and scales the result about its middle.
// An oval moves its own points. Others get a stroke round them, unless they have one.
func (k *sketch) widenFills(prop *placedProp, scale float64) {
	oval, outlined := prop.isOval(), len(k.lines) > 0 && prop.sweep == 1 && scale == 1
	middle := geometry.RectOf(k.fills...).Middle()
	for _, ring := range k.fills {
		if oval && k.gap > 0 {
			widenOval(ring, k.gap)
		}
		for i, p := range ring {
			ring[i] = middle.Lerp(p, scale)
		}
		if !oval && !outlined && k.gap > 0 {
			k.lines = k.keep(k.lines, append(append(k.points, ring...), ring[0]))
			k.stroke(k.lines[len(k.lines)-1], k.gap*scale, true)
		}
	}
}

// widenOval moves each point of a smooth, clockwise ring outwards.
func widenOval(ring []geometry.Point, distance float64) {
	first, before := ring[0], ring[len(ring)-1]
	for i, p := range ring {
		after := first
		if i+1 < len(ring) {
			after = ring[i+1]
		}
		heading := after.Sub(before)
		ring[i], before = p.Add(geometry.Point{X: heading.Y, Y: -heading.X}.Mul(distance/max(heading.Len(), 1e-12))), p
	}
}
