package motion

import (
	"image/color"
	"math"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion/ink"
)

// The layers of a scene, bottom to top. A shape's ID is its layer plus its
// slot, which is negative for what is left over from an earlier state.
const (
	backPropLayer = (iota + 1) << 16
	backLayer
	bodyLayer
	frontLayer
	symbolLayer
	frontPropLayer
)

// draw flattens a pose into a scene.
func (a *Avatar) draw(s *geometry.Scene, p *Pose) {
	s.Reset(a.side)
	body, hidden := a.figure(s, p)
	p.paints = p.paints[:0]
	for i := range p.Ribbons {
		p.paints = append(p.paints, a.ribbonPaint(s, &p.Ribbons[i]))
	}
	ribbons := func(layer int, cover geometry.Disc, hidden mask) {
		if a.skin.Ribbons.Hidden {
			return
		}
		for i := range p.Ribbons {
			r := &p.Ribbons[i]
			parts := hidden.visible(s, a.ribbonParts(s, p, r, layer == frontLayer, cover))
			s.Add(geometry.Shape{ID: layer + r.slot, Polygon: parts, Paint: p.paints[i], Alpha: alpha(r.Alpha)})
		}
	}
	a.drawProps(s, p, true, hidden)
	ribbons(backLayer, a.cover(&p.Figure), hidden)
	for _, part := range body {
		s.Add(part)
	}
	ribbons(frontLayer, geometry.Disc{}, nil)
	if !a.options.KeepBody {
		for _, symbol := range p.Symbols {
			s.Add(geometry.Shape{ID: symbolLayer + symbol.slot, Polygon: a.symbol(s, p, symbol, s.View()), Paint: a.skin.symbols.Paint(s.View()), Alpha: alpha(symbol.Alpha)})
		}
	}
	a.drawProps(s, p, false, nil)
}

// ribbonParts returns what there is of a ribbon in front of the body, or behind it.
func (a *Avatar) ribbonParts(s *geometry.Scene, p *Pose, r *Ribbon, front bool, cover geometry.Disc) (parts geometry.Polygon) {
	for first, last := range r.Runs(front, cover) {
		p.points = r.AppendOutline(p.points[:0], first, last, a.tolerance)
		parts = s.Join(parts, s.Snap(s.View(), p.points))
	}
	return parts
}

// gradient returns the paint that all of r's parts share.
func (r *Ribbon) gradient(s *geometry.Scene) geometry.Paint {
	var colors [5]color.NRGBA
	for k, lightness := range [len(colors)]float64{0.56, 0.59, 0.62, 0.64, 0.67} {
		colors[k] = ink.HSL(r.Hue+r.HueSpan*float64(k)/float64(len(colors)-1), 0.56, lightness)
	}
	return geometry.Paint{
		Kind:  geometry.LinearPaint,
		From:  s.View().Apply(r.Nodes[0].Point).Snap(),
		To:    s.View().Apply(r.Nodes[len(r.Nodes)-1].Point).Snap(),
		Stops: s.EvenStops(colors[:]...),
	}
}

func alpha(opacity float64) uint8 { return uint8(geometry.Round(opacity * math.MaxUint8)) }
