package motion

import (
	"math"

	"github.com/buddy-avatar/buddy/geometry"
)

// safeExtent keeps what an animation moves off the canvas's edge.
const safeExtent = geometry.Extent - 0.02

// confinement returns the scale and then the shift that bring r inside the canvas
// and change it least. They vary continuously with r, so nothing jumps.
func confinement(r geometry.Rect) (scale float64, shift geometry.Point) {
	scale = 2 * safeExtent / max(r.Span(), 2*safeExtent)
	inwards := func(lo, hi float64) float64 { return max(-safeExtent-lo*scale, 0) + min(safeExtent-hi*scale, 0) }
	return scale, geometry.Point{X: inwards(r.Min.X, r.Max.X), Y: inwards(r.Min.Y, r.Max.Y)}
}

// confineFigure holds a pose's figure inside the canvas, whatever its silhouette.
func (a *Avatar) confineFigure(p *Pose) {
	f, reach := &p.Figure, a.options.Body.Reach()
	if len(f.reshape) > 0 {
		reach = geometry.MaxReach
	}
	if f.Alpha == 0 || max(math.Abs(f.Offset.X), math.Abs(f.Offset.Y))+reach*max(f.Scale.X, f.Scale.Y) <= safeExtent {
		return
	}
	place, bounds := a.placement(f, f.Narrowing), geometry.RectOf()
	for _, ring := range a.silhouette(p) {
		for _, point := range ring {
			bounds = bounds.Including(place.Apply(point))
		}
	}
	scale, shift := confinement(bounds)
	f.Scale, f.Offset = f.Scale.Mul(scale), f.Offset.Mul(scale).Add(shift)
}
