package vitals

import (
	"context"
	"fmt"
	"image/png"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/dashboard"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/live"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/prefs"
	"github.com/buddy-avatar/buddy/cmd/internal/server"
	"github.com/buddy-avatar/buddy/cmd/internal/server/servertest"
	"github.com/buddy-avatar/buddy/golden/testdata/chrometest"
)

const token = "a-token-for-tests"

// A site is a server whose readings a test sets.
type site struct {
	*servertest.Site
	monitor *Monitor
	sources atomic.Pointer[map[Scope]source]
}

func serve(t *testing.T) *site {
	s, sources := &site{}, map[Scope]source{}
	for _, metric := range metrics {
		sources[metric] = func(ctx context.Context) (reading, error) { return (*s.sources.Load())[metric](ctx) }
	}
	s.monitor = newMonitor(sources)
	s.set(fixed(nil))
	pictures := server.New(server.Config{})
	dashboard.Mount(pictures)
	routes := live.Mount(pictures, live.Config{
		Token: token, Store: state.NewStore(state.Options{}), Prefs: prefs.New(prefs.Options{Dir: t.TempDir()}), Page: dashboard.Page,
	})
	s.monitor.Mount(pictures, routes.Handle)
	s.Site = servertest.Start(t, pictures)
	return s
}

func (s *site) set(sources map[Scope]source) {
	s.monitor.mu.Lock()
	defer s.monitor.mu.Unlock()
	s.sources.Store(&sources)
	clear(s.monitor.latest)
}

func TestReadingsNeedTheTokenAndBadQueriesAreRefused(t *testing.T) {
	s := serve(t)
	for _, c := range []struct {
		path, token string
		status      int
		body        string
	}{
		{"/vitals.json", "", 401, ""},
		{"/vitals.json", "wrong", 401, ""},
		{"/vitals.json", token, 200, `"score":{"value":97,"tier":"ok","partial":false}`},
		{"/vitals.json?scope=MEM", token, 200, `"text":"Memory     63% used`},
		{"/vitals.json?scope=gpu", token, 400, "all, cpu, mem, disk, battery, net, load, process"},
		{"/vitals/ring.svg?symbol=cpu&percent=5", "", 200, "<linearGradient"},
		{"/vitals/ring.svg?symbol=cpu&percent=101", token, 400, "no such ring"},
		{"/vitals/ring.svg?symbol=gpu&percent=5", token, 400, "no such ring"},
	} {
		request, _ := http.NewRequest(http.MethodGet, s.URL+c.path, nil)
		request.Header.Set("Authorization", "Bearer "+c.token)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if response.StatusCode != c.status || !strings.Contains(string(body), c.body) {
			t.Errorf("%s: got %d %s, want %d with %s", c.path, response.StatusCode, body, c.status, c.body)
		}
	}
}

// The page's clock stands 100 ms before a beat, so that is how often cards refresh.
const page = `<html lang="en" style="color-scheme: light dark"><body style="margin: 20px; font-family: sans-serif">
<script type="module">
import "/vitals/card.js";
Date.now = () => 4900;
const realFetch = fetch, realSet = setTimeout, realClear = clearTimeout;
const waiting = new Set(), reading = new Set(); // cards' timers, before and after they fire
let open = 0;
Object.assign(window, {
  asked: 0, mostOpen: 0,
  fetch: (url, ...rest) => !String(url).includes("vitals.json") ? realFetch(url, ...rest)
    : (asked++, mostOpen = Math.max(mostOpen, ++open), realFetch(url, ...rest).finally(() => open--)),
  add: (saved) => document.body.appendChild(Object.assign(document.createElement("buddy-vitals"), saved && {saved})),
  all: (selector, i = 0) => [...document.querySelectorAll("buddy-vitals")[i].shadowRoot.querySelectorAll(selector)],
  texts: (selector, i) => all(selector, i).map((node) => node.textContent).join("|"),
  drawn: (rings) => all("img").length === rings && all("img").every((img) => img.naturalWidth === 88 && img.checkVisibility()),
  ringRows: () => new Set(all(".ring").map((ring) => ring.offsetTop)).size,
  setTimeout(callback, ms) {
    if (!String(callback).includes("refresh")) return realSet(callback, ms);
    const id = realSet(() => (waiting.delete(id), reading.add(id), callback().finally(() => reading.delete(id))), ms);
    return waiting.add(id), id;
  },
  clearTimeout: (id) => (waiting.delete(id), realClear(id)),
  reading: () => reading.size,
  resting: () => !waiting.size && !reading.size,
});
</script>`

func TestTheLiveCard(t *testing.T) {
	browser := chrometest.Start(t)
	run := func(name string, test func(*testing.T, *site, *servertest.Tab)) {
		t.Run(name, func(t *testing.T) {
			s, tab := serve(t), servertest.NewTab(t, browser)
			tab.Resize(600, 680, 2)
			tab.Open(s.URL + "/?token=" + token)
			tab.Wait(`document.body.dataset.status === "live"`)
			tab.Open(s.Page(page, "Content-Security-Policy", "require-trusted-types-for 'script'"))
			tab.Wait("window.add")
			test(t, s, tab)
		})
	}

	run("follows the readings in both languages", func(t *testing.T, s *site, tab *servertest.Tab) {
		tab.Run("add(); window.avatar = () => all('buddy-avatar')[0]")
		tab.Wait(`drawn(4) && avatar().showing === "mood-happy"`)
		tab.Check(`texts(".value") === "34%|63%|48%|97%" && texts(".badge b") === "97" && ringRows() === 1`)
		tab.Check(`texts("tr:nth-child(2) td") === "go|48211||86%" && /every 5 s/.test(texts("footer"))`)
		keep(t, tab, "light")

		tab.Run("window.first = avatar()")
		s.set(fixed(tired()))
		tab.Wait(`avatar().showing === "mood-drowsy" && drawn(4) && all("img")[0].src.includes("unknown")`)
		tab.Check(`avatar() === first && texts(".value") === "?|63%|87%|–" && /partial/.test(texts(".verdict"))`)
		tab.Check(`texts("td:first-child").includes("<img src=x onerror=alert(1)>") && !all("table img").length`)
		tab.Resize(376, 820, 2)
		tab.Check("ringRows() === 2 && document.documentElement.scrollWidth <= innerWidth")
		keep(t, tab, "narrow")

		tab.Resize(600, 680, 2)
		tab.Prefer("prefers-color-scheme", "dark")
		tab.Run(`document.documentElement.lang = "zh-CN"`)
		s.set(fixed(exhausted()))
		tab.Wait(`texts("h3") === "需要休息一下：磁盘快满了" && avatar().showing === "mood-scared" && drawn(4)`)
		tab.Check(`!all("table")[0].checkVisibility()`)
		keep(t, tab, "dark")
	})

	run("is on the dashboard", func(_ *testing.T, s *site, tab *servertest.Tab) {
		tab.Resize(1000, 1400, 1)
		tab.Open(s.URL)
		tab.Run(`Date.now = () => 4900; window.all = (selector) => [...document.querySelector("buddy-vitals").shadowRoot?.querySelectorAll(selector) ?? []]`)
		tab.Wait(`all("img").filter((ring) => ring.naturalWidth && ring.checkVisibility()).length === 4`)
		s.set(fixed(exhausted()))
		tab.Wait(`all(".badge b")[0].textContent === "4" && getComputedStyle(all(".badge")[0]).backgroundColor === "rgb(240, 76, 93)"`)
	})

	run("starts from the saved reading and outlasts an outage", func(t *testing.T, s *site, tab *servertest.Tab) {
		tab.Run(`window.saved = await (await import("/ui/feed.js")).request("vitals.json?scope=disk"); window.before = JSON.stringify(saved); add(saved)`)
		tab.Wait(`drawn(1) && texts(".value") === "48%" && !all(".verdict")[0].checkVisibility()`)
		s.SetAway(true)
		s.set(fixed(exhausted()))
		tab.Wait(`/Old reading/.test(texts("footer"))`)
		tab.Check(`drawn(1) && texts(".value") === "48%" && Date.parse(all("time")[0].dateTime) >= Date.parse(saved.time)`)
		keep(t, tab, "old")
		tab.Check(`add(saved) && texts(".value", 1) === "48%" && all(".value", 1)[0].checkVisibility()`)
		s.SetAway(false)
		tab.Wait(`texts(".value") === "97%" && /every 5 s/.test(texts("footer"))`)
		tab.Check(`JSON.stringify(saved) === before && add(saved) && texts(".value", 2) === "48%"`)
	})

	run("never overlaps requests, and rests out of sight", func(_ *testing.T, s *site, tab *servertest.Tab) {
		slow, release := fixed(nil), make(chan struct{})
		slow[scopeNet] = func(context.Context) (reading, error) { <-release; return netReading{Interface: "slow0"}, nil }
		s.set(slow)
		tab.Run(`for (let i = 0; i < 3; i++) add().setAttribute("scope", "net")`)
		tab.Wait("reading() === 3")
		close(release)
		tab.Wait(`[0, 1, 2].every((i) => /slow0/.test(texts("dd", i)))`)
		tab.Check("mostOpen === 1")

		hide := `Object.defineProperty(document, "hidden", {value: %t, configurable: true}); document.dispatchEvent(new Event("visibilitychange"))`
		for away, back := range map[string]string{
			`document.body.style.marginTop = "200vh"`: `document.body.style.marginTop = ""`,
			fmt.Sprintf(hide, true):                   fmt.Sprintf(hide, false),
			`window.cards = [...document.body.children]; document.body.replaceChildren()`: `document.body.append(...cards)`,
		} {
			tab.Run(away)
			tab.Wait("resting()")
			tab.Run("window.mark = asked;" + back)
			tab.Wait("asked > mark + 1")
		}
	})

	run("has no transitions under reduced motion", func(_ *testing.T, s *site, tab *servertest.Tab) {
		tab.Run(`add(); window.longest = 0;
			const { animate } = Element.prototype;
			Element.prototype.animate = function (frames, timing) {
				if (this.localName === "img") longest = Math.max(longest, timing.duration);
				return animate.call(this, frames, timing);
			};`)
		for _, c := range []struct {
			motion, moves string
			disk          int
		}{{"reduce", "false", 10}, {"no-preference", "true", 90}} {
			tab.Wait("drawn(4)")
			tab.Prefer("prefers-reduced-motion", c.motion)
			s.set(fixed(map[Scope]reading{scopeDisk: diskReading{Percent: c.disk}}))
			tab.Wait(fmt.Sprintf(`drawn(4) && all("img")[2].src.endsWith("=%d")`, c.disk))
			tab.Check(`[longest, parseFloat(getComputedStyle(all(".bar i")[0]).transitionDuration)].every((time) => time > 0 === ` + c.moves + ")")
		}
	})
}

// keep saves a screenshot for go test -artifacts.
func keep(t *testing.T, tab *servertest.Tab, name string) {
	tab.Wait(`!document.querySelector("buddy-vitals").shadowRoot.getAnimations().length`)
	file, err := os.Create(filepath.Join(t.ArtifactDir(), name+".png"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if err := png.Encode(file, tab.Screenshot()); err != nil {
		t.Fatal(err)
	}
}
