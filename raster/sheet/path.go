package sheet

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/fogleman/gg"

	"github.com/buddy-avatar/buddy/geometry"
)

// A path is a set of closed rings in device pixels, filled by the non-zero rule.
type path [][]geometry.Point

// appendCurve appends the Bézier curve from the end of ring through the rest of
// its control points.
func appendCurve(ring, controls []geometry.Point) []geometry.Point {
	const steps = 8 // a glyph's curves are short
	start := ring[len(ring)-1]
	for step := 1; step <= steps; step++ {
		p := [4]geometry.Point{start}
		for n := copy(p[1:], controls); n > 0; n-- {
			for i := range n {
				p[i] = p[i].Lerp(p[i+1], float64(step)/steps)
			}
		}
		ring = append(ring, p[0])
	}
	return ring
}

func roundedRectangle(r image.Rectangle, radius float64) path {
	const tolerance = 0.02
	left, top := float64(r.Min.X)+radius, float64(r.Min.Y)+radius
	right, bottom := float64(r.Max.X)-radius, float64(r.Max.Y)-radius
	var ring []geometry.Point
	arm := geometry.Point{X: -radius}
	for _, centre := range []geometry.Point{{X: left, Y: top}, {X: right, Y: top}, {X: right, Y: bottom}, {X: left, Y: bottom}} {
		if radius == 0 {
			ring = append(ring, centre)
			continue
		}
		ring = geometry.AppendArc(ring, centre, arm, math.Pi/2, tolerance)
		arm = arm.Rotate(geometry.Point{Y: 1})
	}
	return path{ring}
}

// A mark is a path at its place on the backdrop.
type mark struct {
	path  path
	at    image.Point
	color color.NRGBA
}

// paint returns the marks on a background.
//
// gg fills in integers, but computes curves and strokes in floats and truncates
// them to 1/64 px, which fused multiply-add can tip either way. So it gets
// nothing but straight lines between points already on that grid.
func paint(bounds image.Rectangle, background color.NRGBA, marks []mark) *image.NRGBA {
	canvas := image.NewRGBA(bounds)
	dc := gg.NewContextForRGBA(canvas)
	dc.SetColor(background)
	dc.Clear()
	snap := func(v float64, offset int) float64 { return float64(geometry.Round(v*64)+offset*64) / 64 }
	for _, m := range marks {
		for _, ring := range m.path {
			dc.NewSubPath()
			for _, p := range ring {
				dc.LineTo(snap(p.X, m.at.X), snap(p.Y, m.at.Y))
			}
			dc.ClosePath()
		}
		dc.SetColor(m.color)
		dc.Fill()
	}
	backdrop := &image.NRGBA{Pix: canvas.Pix, Stride: canvas.Stride, Rect: bounds}
	if background.A != 0xff {
		draw.Draw(backdrop, bounds, canvas, image.Point{}, draw.Src) // undoes the premultiplication in place
	}
	return backdrop
}
