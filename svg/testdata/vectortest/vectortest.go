// Package vectortest has what the tests of SVG, Lottie and their tracks share.
package vectortest

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
	"github.com/buddy-avatar/buddy/raster"
)

// The ink and background of the pictures that are compared.
var (
	Blue  = color.NRGBA{0x10, 0x84, 0xfe, 0xff}
	White = color.NRGBA{0xff, 0xff, 0xff, 0xff}
)

// NodeModule returns the path of a file in one of the npm packages that .ci/run installs.
func NodeModule(t testing.TB, file string) string {
	t.Helper()
	_, here, _, _ := runtime.Caller(0)
	path := filepath.Join(filepath.Dir(here), "../../../.ci/node_modules", file)
	if _, err := os.Stat(path); err != nil {
		testenv.Missing(t, err)
	}
	return path
}

// Painted returns a frame, of any repeat, as package raster paints it in blue on white.
func Painted(clip geometry.Clip, frame int) *image.NRGBA {
	return raster.NewFilm(clip, Blue, White).Image(frame % clip.Frames)
}

// OnWhite returns the square of m that has its corner at a point, over white.
func OnWhite(m image.Image, corner image.Point, side int) *image.NRGBA {
	part := image.NewRGBA(image.Rect(0, 0, side, side)) // which is quicker to draw on, and the same once opaque
	draw.Draw(part, part.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(part, part.Rect, m, corner, draw.Over)
	return (*image.NRGBA)(part)
}

// MeanError returns the mean difference between two opaque pictures' levels, of 255.
func MeanError(a, b *image.NRGBA) float64 {
	sum := 0
	for i := range a.Pix {
		sum += int(max(a.Pix[i], b.Pix[i]) - min(a.Pix[i], b.Pix[i]))
	}
	return float64(sum) / float64(len(a.Pix)/4*3)
}

// WrongPixels counts the pixels of got that are more than the given levels from
// every colour that want has within one pixel. An edge may thus be antialiased in
// another way, but the inside of a shape must have the right colour.
func WrongPixels(got, want *image.NRGBA, levels int) (n int) {
	for i := 0; i < len(got.Pix); i++ {
		level := int(got.Pix[i])
		least, most := int(want.Pix[i]), int(want.Pix[i])
		if least-levels <= level && level <= most+levels {
			continue
		}
		for row := i - want.Stride; row <= i+want.Stride; row += want.Stride {
			for k := max(row-4, i%4); k <= row+4 && k < len(want.Pix); k += 4 {
				least, most = min(least, int(want.Pix[k])), max(most, int(want.Pix[k]))
			}
		}
		if level < least-levels || level > most+levels {
			n++
			i |= 3
		}
	}
	return n
}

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

	return geometry.Clip{Side: side, Frames: frames, Length: time.Second, Draw: func(s *geometry.Scene, frame int) {
		s.Reset(side)
		wave := math.Sin(2 * math.Pi * float64(frame) / float64(frames))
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
		if part := float64(frame) / float64(frames); part > 0.245 && part < 0.745 {
			add(8, geometry.Linear(place(8, 0.3, 0.3), three), 1, disc)
		} else {
			add(8, geometry.Paint{}, 1, disc)
		}
	}}
}
