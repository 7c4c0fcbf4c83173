package raster_test

import (
	"image/color"
	"math"
	"testing"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/raster"
)

func TestEveryPaintFollowsItsDefinition(t *testing.T) {
	const side, px = 60, geometry.Subpixels
	stops := []geometry.Stop{
		{Offset: 1000, Color: color.NRGBA{R: 250, G: 10, A: 0xff}},
		{Offset: 4000, Color: color.NRGBA{R: 50, G: 90, B: 200, A: 0xff}},
		{Offset: 9000, Color: color.NRGBA{G: 255, A: 40}},
	}
	along := func(offset float64) [4]float64 {
		from, to := stops[0], stops[1]
		if offset > 0.4 {
			from, to = stops[1], stops[2]
		}
		share := geometry.Clamp((offset*geometry.MaxOffset-float64(from.Offset))/float64(to.Offset-from.Offset), 0, 1)
		mix := func(a, b uint8) float64 { return geometry.Lerp(float64(a), float64(b), share) }
		return [4]float64{mix(from.Color.R, to.Color.R), mix(from.Color.G, to.Color.G), mix(from.Color.B, to.Color.B), mix(from.Color.A, to.Color.A)}
	}
	sheared := geometry.Affine{X: geometry.Point{X: 25 * px, Y: 5 * px}, Y: geometry.Point{X: 10 * px, Y: 20 * px}, Origin: geometry.Point{X: 28 * px, Y: 31 * px}}
	for name, c := range map[string]struct {
		paint geometry.Paint
		want  func(geometry.Point) [4]float64
	}{
		"solid":          {geometry.Solid(color.NRGBA{R: 1, G: 2, B: 3}), func(geometry.Point) [4]float64 { return [4]float64{1, 2, 3, 255} }},
		"linear":         {geometry.Linear(sheared, stops), func(p geometry.Point) [4]float64 { return along(p.X) }},
		"radial":         {geometry.Radial(sheared, stops), func(p geometry.Point) [4]float64 { return along(p.Len()) }},
		"without length": {geometry.Linear(geometry.Affine{}, stops), func(geometry.Point) [4]float64 { return along(1) }},
		"without area":   {geometry.Radial(geometry.Affine{X: sheared.X}, stops), func(geometry.Point) [4]float64 { return along(1) }},
		"without stops":  {geometry.Linear(sheared, nil), func(geometry.Point) [4]float64 { return [4]float64{} }},
	} {
		m := raster.NewFilm(clipOf(side, geometry.Shape{Polygon: rectangle(0, 0, side, side), Paint: c.paint, Alpha: 0xff}), ink.Default(), color.NRGBA{}).Image(0)
		worst := 0.0
		for i := range side * side {
			p := geometry.Point{X: float64(i%side) + 0.5, Y: float64(i/side) + 0.5}.Mul(px).Sub(sheared.Origin)
			for channel, want := range c.want(geometry.Point{X: p.Cross(sheared.Y), Y: sheared.X.Cross(p)}.Mul(1 / sheared.X.Cross(sheared.Y))) {
				worst = max(worst, math.Abs(float64(m.Pix[4*i+channel])-want))
			}
		}
		if worst > 1.5 {
			t.Errorf("%s: a channel is off by %.1f", name, worst)
		}
	}
}
