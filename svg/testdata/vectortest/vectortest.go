// Package vectortest has what the tests of SVG, Lottie and their tracks share.
package vectortest

import (
	"image"
	"image/color"
	"image/draw"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
	"github.com/buddy-avatar/buddy/raster"
)

// The ink and background of the pictures that are compared.
var (
	Blue  = color.NRGBA{0x10, 0x84, 0xfe, 0xff}
	White = color.NRGBA{0xff, 0xff, 0xff, 0xff}
)

// beside returns a path that is given from this package's folder.
func beside(path string) string {
	_, here, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(here), path)
}

// NodeModule returns the path of a file in one of the npm packages that .ci/run installs.
func NodeModule(t testing.TB, file string) string {
	t.Helper()
	path := beside("../../../.ci/node_modules/" + file)
	if _, err := os.Stat(path); err != nil {
		testenv.Missing(t, err)
	}
	return path
}

// PaintedHalf is [Painted] for a time in half frames, within the clip or at its end.
func PaintedHalf(clip geometry.Clip, half int) *image.NRGBA {
	if clip.Once || clip.Frames == 1 {
		half = min(half, 2*clip.Frames-2)
	}
	if half%2 == 1 {
		clip.Draw = clip.DrawHalfway
	}
	return Painted(clip, half/2)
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
