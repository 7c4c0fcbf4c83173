package motion

import (
	"math"

	"github.com/buddy-avatar/buddy/geometry"
)

// safeExtent keeps what an animation moves off the canvas's edge.
const safeExtent = geometry.Extent - 0.02

// A box is an upright rectangle.
type box struct{ min, max geometry.Point }

func emptyBox() box {
	return box{geometry.Point{X: math.Inf(1), Y: math.Inf(1)}, geometry.Point{X: math.Inf(-1), Y: math.Inf(-1)}}
}

// add grows b to hold the disc round a point.
func (b *box) add(p geometry.Point, radius float64) {
	b.min = geometry.Point{X: min(b.min.X, p.X-radius), Y: min(b.min.Y, p.Y-radius)}
	b.max = geometry.Point{X: max(b.max.X, p.X+radius), Y: max(b.max.Y, p.Y+radius)}
}

// confinement returns the scale and then the shift that bring b inside the canvas
// and change it least. They vary continuously with b, so nothing jumps.
func (b box) confinement() (scale float64, shift geometry.Point) {
	size := b.max.Sub(b.min)
	scale = 2 * safeExtent / max(size.X, size.Y, 2*safeExtent)
	inwards := func(lo, hi float64) float64 { return max(-safeExtent-lo*scale, 0) + min(safeExtent-hi*scale, 0) }
	return scale, geometry.Point{X: inwards(b.min.X, b.max.X), Y: inwards(b.min.Y, b.max.Y)}
}

// confineFigure holds a figure inside the canvas, whatever its silhouette.
func (a *Avatar) confineFigure(f *Figure) {
	reach := a.options.Body.Reach() * max(f.Scale.X, f.Scale.Y)
	if f.Alpha == 0 || max(math.Abs(f.Offset.X), math.Abs(f.Offset.Y))+reach <= safeExtent {
		return
	}
	place, bounds := geometry.Place(geometry.Point{X: f.Scale.X * f.Narrowing, Y: f.Scale.Y}, f.Roll, f.Offset), emptyBox()
	for _, ring := range a.skin.outline {
		for _, p := range ring {
			bounds.add(place.Apply(p), 0)
		}
	}
	scale, shift := bounds.confinement()
	f.Scale, f.Offset = f.Scale.Mul(scale), f.Offset.Mul(scale).Add(shift)
}
