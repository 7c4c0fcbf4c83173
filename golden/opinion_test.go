package golden_test

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"testing"

	"github.com/tdewolff/canvas"
	"github.com/tdewolff/canvas/renderers/rasterizer"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/golden"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/raster"
)

// The baselines come from our own rasteriser, so they cannot show that it is
// right. tdewolff/canvas shares no code with it, and needs no browser.

func TestCanvasDrawsTheBaselinesAlike(t *testing.T) {
	var largest int
	var mean float64
	for _, s := range sheets(t) {
		for i, cell := range s.film.Cells {
			r := secondOpinion(cell.Clip, cell.Clip.Scene(0), cell.Ink, s.film.Background)
			if !r.OK() {
				t.Errorf("%s, %s: %v", s.name, s.titles[i], r)
			}
			largest, mean = max(largest, r.Largest), max(mean, r.Mean*float64(cell.Clip.Side))
		}
	}
	t.Logf("largest error %d, mean error up to %.1f/side", largest, mean)
}

func TestCanvasDisagreesWithPlantedFaults(t *testing.T) {
	for name, plant := range map[string]func(*geometry.Scene){
		"layers swapped": func(s *geometry.Scene) { slices.Reverse(s.Shapes) },
		"a faded body": func(s *geometry.Scene) {
			s.Shapes[slices.IndexFunc(s.Shapes, func(s geometry.Shape) bool { return s.UsesInk() })].Alpha -= 16
		},
		"gradients reversed": func(s *geometry.Scene) {
			for i := range s.Shapes {
				p := &s.Shapes[i].Paint
				p.From, p.To = p.To, p.From
			}
		},
	} {
		for _, size := range []int{16, 20, 24, 64} {
			still := avatar(t, motion.Options{Size: size}).Play(motion.Done).Still()
			scene := still.Scene(0)
			plant(scene)
			if r := secondOpinion(still, scene, ink.Default(), ink.Light.Background()); r.Status != golden.Different {
				t.Errorf("%s at %d px: %v", name, size, r)
			}
		}
	}
}

// secondOpinion compares our picture of a still with canvas's of a scene. Both
// find exact areas, but canvas rounds vertices to 1/64 px.
func secondOpinion(still geometry.Clip, scene *geometry.Scene, ink, background color.NRGBA) golden.Result {
	ours := raster.NewFilm(still, ink, background).Image(0)
	bounds := golden.Options{Tolerance: 12, Mean: 12 / float64(still.Side)}
	return golden.Compare(golden.Image(drawWithCanvas(scene, ink, background)), golden.Image(ours), bounds)
}

func drawWithCanvas(s *geometry.Scene, ink, background color.NRGBA) image.Image {
	m := image.NewRGBA(image.Rect(0, 0, s.Side, s.Side))
	draw.Draw(m, m.Rect, image.NewUniform(background), image.Point{}, draw.Src)
	r := rasterizer.FromImage(m, canvas.DPMM(1), canvas.LinearColorSpace{}) // which blends values as they are
	point := func(v geometry.Vertex) canvas.Point {
		return canvas.Point{X: float64(v.X), Y: float64(v.Y)}.Div(geometry.Subpixels)
	}
	for _, shape := range s.Shapes {
		paint := func(c color.NRGBA) color.RGBA {
			c.A = shape.Alpha
			return color.RGBAModel.Convert(c).(color.RGBA)
		}
		style := canvas.Style{Fill: canvas.Paint{Color: paint(ink)}}
		if g := shape.Paint; g.Kind == geometry.SolidPaint {
			style.Fill.Color = paint(g.Color)
		} else if !shape.UsesInk() {
			// canvas samples a gradient at a pixel's corner rather than its centre.
			half := canvas.Point{X: 0.5, Y: 0.5}
			gradient := canvas.NewLinearGradient(point(g.From).Sub(half), point(g.To).Sub(half))
			for _, stop := range g.Stops {
				gradient.Add(float64(stop.Offset)/geometry.MaxOffset, paint(stop.Color))
			}
			style.Fill = canvas.Paint{Gradient: gradient}
		}
		path := new(canvas.Path)
		for _, ring := range shape.Polygon {
			path.MoveTo(point(ring[0]).X, point(ring[0]).Y)
			for _, v := range ring[1:] {
				path.LineTo(point(v).X, point(v).Y)
			}
			path.Close()
		}
		r.RenderPath(path, style, canvas.Identity.ReflectYAbout(float64(s.Side)/2))
	}
	return m
}
