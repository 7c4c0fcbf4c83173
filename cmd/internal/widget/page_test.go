package widget_test

import (
	"context"
	_ "embed"
	"fmt"
	"image"
	"image/color"
	"net/http"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/buddy-avatar/buddy/cmd/internal/server"
	"github.com/buddy-avatar/buddy/cmd/internal/server/servertest"
	"github.com/buddy-avatar/buddy/cmd/npm/bundle"
	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/golden/testdata/chrometest"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/raster"
)

//go:embed testdata/probe.js
var probe string

//go:embed testdata/worker-probe.js
var workerProbe string

func TestMain(m *testing.M) { chrometest.Main(m) }

// A source is where the element's frames come from.
type source struct {
	name string
	// drawn is the renderer for frames that are not a strip.
	drawn   string
	handler func(t *testing.T) http.Handler
}

var (
	sprites = source{"sprites", "svg", func(*testing.T) http.Handler { return server.New(server.Config{}) }}
	engine  = source{"engine", "canvas", packageHost}
)

// onBoth runs a test against each source.
func onBoth(t *testing.T, test func(t *testing.T, s source)) {
	t.Parallel()
	for _, s := range []source{sprites, engine} {
		t.Run(s.name, func(t *testing.T) { test(t, s) })
	}
}

var buildPackage = sync.OnceValues(func() (bundle.Files, error) { return bundle.Build(context.Background()) })

// packageHost serves the npm package as a plain web host would, but for two things:
// its script has the sprites' name, and its worker counts callbacks.
func packageHost(t *testing.T) http.Handler {
	t.Helper()
	chrometest.Shared(t) // building is not worth it without a browser
	files, err := buildPackage()
	if err != nil {
		t.Fatal(err)
	}
	folder := fstest.MapFS{"widget.js": {Data: files["index.js"]}}
	for name, data := range files {
		folder[name] = &fstest.MapFile{Data: data}
	}
	folder["worker.js"].Data = append([]byte(workerProbe), files["worker.js"]...)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		http.FileServerFS(folder).ServeHTTP(w, r)
	})
}

// head starts a page that loads the widget from base.
func head(base string) string {
	return `<script nonce="n">` + probe + `</script><script nonce="n" type="module" src="` + base + `/widget.js"></script>`
}

// start returns a blank tab and the source's site. The test fails if it leaves an
// error on the page.
func (s source) start(t *testing.T) (*servertest.Tab, *servertest.Site) {
	t.Parallel()
	site := servertest.Start(t, s.handler(t))
	tab := servertest.NewTab(t, chrometest.Shared(t))
	t.Cleanup(func() {
		if problems := servertest.Eval[[]string](tab, "window.problems ?? []"); len(problems) > 0 {
			t.Errorf("errors on the page: %q", problems)
		}
	})
	return tab, site
}

// open shows body, and returns once all its avatars do, in the renderer that they keep.
func (s source) open(t *testing.T, body string) (*servertest.Tab, *servertest.Site) {
	t.Helper()
	tab, site := s.start(t)
	tab.Open(site.Page(head("") + body))
	tab.Wait("all().every(ready)")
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

// matches allows a server's strip the rounding of its two layers, and whatever
// Chromium paints the difference between its antialiasing and exact area.
func (s source) matches(g gap, renderer string) bool {
	if renderer == "strip" && s.name == sprites.name {
		return g.worst <= 3
	}
	if s.name == engine.name {
		return g.worst <= 79 && g.mean <= 2 // what check --browser allows the blue ink
	}
	return g.worst <= 48 && g.mean <= 2
}

// eventually looks at screenshots until it has no complaint, since a worker paints
// in its own time. If that never happens, it reports the last ones.
func eventually(t *testing.T, tab *servertest.Tab, look func(shot image.Image, complain func(format string, args ...any))) {
	t.Helper()
	var complaints []string
	defer func() {
		for _, complaint := range complaints {
			t.Log(complaint)
		}
	}()
	servertest.Until(t, "the right pixels", func() bool {
		complaints = nil
		look(tab.Screenshot(), func(format string, args ...any) { complaints = append(complaints, fmt.Sprintf(format, args...)) })
		return complaints == nil
	})
}

// shows waits until an avatar shows a frame.
func (s source) shows(t *testing.T, tab *servertest.Tab, avatar string, clip geometry.Clip, frame int, ink color.NRGBA) {
	t.Helper()
	eventually(t, tab, func(shot image.Image, complain func(string, ...any)) {
		if g := measure(shot, cornerOf(tab, avatar), clip, frame, ink); !s.matches(g, servertest.Eval[string](tab, "renderer("+avatar+")")) {
			complain("%s is off by %+v", avatar, g)
		}
	})
}

// cornerOf returns where an avatar is, in device pixels.
func cornerOf(tab *servertest.Tab, avatar string) image.Point {
	at := servertest.Eval[[2]int](tab, "['x', 'y'].map(k => Math.round(inside("+avatar+", '#box')[0].getBoundingClientRect()[k] * devicePixelRatio + 0.001))") // a half rounds up
	return image.Pt(at[0], at[1])
}
