package widget_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/buddy-avatar/buddy/cmd/internal/server/servertest"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
)

func TestStripsAreForSmallMovingAvatars(t *testing.T) {
	onBoth(t, func(t *testing.T, s source) {
		tab, _ := s.open(t, `<buddy-avatar size="72"></buddy-avatar><buddy-avatar size="73"></buddy-avatar>
		<buddy-avatar size="73" renderer="strip"></buddy-avatar><buddy-avatar size="24" renderer="SVG"></buddy-avatar>
		<buddy-avatar size="24" state="blocked" paused></buddy-avatar>`)
		if got, want := servertest.Eval[string](tab, "all().map(renderer).join()"), strings.ReplaceAll("strip,svg,strip,svg,svg", "svg", s.drawn); got != want {
			t.Errorf("renderers are %s, want %s", got, want)
		}
	})
}

func TestRecolouringIsInstantAndAgreesWithGo(t *testing.T) {
	onBoth(t, func(t *testing.T, s source) {
		tab, site := s.open(t, `<buddy-avatar id="a" size="24"></buddy-avatar>`)
		site.SetAway(true)
		// One microtask is all the wait, so no request can be part of it.
		shows := func(statement, want string) {
			t.Helper()
			if s.name == engine.name && strings.Contains(statement, "project") { // only Go knows its ink
				tab.Run(statement)
				tab.Wait("ink(a) === '" + want + "'")
			}
			if got := servertest.Eval[string](tab, statement+", await null, ink(a)"); got != want {
				t.Errorf("after %s the ink is %s, want %s", statement, got, want)
			}
		}
		for _, id := range []string{"", "a", "proj-alpha", "/src/app", "café", "项目", "🚀", "app-🐳-𠮷"} {
			shows("a.project = '"+id+"'", ink.Hex(ink.Legible(ink.ForProject(id), ink.Light.Background())))
		}
		shows("a.project = 'a'", "#d98100")
		shows("document.body.style.colorScheme = 'dark'", "#ff9800")
		shows("a.theme = 'light'", "#d98100")
		for _, named := range ink.All() {
			shows("a.color = '"+strings.ToUpper(named.Name)+"'", ink.Hex(named.Color))
		}
		shows("a.color = '000'", "#000000")
		shows("a.color = 'White'", "#ffffff")
		shows("a.color = 'black'", "#000000")
		shows("a.color = ' #F0a '", "#ff00aa")
		shows("a.color = a.project = null", ink.Hex(ink.Default()))
	})
}

func TestASeedGivesItsInkShapeAndScore(t *testing.T) {
	onBoth(t, func(t *testing.T, s source) {
		tab, _ := s.open(t, `<buddy-avatar id="a" seed="Agent 7/é" state="done" paused></buddy-avatar>`)
		tab.Run("a.currentTime = 2000; await frames(2)")
		id := motion.Identify("Agent 7/é")
		clip := newAvatar(t, motion.Options{Body: id.Body, Score: id.Score}).Play(motion.Done).Frames(30)
		s.shows(t, tab, "a", clip, 60, ink.Legible(id.Ink, white))
	})
}

func TestRepeatingAStateOrMovingTheElementRestartsNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, s source) {
		tab, _ := s.open(t, `<buddy-avatar id="a" size="24" state="working"></buddy-avatar><p id="p">`)
		tab.Run(`window.before = running(a)[0]; window.started = before.startTime
		a.state = "Working"; await frames(2)
		a.state = "done"; a.state = "working"; await frames(2)
		p.append(a); await frames(4)`)
		tab.Check("running(a).length === 1 && running(a)[0] === before && before.startTime === started")
		tab.Run("a.color = 'red'; await frames(2)")
		if s.name == sprites.name { // the engine draws a new strip, on the same clock
			tab.Check("running(a)[0] === before")
		}
		tab.Wait("ready(a) && running(a).length === 1 && running(a)[0].startTime === started")
	})
}

func TestAListSharesOneClockButDoesNotBlinkInUnison(t *testing.T) {
	onBoth(t, func(t *testing.T, s source) {
		var body strings.Builder
		for i := range 8 {
			fmt.Fprintf(&body, `<buddy-avatar size="16" state="waiting"></buddy-avatar><buddy-avatar size="16" state="waiting" shape="blob" seed="agent-%d"></buddy-avatar>`, i)
		}
		tab, site := s.open(t, body.String())
		const apart = "new Set(all().map(frameOf)).size >= 10"
		const onTheClock = "all().map(a => running(a)[0].startTime * 30 / 1000).every(n => Math.abs(n - Math.round(n)) < 0.01)"
		tab.Check(apart)
		tab.Check(onTheClock)
		tab.Run("for (const a of all()) a.state = 'idle'")
		tab.Wait("all().every(a => loops(a, 'idle') && running(a).length === 1)")
		tab.Check(apart)
		tab.Check(onTheClock)
		tab.Check("new Set(all().map(strip)).size === 1")
		if got := site.Requests("/idle/loop"); len(got) > 1 {
			t.Errorf("sixteen avatars of one shape fetched %q", got)
		}
	})
}

func TestStripsAndStillsLeaveTheMainThreadIdle(t *testing.T) {
	onBoth(t, func(t *testing.T, s source) {
		tab, _ := s.open(t, `<buddy-avatar id="a" size="24"></buddy-avatar><buddy-avatar id="b" size="96" state="blocked"></buddy-avatar>`)
		tab.Run("a.state = 'done'")
		tab.Wait("loops(a, 'done') && b.currentTime > 600 && await idle()")
		tab.Check("running(a).length === 1 && !running(b).length")
	})
}

func TestALongStripIsFoldedSoThatTheCompositorKeepsItWhole(t *testing.T) {
	tab, _ := sprites.open(t, `<buddy-avatar id="a" size="64" state="done"></buddy-avatar>`)
	tab.Check("inside(a, '.strip').every(strip => Math.max(strip.offsetWidth, strip.offsetHeight) < 2500)")
}

func TestNothingIsDoneOutOfSight(t *testing.T) {
	onBoth(t, func(t *testing.T, s source) {
		tab, site := s.open(t, `<div id="p"><buddy-avatar size="24"></buddy-avatar><buddy-avatar size="24" renderer="svg"></buddy-avatar></div>`)
		tab.Run("window.pair = all(); window.holder = p")
		const playing = "pair.every(a => a.showing === (a.state ?? 'idle')) && running(pair[0]).length === 1 && !await idle()"
		for _, hide := range []string{"display: none", "visibility: hidden", "margin-top: 5000px"} {
			tab.Run("p.style.cssText = '" + hide + "'")
			tab.Wait("pair.every(a => !renderer(a) && !running(a).length) && await idle()")
			tab.Run("p.style.cssText = ''")
			tab.Wait(playing)
		}
		tab.Run("holder.remove()")
		tab.Wait("pair.every(a => !renderer(a)) && await idle()")
		tab.Run("holder.style.marginTop = '5000px'; document.body.append(holder); for (const a of pair) a.state = 'thinking'; await frames(10)")
		if got := site.Requests("thinking"); len(got) > 0 {
			t.Errorf("fetched %q off screen", got)
		}
		tab.Run("holder.scrollIntoView()")
		tab.Wait(playing)
	})
}

func TestAHiddenPageStopsAndCatchesUp(t *testing.T) {
	onBoth(t, func(t *testing.T, s source) {
		tab, site := s.open(t, `<buddy-avatar id="a" size="24"></buddy-avatar><buddy-avatar id="b" size="24" renderer="svg"></buddy-avatar>`)
		setWindow := func(state browser.WindowState) {
			t.Helper()
			window, err := chromedp.Call(tab.Context, browser.GetWindowForTarget, browser.GetWindowForTargetParams{})
			if err == nil {
				_, err = chromedp.Call(tab.Context, browser.SetWindowBounds, browser.SetWindowBoundsParams{WindowID: window.WindowID, Bounds: &browser.Bounds{WindowState: state}})
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		setWindow(browser.WindowStateMinimized)
		tab.Wait("document.hidden && !running(a).length")
		// A hidden page draws no frames, but a timer of ours fires after any of the widget's.
		tab.Run("await workerCallbacks(); await new Promise(done => setTimeout(done, 200))")
		tab.Run("window.before = callbacks + await workerCallbacks(); b.state = 'thinking'; await new Promise(done => setTimeout(done, 200))")
		tab.Check("callbacks + await workerCallbacks() === before + 1")
		if got := site.Requests("thinking"); len(got) > 0 {
			t.Errorf("fetched %q while hidden", got)
		}
		setWindow(browser.WindowStateNormal)
		tab.Wait("running(a).length === 1 && b.showing === 'thinking'")
	})
}

func TestPauseSeekAndSpeed(t *testing.T) {
	onBoth(t, func(t *testing.T, s source) {
		tab, _ := s.open(t, `<buddy-avatar id="a" size="24" state="thinking"></buddy-avatar>`)
		tab.Run("a.paused = true; await null; a.currentTime = 500; await frames(5)")
		tab.Check("a.currentTime === 500 && frameOf(a) === 15 && !running(a).length && Math.round(a.duration) === 1400")
		tab.Run("a.currentTime -= 600")
		tab.Check("frameOf(a) === 39")
		tab.Run("a.speed = 0.25; a.paused = false; await null; window.from = [performance.now(), a.currentTime]")
		tab.Wait("a.currentTime > from[1] + 200")
		tab.Check("performance.now() - from[0] > 750 && running(a)[0].playbackRate === 0.25")
	})
}

func TestSeekingToNoNumberChangesNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, s source) {
		tab, _ := s.open(t, `<buddy-avatar id="a" size="96" state="thinking" paused></buddy-avatar>`)
		tab.Run("a.currentTime = '500'; a.currentTime = NaN; a.currentTime = undefined")
		tab.Check("a.currentTime === 500")
	})
}

func TestPrintingShowsTheAvatarsThatAreOffScreen(t *testing.T) {
	onBoth(t, func(t *testing.T, s source) {
		tab, site := s.start(t)
		tab.Open(site.Page(head("") + `<buddy-avatar id="a" state="blocked"></buddy-avatar><p style="margin-top: 5000px"><buddy-avatar id="b" state="done"></buddy-avatar>`))
		tab.Wait("a.showing && a.currentTime > 600")
		tab.Run("addEventListener('beforeprint', () => window.printed = [b.showing, renderer(b)].join())")
		if _, err := chromedp.Call(tab.Context, page.PrintToPDF, page.PrintToPDFParams{}); err != nil {
			t.Fatal(err)
		}
		tab.Check("printed === 'done,svg'")
		tab.Wait("a.showing && !b.showing")
	})
}

func TestMoodsHaveChangesToAndFromStatesAndEachOther(t *testing.T) {
	tab, _ := sprites.open(t, `<buddy-avatar id="a" size="24" state="thinking" paused></buddy-avatar>`)
	tab.Run("a.mood = 'poweringDown'")
	tab.Wait("strip(a).includes('mood-poweringdown/from-thinking')")
	tab.Run("a.mood = 'happy'")
	tab.Wait("strip(a).includes('mood-happy/from-mood-poweringdown')")
	tab.Run("a.mood = null")
	tab.Wait("strip(a).includes('thinking/from-mood-happy')")
}

func TestTheLabelFollowsStateAndLanguageAndStaysText(t *testing.T) {
	onBoth(t, func(t *testing.T, s source) {
		tab, _ := s.open(t, `<buddy-avatar id="a" size="24" state="waiting"></buddy-avatar>`)
		reads := func(statement, want string) {
			t.Helper()
			tab.Run(statement)
			servertest.Until(t, fmt.Sprintf("the images to be named %q after %s", want, statement), func() bool {
				tree, err := chromedp.Call(tab.Context, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{})
				if err != nil {
					t.Fatal(err)
				}
				names := ""
				for _, node := range tree.Nodes {
					if !node.Ignored && string(node.Role.Value) == `"image"` {
						names += servertest.Eval[string](tab, string(node.Name.Value)) + ";"
					}
				}
				return names == want
			})
		}
		reads("", "waiting;")
		reads("a.state = 'done'", "done;")
		reads("document.documentElement.lang = 'zh-CN'", "已完成;")
		reads("a.mood = 'happy'", "开心;")
		reads("a.lang = 'en'", "happy;")
		reads(`a.label = '<b id="x">Ada & co</b>'`, `<b id="x">Ada & co</b>;`)
		tab.Check("!inside(a, 'b').length")
		reads("a.label = ''", "")
	})
}

func TestBadAttributesAreReportedOnceAndCanBeMended(t *testing.T) {
	onBoth(t, func(t *testing.T, s source) {
		tab, site := s.open(t, `<buddy-avatar id="a" size="24" state="thinking"></buddy-avatar>`)
		for attribute, message := range map[string]string{
			"shape": "unknown", "mood": "unknown", "color": "hex digits", "state": "idle, working", "size": "8 to 2048",
			"speed": "above 0", "renderer": "svg, strip", "theme": "light, dark", "motion": "reduced",
		} {
			tab.Run("a." + attribute + " = 'nonsense'")
			tab.Wait("problems.length")
			tab.Run("a.label = '" + attribute + "'; await frames(3)")
			if got := servertest.Eval[[]string](tab, "problems.splice(0)"); len(got) != 1 || !strings.Contains(got[0], message) || !strings.HasPrefix(got[0], attribute+":") {
				t.Errorf("a bad %s reported %q", attribute, got)
			}
			tab.Check("a.showing")
			tab.Run("a." + attribute + " = null; a.state = 'thinking'")
			tab.Wait("a.showing === 'thinking'")
		}
		for _, mistake := range []string{"size = '10em'", "size = '50%'", "speed = 0", "speed = '1e999'", "color = 'nonsense'"} {
			tab.Run("a." + mistake + "; await frames(1)")
			if got := servertest.Eval[[]string](tab, "problems.splice(0)"); len(got) != 1 {
				t.Errorf("%s reported %q", mistake, got)
			}
		}
		if got := site.Requests("nonsense"); s.name == sprites.name && len(got) != 3 {
			t.Errorf("asked for %q, want the shape, mood and state once each", got)
		}
	})
}

func TestAStalledHostLeavesTheOldStatusShowingForUnderASecond(t *testing.T) {
	onBoth(t, func(t *testing.T, s source) {
		var stalled atomic.Bool
		working := s.handler
		s.handler = func(t *testing.T) http.Handler {
			h := working(t)
			return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if stalled.Load() {
					<-r.Context().Done()
					return
				}
				h.ServeHTTP(w, r)
			})
		}
		tab, _ := s.open(t, `<buddy-avatar id="a" state="working" motion="reduced"></buddy-avatar>`)
		stalled.Store(true)
		// The engine has all but characters at hand. A second change must not put off the first one's timer.
		tab.Run(`Object.assign(a, {motion: null, state: "thinking", character: "slow"}); await frames(2)
			a.state = "blocked"; await frames(2)`)
		tab.Check("a.showing === 'working'")
		tab.Run("stalls[0](); await frames(1)")
		tab.Check("a.showing === 'blocked'")
		s.shows(t, tab, "a", newAvatar(t, motion.Options{}).Play(motion.Blocked).Still(), 0, ink.Default())
	})
}
