package vectortest

import (
	"image/color"
	"math"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
)

// Paints returns a loop of one second that has every kind of paint in motion, a
// hole, a shape that comes and goes, and one that changes its kind of paint.
func Paints(side, frames int) geometry.Clip {
	red, gold, green := color.NRGBA{0xe0, 0x20, 0x30, 0xff}, color.NRGBA{0xff, 0xc0, 0, 0xff}, color.NRGBA{0, 0x90, 0x50, 0xff}
	faded := color.NRGBA{0x80, 0, 0xc0, 0x30}
	three := []geometry.Stop{{Offset: 1000, Color: red}, {Offset: 4000, Color: gold}, {Offset: 9500, Color: green}}
	fading := []geometry.Stop{{Offset: 0, Color: gold}, {Offset: geometry.MaxOffset, Color: faded}}
	square := []geometry.Point{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}}
	disc := geometry.AppendCircle(nil, geometry.Point{}, 1, geometry.Tolerance(side))
	hole := []geometry.Point{{X: -0.4, Y: -0.4}, {X: 0, Y: 0.5}, {X: 0.4, Y: -0.4}}

	draw := func(s *geometry.Scene, frame float64) {
		s.Reset(side)
		wave := math.Sin(2 * math.Pi * frame / float64(frames))
		place := func(cell int, width, height float64) geometry.Affine {
			at := geometry.Point{X: float64(cell%3-1) + 0.05*wave, Y: float64(cell/3 - 1)}
			return geometry.Place(geometry.Point{X: width, Y: height * (1 + 0.2*wave)}, 0.6*wave, at).Then(s.View())
		}
		add := func(cell int, paint geometry.Paint, alpha float64, rings ...[]geometry.Point) {
			s.Add(geometry.Shape{ID: cell, Polygon: s.Snap(place(cell, 0.33, 0.3), rings...), Paint: paint, Alpha: uint8(geometry.Round(alpha * 255))})
		}
		add(0, geometry.Paint{}, 1, disc, hole)
		add(1, geometry.Solid(red), 0.6+0.4*wave, square)
		add(2, geometry.Solid(color.NRGBA{R: uint8(128 + 100*wave), G: 0x80, B: 0x20}), 1, disc)
		add(3, geometry.Linear(place(3, 0.3, 0.3), three), 1, square, hole)
		add(4, geometry.Radial(place(4, 0.4, 0.2), three), 1, square)
		add(5, geometry.Radial(geometry.Place(geometry.Point{X: 0.35, Y: 0.35}, 0, geometry.Point{X: 1, Y: 0.1 * wave}).Then(s.View()), fading), 1, square)
		add(6, geometry.Linear(place(6, 0.3, 0.3), fading), 0.8, disc)
		add(7, geometry.Solid(green), max(math.Abs(wave)-0.4, 0), square)
		if part := frame / float64(frames); part > 0.245 && part < 0.745 {
			add(8, geometry.Linear(place(8, 0.3, 0.3), three), 1, disc)
		} else {
			add(8, geometry.Paint{}, 1, disc)
		}
	}
	return geometry.Clip{
		Side: side, Frames: frames, Length: time.Second,
		Draw:        func(s *geometry.Scene, frame int) { draw(s, float64(frame)) },
		DrawHalfway: func(s *geometry.Scene, frame int) { draw(s, float64(frame)+0.5) },
	}
}
