package raster_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"testing"

	"golang.org/x/image/vector"
	"pgregory.net/rapid"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/raster"
)

func clipOf(side int, shapes ...geometry.Shape) geometry.Clip {
	return geometry.Clip{Side: side, Frames: 1, Draw: func(s *geometry.Scene, _ int) {
		s.Reset(side)
		s.Shapes = append(s.Shapes, shapes...)
	}}
}

func rectangle(x0, y0, x1, y1 int32) geometry.Polygon {
	const px = geometry.Subpixels
	return geometry.Polygon{{{X: x0 * px, Y: y0 * px}, {X: x1 * px, Y: y0 * px}, {X: x1 * px, Y: y1 * px}, {X: x0 * px, Y: y1 * px}}}
}

func largestDifference(a, b []byte) (largest int) {
	for i := range a {
		largest = max(largest, int(a[i])-int(b[i]), int(b[i])-int(a[i]))
	}
	return largest
}

// The oracle is made wider than 512 px, where it computes in floating point.
func TestCoverageAgreesWithVector(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.IntRange(1, 150).Draw(t, "side")
		coordinate := rapid.Int32Range(0, int32(side*geometry.Subpixels))
		vertex := rapid.Custom(func(t *rapid.T) geometry.Vertex {
			return geometry.Vertex{X: coordinate.Draw(t, "x"), Y: coordinate.Draw(t, "y")}
		})
		ring := geometry.Ring(rapid.SliceOfN(vertex, 3, 7).Draw(t, "ring"))

		oracle := vector.NewRasterizer(513, side)
		oracle.MoveTo(float32(ring[0].X)/geometry.Subpixels, float32(ring[0].Y)/geometry.Subpixels)
		for _, v := range ring[1:] {
			oracle.LineTo(float32(v.X)/geometry.Subpixels, float32(v.Y)/geometry.Subpixels)
		}
		oracle.ClosePath()
		want := image.NewAlpha(oracle.Bounds())
		oracle.Draw(want, want.Rect, image.Opaque, image.Point{})

		got := raster.NewFilm(clipOf(side, geometry.Shape{Polygon: geometry.Polygon{ring}, Alpha: 0xff}), ink.Default(), color.NRGBA{}).Image(0)
		for y := range side {
			for x := range side {
				// Each edge through a pixel is rounded to a subpixel, which is one level.
				if a, b := int(got.NRGBAAt(x, y).A), int(want.AlphaAt(x, y).A); max(a-b, b-a) > 1+len(ring)/2 {
					t.Fatalf("coverage at (%d, %d) is %d, and %d in vector", x, y, a, b)
				}
			}
		}
	})
}

func TestAShapeIsCutOffAtItsCell(t *testing.T) {
	huge := clipOf(4, geometry.Shape{Polygon: rectangle(-1e6, -1e6, 1e6, 2), Alpha: 0xff})
	film := &raster.Film{Width: 8, Height: 8, Frames: 1, Cells: []raster.Cell{{At: image.Pt(2, 2), Clip: huge, Ink: ink.Default()}}}
	m := film.Image(0)
	for y := range 8 {
		for x := range 8 {
			if painted, want := m.NRGBAAt(x, y).A != 0, image.Pt(x, y).In(image.Rect(2, 2, 6, 4)); painted != want {
				t.Errorf("(%d, %d): painted is %v", x, y, painted)
			}
		}
	}
}

func TestAGradientIsSampledAtPixelCentresAndExtended(t *testing.T) {
	g := geometry.Paint{Kind: geometry.LinearPaint, From: geometry.Vertex{X: 10 * geometry.Subpixels}, To: geometry.Vertex{X: 50 * geometry.Subpixels}}
	reds := [5]float64{0, 200, 100, 255, 40}
	for k, red := range reds {
		g.Stops = append(g.Stops, geometry.Stop{Offset: int32(k) * geometry.MaxOffset / 4, Color: color.NRGBA{R: uint8(red), G: 255 - uint8(red), B: 7, A: 0xff}})
	}
	m := raster.NewFilm(clipOf(60, geometry.Shape{Polygon: rectangle(0, 0, 60, 60), Paint: g, Alpha: 0xff}), ink.Default(), color.NRGBA{}).Image(0)
	for x := range 60 {
		position := geometry.Clamp((float64(x)+0.5-10)/10, 0, 3.9999)
		k, share := math.Modf(position)
		want := geometry.Lerp(reds[int(k)], reds[int(k)+1], share)
		if got := m.NRGBAAt(x, 30); math.Abs(float64(got.R)-want) > 1.3 || math.Abs(float64(got.G)-255+want) > 1.3 || got.B != 7 || got.A != 0xff {
			t.Errorf("x = %d: got %v, want red %.1f", x, got, want)
		}
	}
}

func TestPaintingOnTransparencyAgreesWithPaintingOnAColour(t *testing.T) {
	film := stateFilm(t, motion.Done, 64)
	want := film.Image(0)
	background := film.Background
	film.Background = color.NRGBA{}
	got := film.Image(0)
	for i := 0; i < len(got.Pix); i += 4 {
		alpha := float64(got.Pix[i+3]) / 0xff
		for c, under := range []uint8{background.R, background.G, background.B, 0xff} {
			got.Pix[i+c] = uint8(math.Round(geometry.Lerp(float64(under), float64(got.Pix[i+c]), alpha)))
		}
		got.Pix[i+3] = 0xff
	}
	if d := largestDifference(got.Pix, want.Pix); d > 2 {
		t.Errorf("composited afterwards, a channel is off by %d", d)
	}
}

func TestTheLayersAddUpToThePicture(t *testing.T) {
	film := stateFilm(t, motion.Done, 48)
	film.Background = color.NRGBA{}
	premultiplied := func(layer raster.Layer) []byte {
		film.Cells[0].Layer = layer
		m := film.Image(0)
		for i := range m.Pix {
			if i%4 != 3 {
				m.Pix[i] = uint8((int(m.Pix[i])*int(m.Pix[i|3]) + 127) / 255)
			}
		}
		return m.Pix
	}
	sum, ribbons := premultiplied(raster.InkLayer), premultiplied(raster.RibbonLayer)
	for i, v := range ribbons {
		sum[i] = uint8(min(int(sum[i])+int(v), 0xff))
	}
	if d := largestDifference(sum, premultiplied(raster.AllLayers)); d > 3 {
		t.Errorf("a channel is off by %d", d)
	}
}

func TestRepaintingOnlyChangesGivesTheSamePixels(t *testing.T) {
	film := &raster.Film{Width: 6*50 + 3, Height: 55, Frames: 400, Background: ink.Dark.Background()}
	for i, state := range motion.States() {
		cell := stateFilm(t, state, 47).Cells[0]
		cell.At = image.Pt(3+50*i, i)
		film.Cells = append(film.Cells, cell)
	}
	painter := raster.NewPainter(film)
	rapid.Check(t, func(t *rapid.T) {
		first := rapid.IntRange(0, film.Frames-3).Draw(t, "frame")
		for frame := first; frame < first+3; frame++ {
			if !bytes.Equal(painter.Paint(frame).Pix, film.Image(frame).Pix) {
				t.Fatalf("frame %d differs from a fresh painting", frame)
			}
		}
	})
}
