package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	imagedraw "image/draw"
	"image/gif"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/golden"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
	"github.com/buddy-avatar/buddy/raster"
)

func filmOf(t *testing.T, p *Picture) *raster.Film {
	t.Helper()
	films, err := p.Films()
	must(t, err)
	return films[0]
}

func TestAWebPShowsWhatAnAPNGDoes(t *testing.T) {
	const loops, once = "&state=done&size=40&fps=10", "&loop=once"
	file := func(name, options string) golden.Source { return golden.Bytes(draw(t, name+"?animate"+options)) }
	for _, options := range []string{loops, loops + once, loops + "&background=14161a"} {
		if r := golden.Compare(file("a.png", options), file("a.webp", options), golden.Options{}); r.Status != golden.Same {
			t.Errorf("%s: %v", options, r)
		}
	}
}

func TestAVideoThatPlaysOnceEndsOnTheRestingPose(t *testing.T) {
	ffmpeg := testenv.Need(t, "ffmpeg")
	t.Chdir(t.TempDir())
	for _, name := range []string{"a.mp4", "a.webm"} {
		p := write(t, name+"?state=done&size=40&fps=10&loop=once")
		pixels, err := exec.Command(ffmpeg, strings.Fields("-v error -i "+name+" -f rawvideo -pix_fmt gray -")...).Output()
		must(t, err)
		f := filmOf(t, p)
		if !f.Once || len(pixels) != f.Frames*40*40 {
			t.Fatalf("%s has %d frames, want the %d of one play", name, len(pixels)/(40*40), f.Frames)
		}
		want := f.Image(f.Frames - 1)
		for i, got := range pixels[len(pixels)-40*40:] {
			if d := int(got) - int(color.GrayModel.Convert(want.At(i%40, i/40)).(color.Gray).Y); max(d, -d) > 40 {
				t.Fatalf("%s: the last frame is off by %d at (%d, %d)", name, d, i%40, i/40)
			}
		}
	}
}

func TestALogosGIFKeepsItsFlatColoursExact(t *testing.T) {
	logo, err := filepath.Abs("../../docs/pictures/ember.svg")
	must(t, err)
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("logo.yaml", fmt.Appendf(nil, "{version: 1, outline: %q, fill: original}", logo), 0o666))
	for _, options := range []string{"size=64", "size=160&theme=dark", "size=64&quality=fast", "size=64&quality=best"} {
		f := filmOf(t, write(t, "a.gif?character=logo.yaml&state=done&fps=15&"+options))
		file, err := os.ReadFile("a.gif")
		must(t, err)
		g, err := gif.DecodeAll(bytes.NewReader(file))
		must(t, err)
		screen, seen := image.NewNRGBA(f.Bounds()), map[color.NRGBA]bool{}
		var scene geometry.Scene
		for i, frame := range g.Image {
			imagedraw.Draw(screen, frame.Rect, frame, frame.Rect.Min, imagedraw.Over)
			f.Cells[0].Clip.Draw(&scene, i)
			painted := f.Image(i)
			for k := range f.Width * f.Height {
				got, want := screen.NRGBAAt(k%f.Width, k/f.Width), painted.NRGBAAt(k%f.Width, k/f.Width)
				if !slices.ContainsFunc(scene.Shapes, func(s geometry.Shape) bool { return s.Paint.Kind == geometry.SolidPaint && s.Paint.Color == want }) {
					continue
				}
				if seen[want] = true; got != want {
					t.Fatalf("%s: in frame %d, %v has become %v", options, i, want, got)
				}
			}
		}
		if len(seen) < 3 {
			t.Errorf("%s: only %d flat colours show", options, len(seen))
		}
	}
}
