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

// add grows b to hold some lines, with a margin round them.
func (b *box) add(lines [][]geometry.Point, margin float64) {
	for _, line := range lines {
		for _, p := range line {
			b.addPoint(p, margin)
		}
	}
}

// addPoint compares by hand: min and max cost several times as much, for the sake of NaN.
func (b *box) addPoint(p geometry.Point, margin float64) {
	if p.X-margin < b.min.X {
		b.min.X = p.X - margin
	}
	if p.X+margin > b.max.X {
		b.max.X = p.X + margin
	}
	if p.Y-margin < b.min.Y {
		b.min.Y = p.Y - margin
	}
	if p.Y+margin > b.max.Y {
		b.max.Y = p.Y + margin
	}
}

// confinement returns the scale and then the shift that bring b inside the canvas
// and change it least. They vary continuously with b, so nothing jumps.
func (b box) confinement() (scale float64, shift geometry.Point) {
	size := b.max.Sub(b.min)
	scale = 2 * safeExtent / max(size.X, size.Y, 2*safeExtent)
	inwards := func(lo, hi float64) float64 { return max(-safeExtent-lo*scale, 0) + min(safeExtent-hi*scale, 0) }
	return scale, geometry.Point{X: inwards(b.min.X, b.max.X), Y: inwards(b.min.Y, b.max.Y)}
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
	place, bounds := a.placement(f, f.Narrowing), emptyBox()
	for _, ring := range a.silhouette(p) {
		for _, point := range ring {
			bounds.addPoint(place.Apply(point), 0)
		}
	}
	scale, shift := bounds.confinement()
	f.Scale, f.Offset = f.Scale.Mul(scale), f.Offset.Mul(scale).Add(shift)
}
