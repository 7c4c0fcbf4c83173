package picture

import (
	"image"
	"testing"

	"github.com/buddy-avatar/buddy/raster"
)

func filmsOf(t *testing.T, address string) []*raster.Film {
	t.Helper()
	p, err := flagged(address)
	must(t, err)
	films, err := p.Films()
	must(t, err)
	return films
}

// drawnIn returns the box round all that the films' cells draw, each from its own corner.
func drawnIn(films ...*raster.Film) (box image.Rectangle) {
	for _, f := range films {
		for _, cell := range f.Cells {
			for frame := range cell.Clip.Frames {
				for _, shape := range cell.Clip.Scene(frame).Shapes {
					box = box.Union(shape.Polygon.Bounds().Pixels())
				}
			}
		}
	}
	return box
}

func TestPaddingIsTheMarginRoundAllThatAFileShows(t *testing.T) {
	for address, margin := range map[string]int{
		"a.png?padding=0":                             0,
		"a.png?padding=0&state=done&time=0s":          0,
		"a.svg?padding=0.1&state=blocked":             10,
		"a.gif?padding=25%&mood=bouncing&fps=5":       25,
		"a.png?padding=0.05&atlas&fps=2":              5,
		"a.png?padding=0.05&sheet=states":             5,
		"a.json?padding=0.4&state=working&fps=5":      40,
		"a.gif?padding=0.2&timeline=idle,done&fps=10": 20,
	} {
		box := drawnIn(filmsOf(t, address+"&size=100")...)
		if first, last := min(box.Min.X, box.Min.Y), max(box.Max.X, box.Max.Y); first != margin || last != 100-margin {
			t.Errorf("%s draws in %v, want a margin of %d", address, box, margin)
		}
	}
	for _, bad := range []string{"-0.1", "0.5", "41%", "8", "nan"} {
		_, err := flagged("a.png?padding=" + bad)
		wantError(t, bad, err, "from 0 to 0.4")
	}
}

func TestAFaviconFillsItsCanvasAndFacesTheViewer(t *testing.T) {
	films := filmsOf(t, "a.ico?preset=favicon")
	for _, size := range []string{"180", "192", "512"} {
		films = append(films, filmsOf(t, "a.png?preset=favicon&size="+size)...)
	}
	for _, f := range films {
		if box := drawnIn(f); box != f.Bounds() {
			t.Errorf("the body takes %v of %v", box, f.Bounds())
		}
		if opaque := f.Image(0).Opaque(); opaque != (f.Width == appleSide) {
			t.Errorf("at %d px, opaque is %v", f.Width, opaque)
		}
		eyes := f.Cells[0].Clip.Scene(0).Shapes[0].Polygon[1:].Bounds().Pixels()
		if lean := eyes.Min.X + eyes.Max.X - f.Width; max(lean, -lean) > f.Width/16 {
			t.Errorf("at %d px the eyes are at %v", f.Width, eyes)
		}
	}
	if box := drawnIn(filmsOf(t, "a.png?preset=favicon&padding=0.25")...); box.Dx() != 16 {
		t.Errorf("with a padding of its own the body takes %v", box)
	}
}
