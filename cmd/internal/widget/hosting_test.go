package widget_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/buddy-avatar/buddy/cmd/internal/server"
	"github.com/buddy-avatar/buddy/cmd/internal/server/servertest"
	"github.com/buddy-avatar/buddy/cmd/internal/sprite"
	"github.com/buddy-avatar/buddy/cmd/internal/widget"
	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
)

const bothRenderers = `<buddy-avatar id="strip0" size="24" state="done" paused></buddy-avatar>
	<buddy-avatar id="svg0" size="24" state="done" renderer="svg" paused></buddy-avatar>`

// checkBothRenderers looks at the avatars of bothRenderers amid their ribbons.
func (s source) checkBothRenderers(t *testing.T, tab *servertest.Tab) {
	t.Helper()
	tab.Wait("renderer(strip0) === 'strip' && renderer(svg0) === '" + s.drawn + "' && svg0.showing")
	tab.Run("strip0.currentTime = svg0.currentTime = 2000")
	clip := newAvatar(t, motion.Options{Size: 24}).Play(motion.Done).Frames(30)
	s.shows(t, tab, "strip0", clip, 60, ink.Default())
	s.shows(t, tab, "svg0", clip, 60, ink.Default())
}

func TestItWorksUnderAStrictCSPFromAnotherOriginUnderAPrefix(t *testing.T) {
	tab, site := sprites.start(t)
	other := servertest.Start(t, http.StripPrefix("/deep/buddy", server.New(server.Config{})))
	policy := fmt.Sprintf("default-src 'none'; script-src 'nonce-n'; connect-src %s; img-src %[1]s %s/favicon.ico; require-trusted-types-for 'script'; trusted-types 'none'",
		other.URL, site.URL)
	tab.Open(site.Page(head(other.URL+"/deep/buddy")+`<table><td><div>`+strings.ReplaceAll(bothRenderers, "\n\t", "</div><td><div>"), "Content-Security-Policy", policy))
	sprites.checkBothRenderers(t, tab)
	tab.Run("for (const a of all()) Object.assign(a, {paused: false, state: 'thinking'})")
	tab.Wait("all().every(a => a.showing === 'thinking')")
}

func TestItKeepsWhatItHasWhileTheServerIsAwayAndRecovers(t *testing.T) {
	tab, site := sprites.open(t, `<buddy-avatar id="a" size="24" state="thinking"></buddy-avatar>`)
	tab.Run("a.motion = 'reduced'")
	tab.Wait("renderer(a) === 'svg'") // so the stills have arrived
	site.SetAway(true)
	tab.Run("a.motion = null")
	tab.Wait("running(a).length === 1")

	tab.Run("a.state = 'done'; document.body.insertAdjacentHTML('beforeend', '<buddy-avatar id=b size=20></buddy-avatar>')")
	tab.Wait("a.showing === 'done' && renderer(a) === 'svg'") // the truth, if only as a still
	tab.Run("a.state = 'thinking'")
	tab.Wait("strip(a).includes('thinking/loop')")
	tab.Run("a.state = 'working'")
	tab.Wait("a.showing === 'working'")
	tab.Check("!b.showing && problems.length")

	site.SetAway(false)
	tab.Wait("strip(a).includes('working/loop') && running(a).length === 1 && b.showing === 'idle'")
	tab.Run("problems.length = 0")
}

func TestItFollowsAServerOrAFolderToANewVersion(t *testing.T) {
	dir := t.TempDir()
	if _, _, err := widget.Export(t.Context(), dir, []sprite.Set{{Shape: "blob", Size: 24, Cell: 24, FPS: 30}}, nil); err != nil {
		t.Fatal(err)
	}
	t.Run("server", func(t *testing.T) { checkUpgrade(t, server.New(server.Config{})) })
	t.Run("folder", func(t *testing.T) { checkUpgrade(t, http.FileServerFS(os.DirFS(dir))) })
}

// checkUpgrade has s pose as an older version at first.
func checkUpgrade(t *testing.T, s http.Handler) {
	var upgraded atomic.Bool
	site := servertest.Start(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if upgraded.Load() {
			s.ServeHTTP(w, r)
			return
		}
		r.URL.Path = strings.Replace(r.URL.Path, "/old/", "/"+sprite.Version()+"/", 1)
		r.Header.Del("Accept-Encoding")
		answer := httptest.NewRecorder()
		s.ServeHTTP(answer, r)
		w.Header().Set("Content-Type", answer.Header().Get("Content-Type"))
		w.Header().Set("Cache-Control", "max-age=3600")
		fmt.Fprint(w, strings.ReplaceAll(answer.Body.String(), sprite.Version(), "old"))
	}))
	tab, _ := sprites.start(t)
	tab.Open(site.Page(head("") + `<buddy-avatar id="a" size="24"></buddy-avatar>`))
	tab.Wait("a.showing && strip(a).includes('/old/')")
	upgraded.Store(true)
	tab.Run("a.state = 'thinking'")
	tab.Wait("strip(a).includes('" + sprite.Version() + "/blob_24_24_30/thinking/')")
	tab.Run("problems.length = 0")
}

func TestAnExportedFolderWorksFromAPlainFileServer(t *testing.T) {
	dir := t.TempDir()
	happy, _ := motion.ParseMood("happy")
	sets := []sprite.Set{{Shape: "blob", Size: 24, Cell: 24, FPS: 30}, {Shape: "blob", Size: 16, Cell: 16, FPS: 30}, {Shape: "gem", Size: 24, Cell: 24, FPS: 30}}
	if _, _, err := widget.Export(t.Context(), filepath.Join(dir, "buddy"), sets, []motion.Mood{happy}); err != nil {
		t.Fatal(err)
	}
	site := servertest.Start(t, http.FileServerFS(os.DirFS(dir)))
	tab, _ := sprites.start(t)
	tab.Open(site.Page(head("/buddy") + bothRenderers + ` <buddy-avatar id="a" size="18" project="demo" mood="happy"></buddy-avatar>`))
	sprites.checkBothRenderers(t, tab)
	// No strip has its pixels, so it takes the nearest size as SVG, which stays sharp.
	tab.Wait("a.showing === 'mood-happy'")
	tab.Check("renderer(a) === 'svg' && inside(a, 'svg')[0].getAttribute('width') === '16' && ink(a) === '#ff6700'")

	tab.Run("Object.assign(a, {size: 1500, renderer: 'strip'}); await frames(10)") // blown up so far, a strip draws nothing
	tab.Wait("inside(a, 'svg')[0]?.getAttribute('width') === '24'")

	tab.Run("Object.assign(a, {size: 24, project: null, mood: null, seed: 'a'})")
	tab.Wait("strip(a).includes('gem_24_24_30/idle/')")

	// Seeds of many lengths, to cross the hash's block boundaries.
	tab.Run(`const {chooser} = await import("/buddy/v1/nearest.js"), index = await (await fetch("/buddy/v1/sprites.json")).json()
		const manifest = await (await fetch("/buddy/v1/" + index.sets[0].manifest)).json()
		index.sets = index.shapes.map(shape => ({options: {shape}, size: 24, cell: 24, manifest: shape}))
		window.choose = chooser(index, async shape => ({...manifest, shape}))`)
	for n := 0; n < 140; n += 5 {
		seed := "é🚀" + strings.Repeat("x", n)
		got := servertest.Eval[sprite.Manifest](tab, "await choose('http://localhost/?size=24&scale=1&seed="+seed+"')")
		body, _ := geometry.ParseBody(got.Shape)
		if id := motion.Identify(seed); got.Ink.Exact != ink.Hex(id.Ink) || body != id.Body || *got.Phase != id.Phase {
			t.Errorf("seed %q gives %s, %s and %v, unlike Go", seed, got.Ink.Exact, got.Shape, *got.Phase)
		}
	}
}

func TestTheScriptIsUnder10kBAsServed(t *testing.T) {
	request, answer := httptest.NewRequest(http.MethodGet, "/widget.js", nil), httptest.NewRecorder()
	request.Header.Set("Accept-Encoding", "gzip")
	server.New(server.Config{}).ServeHTTP(answer, request)
	t.Logf("%d bytes", answer.Body.Len())
	if answer.Code != http.StatusOK || answer.Body.Len() >= 10_000 {
		t.Errorf("status %d, %d bytes", answer.Code, answer.Body.Len())
	}
}

func TestAnAvatarOutlastsAnInstantOffScreen(t *testing.T) {
	onBoth(t, func(t *testing.T, s source) {
		tab, site := s.start(t)
		tab.Open(site.Page(head(site.URL) + `<body style="height: 2000px"><buddy-avatar id="a"></buddy-avatar>`))
		tab.Wait("a.showing")
		tab.Run(`scrollTo(0, 1000)
		window.onLeaving = await new Promise((resolve) => new IntersectionObserver(() => resolve(a.showing)).observe(a))`)
		tab.Check(`onLeaving === "idle"`)
		tab.Wait("!a.showing")
	})
}
