package playground_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/buddy-avatar/buddy/cmd/internal/server"
	"github.com/buddy-avatar/buddy/cmd/internal/server/servertest"
	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/golden/testdata/chrometest"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
)

const probe = `
window.$ = (selector) => document.querySelector(selector);
window.problems = [];
addEventListener("error", (event) => problems.push(event.message ?? "cannot load " + event.target.outerHTML), true);
addEventListener("unhandledrejection", (event) => problems.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => problems.push(event.violatedDirective));
window.frame = () => $("#lead").shadowRoot.querySelector("svg");`

func TestMain(m *testing.M) { chrometest.Main(m) }

// A visit is the playground, open under a path prefix.
type visit struct {
	*servertest.Tab
	t *testing.T
}

func newVisit(t *testing.T) visit {
	t.Helper()
	v := visit{servertest.NewTab(t, chrometest.Shared(t)), t}
	if _, err := chromedp.Call(v.Context, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: probe}); err != nil {
		t.Fatal(err)
	}
	return v
}

func (v visit) press(keys string) {
	v.t.Helper()
	v.Do(chromedp.KeyEvent(keys))
}

// enter types into a field in place of what it holds.
func (v visit) enter(selector, text string) {
	v.t.Helper()
	v.Run(fmt.Sprintf("$(%q).focus(); $(%[1]q).select()", selector))
	v.press(text)
}

func (v visit) click(selector string) {
	v.t.Helper()
	v.Run(fmt.Sprintf("$(%q).click()", selector))
}

// seek moves the scrubber to a frame, which pauses.
func (v visit) seek(frame int) {
	v.t.Helper()
	v.Run(fmt.Sprintf(`$("#scrubber").value = %d; $("#scrubber").dispatchEvent(new Event("input"))`, frame))
}

func (v visit) awaitCaption(want string) {
	v.t.Helper()
	v.Wait(fmt.Sprintf(`$("#caption").textContent === %q`, want))
}

func (v visit) checkTime(ms float64) {
	v.t.Helper()
	if got := servertest.Eval[float64](v.Tab, "lead.currentTime"); got < ms-1 || got > ms+1 {
		v.t.Errorf("the avatar is at %.1f ms, want %.1f", got, ms)
	}
}

// awaitFrame waits until the stage has the paths of an SVG picture.
func (v visit) awaitFrame(picture []byte) {
	v.t.Helper()
	text, _ := json.Marshal(string(picture))
	v.Run("window.picture = " + string(text))
	v.Wait(`frame()?.querySelector("path").getAttribute("d").length > 100 &&
		[...frame().querySelectorAll("path")].every((path) => picture.includes(path.getAttribute("d")))`)
}

// exported returns what the page's URL answers.
func (v visit) exported() []byte {
	v.t.Helper()
	url := servertest.Eval[string](v.Tab, `$("#url").value`)
	response, err := http.Get(url)
	if err != nil {
		v.t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		v.t.Fatalf("%s: %s, %v: %s", url, response.Status, err, body)
	}
	return body
}

func TestThePlayground(t *testing.T) {
	site := servertest.Start(t, http.StripPrefix("/a/b", server.New(server.Config{})))
	for name, test := range map[string]func(*testing.T, visit){
		"offers every name that the options take":  testLists,
		"steps through a change by keyboard":       testTransport,
		"plays an edited timeline":                 testTimeline,
		"gives a command that draws what it saves": testExport,
		"exports every format, with every option":  testFormats,
		"plays once":                                  testOnce,
		"follows the theme and reduced motion":        testPreferences,
		"keeps its design in the address":             testAddress,
		"keeps a chosen ink and shape under a seed":   testSeed,
		"exports the stage while that is out of view": testOutOfView,
		"fits a phone, with the stage still in view":  testPhone,
	} {
		t.Run(name, func(t *testing.T) {
			v := newVisit(t)
			v.Resize(1280, 860, 1)
			v.Open(site.URL + "/a/b/playground/")
			v.awaitCaption("idle")
			test(t, v)
			if problems := servertest.Eval[[]string](v.Tab, "problems"); len(problems) > 0 {
				t.Errorf("errors on the page: %q", problems)
			}
		})
	}
}

func testLists(t *testing.T, v visit) {
	for _, option := range picture.Options() {
		if slices.Contains([]string{"state", "mood", "shape", "color"}, option.Name) {
			got := servertest.Eval[string](v.Tab, fmt.Sprintf(`[...document.getElementsByName(%q)].map((input) => input.value).join()`, option.Name))
			if want := strings.Join(option.Choices(), ","); !strings.EqualFold(got, want) {
				t.Errorf("%s: the page has %s, want %s", option.Name, got, want)
			}
		}
	}
	v.Run(`$("[name=shape]").focus()`)
	v.press(kb.ArrowRight)
	v.click("[name=color][value=teal]")
	v.click("[name=mood][value=poweringdown]")
	v.Wait(`lead.showing === "mood-poweringdown" && !$("[name=state]:checked")`)
	v.Check(`[lead, ...states.querySelectorAll("buddy-avatar")].every((a) => a.shape === "pebble" && a.color === "teal")`)
	v.exported()
}

func testTransport(t *testing.T, v visit) {
	v.press("k6")
	v.awaitCaption("idle → done")
	v.Wait(`lead.showing === "done"`)
	v.checkTime(0)
	v.press(">>.,,")
	v.checkTime(200 - 1000.0/30)
	v.press(".")

	// In mid change, the export is the very frame on the stage.
	v.awaitFrame(v.exported())

	v.press("r")
	v.checkTime(0)
	v.press("sk")
	v.Wait(`lead.currentTime > 100`)
	v.Check(`[lead, ...states.querySelectorAll("buddy-avatar")].every((a) => a.speed === "0.25" && !a.paused)`)

	v.enter("#seed", "k2")
	v.Wait(`lead.seed === "k2"`)
	if !servertest.Eval[bool](v.Tab, `!lead.paused && lead.state === "done"`) {
		t.Error("typing a seed set off shortcuts")
	}
}

func testTimeline(_ *testing.T, v visit) {
	v.enter("#timeline li input", "0.1"+kb.Tab) // too short, so it is raised
	v.Run(`$("#timeline li [value=later]").focus()`)
	v.press(kb.Enter)
	v.Check(`document.activeElement === $("#timeline li:nth-child(2) [value=later]")`)
	v.click("#add")
	v.click("#timeline li:nth-child(3) [value=remove]")
	v.Check(`$("#command").value.includes("--timeline working:3s,thinking:0.5s,idle:2s ")`)
	v.exported()
	v.Wait(`lead.showing === "working"`)
	v.Wait(`lead.showing === "idle"`)

	// A timeline would play as a PNG, which the page offers as a still.
	v.click("[name=format][value=png]")
	v.Wait(`$("#subject").textContent === "the still pose"`)
	v.Check(`!(await (await fetch($("#url").value)).text()).includes("acTL")`)
	v.Check(`$("#command").value.includes(" --animate=false ")`)
	v.click("[name=format][value=svg]")

	// Going backwards, each step is still entered from the one before it.
	v.seek(108)
	v.awaitCaption("thinking → idle")
	v.seek(96)
	v.awaitCaption("working → thinking")
	v.Wait(`lead.showing === "thinking"`)
	v.checkTime(200)

	v.click("[name=state][value=blocked]")
	v.Wait(`lead.showing === "blocked" && !$("[name=timeline]").checked`)
}

func testExport(t *testing.T, v visit) {
	const seed = `it's "<b>" & $HOME`
	v.press("5")
	v.enter("#seed", seed)
	v.Wait(`lead.seed`)
	for _, choice := range []string{"[name=size][value='24']", "[name=keep-body]", "[name=theme][value=dark]", "[name=format][value=gif]"} {
		v.click(choice)
	}
	v.Check(`$("#html").value.match(/ seed="it's &quot;[^"]+&quot; &amp; \$HOME"/)`)

	// A shell reads the command.
	script := `buddy() { printf '%s\n' "$@"; }; ` + servertest.Eval[string](v.Tab, `$("#command").value`)
	words, err := exec.Command(testenv.Need(t, "sh"), "-c", script).Output()
	want := "render\n--state\nthinking\n--size\n24\n--seed\n" + seed + "\n--keep-body\n--theme\ndark\n-o\nthinking.gif\n"
	if string(words) != want {
		t.Errorf("the command's words are %q (%v), want %q", words, err, want)
	}
	spec := picture.Spec{Act: motion.Thinking, Size: 24, Seed: seed, KeepBody: true, Theme: ink.Dark}
	var drawn bytes.Buffer
	if err := spec.Encode(t.Context(), &drawn, picture.GIF); err != nil {
		t.Fatal(err)
	}

	dir := t.TempDir()
	if _, err := chromedp.CallBrowser(v.Context, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: "allow", DownloadPath: dir, BrowserContextID: chromedp.FromContext(v.Context).BrowserContextID,
	}); err != nil {
		t.Fatal(err)
	}
	v.Run(`$("#download").focus()`)
	v.press(kb.Enter)
	servertest.Until(t, "the command's picture to be saved", func() bool {
		saved, _ := os.ReadFile(filepath.Join(dir, "thinking.gif"))
		return bytes.Equal(saved, drawn.Bytes())
	})

	v.enter("#timeline li input", "60")
	v.Wait(`$("#url").placeholder.includes("frames are too many") && !$("#url").value && download.disabled`)
	v.Check(`$("#command").value.includes("thinking:60s") && !$("#html").value.includes("/v1/")`)
}

func testFormats(t *testing.T, v visit) {
	for _, choice := range []string{
		"[name=mood][value=progress]", "[name=size][value='16']", "[name=cue]", "[name=padding]",
		"[name=gaze][value='-1,0']", "[name=level][value='0']", "[name=progress][value='0.75']",
	} {
		v.click(choice)
	}
	v.Wait(`lead.showing === "mood-progress" && lead.cue && lead.gaze === "-1,0" && lead.level === "0" && lead.progress === "0.75"`)
	v.Check(`$("#url").value.includes("&cue&gaze=-1,0&level=0&progress=0.75&padding=0")`)
	for format, sign := range map[string]string{"svg": "<animate", "png": "IDAT", "gif": "NETSCAPE", "apng": "acTL", "webp": "ANMF", "json": `"layers"`} {
		if v.click("[name=format][value=" + format + "]"); !bytes.Contains(v.exported(), []byte(sign)) {
			t.Errorf("the %s has no %s", format, sign)
		}
	}
}

func testOnce(_ *testing.T, v visit) {
	v.click("[name=mood][value=success]")
	v.click("[name=loop][value=once]")
	v.Wait(`lead.showing === "mood-success" && lead.currentTime > lead.duration + 500`)
	v.Check(`scrubber.value === scrubber.max && $("#url").value.includes("loop=once")`)
	v.press("k1")
	v.awaitCaption("success → idle")
	v.Check(`$("#url").value.match(/timeline=idle,success:\d+ms/) && !$("#url").value.includes("once")`)
	v.exported()
	v.press("t")
	v.Check(`$("[name=timeline]").checked && !lead.loop`)
}

func testAddress(_ *testing.T, v visit) {
	v.click("[name=color][value=teal]")
	v.enter("#seed", "a&b")
	v.Wait(`lead.seed === "a&b"`)
	v.click("#add")
	v.click("[name=mood][value=happy]")
	v.click("[name=keep-body]")
	design := `lead.color === "teal" && lead.seed === "a&b" && $("#timeline ol").children.length === 4 && `
	v.Open(servertest.Eval[string](v.Tab, "location.href"))
	v.Wait(design + `lead.showing === "mood-happy" && lead.hasAttribute("keep-body")`)
	v.click("[name=state][value=done]")
	v.Wait(design + `lead.showing === "done"`)
	v.Run("history.back()")
	v.Wait(design + `lead.showing === "mood-happy"`)

	v.Open(servertest.Eval[string](v.Tab, `location.href.replace(/\?.*/, "?state=busy&size=<b>&steps=x:y")`))
	v.Wait(`lead.showing === "idle" && lead.size === "256" && $("#timeline select").value === "idle"`)
}

func testSeed(_ *testing.T, v visit) {
	v.click("[name=color][value=blue]")
	v.click("[name=shape][value=gem]")
	v.enter("#seed", "a")
	v.Wait(`lead.seed === "a"`)
	v.Check(`lead.color === "blue" && lead.shape === "gem"`)
	v.click("[data-resets=shape]")
	v.Check(`lead.color === "blue" && !lead.shape && $("[data-names=shape]").textContent === "from the seed"`)
}

func testOutOfView(_ *testing.T, v visit) {
	v.Resize(700, 400, 1)
	v.press("k")
	v.seek(60)
	v.Run(`download.scrollIntoView()`)
	v.Wait(`!lead.showing`)
	v.press("6>>")
	v.Check(`$("#url").value.includes("time=200ms")`)
	picture := v.exported()
	v.Run(`scrollTo(0, 0)`)
	v.awaitFrame(picture)
}

func testPreferences(_ *testing.T, v visit) {
	v.Prefer("prefers-color-scheme", "dark")
	v.Wait(`getComputedStyle(stage).backgroundColor === "rgb(20, 22, 26)"`)
	v.click("[name=theme][value=light]")
	v.Check(`getComputedStyle(stage).backgroundColor === "rgb(255, 255, 255)"`)

	isStill := `transport.disabled && lead.duration < 50 && !$("#url").value.includes("animate")`
	v.click("[name=motion]")
	v.Wait(isStill)
	v.click("[name=motion]")
	v.Wait(`!transport.disabled && lead.duration > 1000`)
	v.Prefer("prefers-reduced-motion", "reduce")
	v.Wait(`transport.disabled && lead.duration < 50`)
	v.Check(`$("#url").value.includes("animate") && !$("#html").value.includes("reduced") && !location.search.includes("reduced")`)
}

func testPhone(_ *testing.T, v visit) {
	v.Resize(340, 700, 1)
	v.Run(`$("#download").scrollIntoView()`)
	v.Check(`document.documentElement.scrollWidth <= 340 && scrollY > 500 && lead.getBoundingClientRect().top >= 0`)
}

func TestASavedEditShowsOrItsError(t *testing.T) {
	v := newVisit(t)
	path := filepath.Join(t.TempDir(), "mine.yaml")
	save := func(text string) {
		if err := os.WriteFile(path, []byte("version: 1\n"+text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	save("fill: 112233\nmotions: {hop: {length: 1s}}")
	s := server.New(server.Config{})
	if err := s.WatchCharacters(t.Context(), []string{path}); err != nil {
		t.Fatal(err)
	}
	v.Open(servertest.Start(t, s).URL + "/playground")
	v.awaitCaption("idle")
	v.click("[name=mood][value=hop]")
	v.Wait(`lead.showing === "mood-hop" && Math.round(lead.duration) === 1000 && frame().outerHTML.includes("#112233")`)
	v.Check(`$("#command").value.includes("--character mine.yaml")`)
	v.Check(`[...states.querySelectorAll("buddy-avatar")].filter((a) => a.character === "mine").length === 24`)
	v.exported()

	save("motions: {hop: {length: soon}}")
	v.Wait(`problem.textContent.includes("mine.yaml:2: motions.hop.length: bad time")`)

	v.Run(`window.old = true`)
	save("name: renamed\nfill: 445566\nmotions: {hop: {length: 2s}}")
	servertest.Until(t, "the edit to show", func() bool { // the page is replaced meanwhile
		shown, _ := chromedp.Run(v.Context, chromedp.Evaluate[bool](
			`!window.old && lead.showing === "mood-hop" && Math.round(lead.duration) === 2000 && frame().outerHTML.includes("#445566") && !problem.textContent`))
		return shown
	})
}
