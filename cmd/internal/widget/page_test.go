package widget_test

import (
	_ "embed"
	"image"
	"image/color"
	"testing"

	"github.com/buddy-avatar/buddy/cmd/internal/server"
	"github.com/buddy-avatar/buddy/cmd/internal/server/servertest"
	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/golden/testdata/chrometest"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/raster"
)

//go:embed testdata/probe.js
var probe string

func TestMain(m *testing.M) { chrometest.Main(m) }

// head starts a page that loads the widget from base.
func head(base string) string {
	return `<script nonce="n">` + probe + `</script><script nonce="n" type="module" src="` + base + `/widget.js"></script>`
}

// start returns a blank tab and a real server. The test fails if it leaves an
// error on the page.
func start(t *testing.T) (*servertest.Tab, *servertest.Site) {
	t.Parallel()
	site := servertest.Start(t, server.New(server.Config{}))
	tab := servertest.NewTab(t, chrometest.Shared(t))
	t.Cleanup(func() {
		if problems := servertest.Eval[[]string](tab, "window.problems ?? []"); len(problems) > 0 {
			t.Errorf("errors on the page: %q", problems)
		}
	})
	return tab, site
}

// open shows body, and returns once all its avatars do.
func open(t *testing.T, body string) (*servertest.Tab, *servertest.Site) {
	t.Helper()
	tab, site := start(t)
	tab.Open(site.Page(head("") + body))
	tab.Wait("all().every(a => a.showing)")
	return tab, site
}

func newAvatar(t *testing.T, o motion.Options) *motion.Avatar {
	t.Helper()
	a, err := motion.NewAvatar(o)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

var white = color.NRGBA{0xff, 0xff, 0xff, 0xff}

// A gap is how far two pictures are apart, in levels of a channel.
type gap struct {
	worst int
	mean  float64
}

// measure compares a screenshot, from a corner on, with a frame painted on white.
// It takes in a margin of a pixel, where another frame would bleed.
func measure(shot image.Image, corner image.Point, clip geometry.Clip, frame int, ink color.NRGBA) (g gap) {
	want := raster.NewFilm(clip, ink, white).Image(frame)
	area := want.Rect.Inset(-1).Intersect(shot.Bounds().Sub(corner))
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			a, b := white, color.NRGBAModel.Convert(shot.At(corner.X+x, corner.Y+y)).(color.NRGBA)
			if image.Pt(x, y).In(want.Rect) {
				a = want.NRGBAAt(x, y)
			}
			d := max(distance(a.R, b.R), distance(a.G, b.G), distance(a.B, b.B))
			g.worst = max(g.worst, d)
			g.mean += float64(d) / float64(area.Dx()*area.Dy())
		}
	}
	return g
}

func distance(a, b uint8) int { return int(max(a, b) - min(a, b)) }

// matches allows a strip the rounding of its two layers, and SVG the difference
// between Chromium's antialiasing and exact area.
func (g gap) matches(renderer string) bool {
	if renderer == "strip" {
		return g.worst <= 3
	}
	return g.worst <= 48 && g.mean <= 2
}

// cornerOf returns where an avatar is, in device pixels.
func cornerOf(tab *servertest.Tab, avatar string) image.Point {
	at := servertest.Eval[[2]int](tab, "['x', 'y'].map(k => Math.round("+avatar+".getBoundingClientRect()[k] * devicePixelRatio + 0.001))") // a half rounds up
	return image.Pt(at[0], at[1])
}
