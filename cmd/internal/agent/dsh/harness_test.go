//go:build unix

package dsh_test

import (
	"flag"
	"fmt"
	"image"
	"image/color"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/dsh"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/dsh/dshtest"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/home"
	"github.com/buddy-avatar/buddy/cmd/internal/server/servertest"
	"github.com/buddy-avatar/buddy/motion/ink"
)

// The steps share a DSH, which is slow to start, but no sessions, so each can be run alone.
func TestInTheRealHarness(t *testing.T) {
	w := newWorld(t)
	w.write(filepath.Join(w.dsh.Home, "dsh-grok-buddy", "colors.json"), `{"version": 1, "projects": {"__ungrouped__": "forest"}}`)
	w.must(w.dsh.Start())
	w.step("each scenario has its phases", scenarios)
	w.step("all six phases are drawn in both themes", sixPhases)
	w.step("rows are told apart", identities)
	w.step("colours are picked and kept", colours)
	w.step("the filter shows active sessions", filter)
	w.step("vitals make a round trip", vitalsCard)
	w.step("the routes are guarded", guard)
	w.step("four tabs work", fourTabs)
	w.step("endings outlast a stall and a crash", outages)
	w.step("the pet file is a setting", petFile)
	w.step("unloading leaves nothing", unloading)
	w.step("cues are a setting", cues)
	w.step("a later release's login is kept, and a strange host left alone", laterHosts)
	w.step("an avatar never says less than the dot", longWaits)
	w.step("what was seen, and what was not, outlast a restart", restart)
	w.step("DSH works without the binary", withoutBinary)
}

const (
	question = `{"questions": [{"id": "q", "question": "Which?", "options": [{"label": "This"}, {"label": "That"}]}]}`
	// DSH's own sandbox may not work where tests run, so the command asks to leave it.
	escalation = `{"command": %q, "description": "Wait", "timeoutMs": 600000, "sandbox_permissions": "danger-full-access", "justification": "A test"}`
)

// work has the session run a command, which lasts until the returned function is called.
func (p *page) work(s *session) (finish func()) {
	p.Helper()
	marker := filepath.Join(p.TempDir(), "finish")
	s.Call("bash", fmt.Sprintf(escalation, "until [ -e '"+marker+"' ]; do sleep 0.1; done"))
	p.shows(s, "waiting")
	p.choose(s)
	p.click(`named("Allow once")`)
	p.shows(s, "working")
	return func() { p.write(marker, "") }
}

func scenarios(w *world) {
	alpha := w.workspace("alpha")
	exhausted := w.begin(alpha, "Retries used up") // first, as it takes the longest
	for range 6 {
		exhausted.Refuse(http.StatusServiceUnavailable)
	}
	s, other := w.begin(alpha, "Tool"), w.begin(alpha, "Other")
	p := w.open()
	p.expand(alpha)

	p.shows(s, "thinking")
	p.work(s)()
	p.shows(s, "thinking")
	p.choose(other)
	s.Say("Finished")
	p.shows(s, "done")
	p.choose(s)
	p.displays(s, "done")
	p.choose(other)
	p.shows(s, "idle")

	w.again(s)
	s.Call("ask_user_question", question)
	p.shows(s, "waiting")
	p.choose(s)
	p.click(`named("That")`)
	p.click(`named("Submit")`)
	p.shows(s, "thinking")
	s.CutShort()
	p.shows(s, "blocked")

	w.again(s)
	s.Refuse(http.StatusServiceUnavailable)
	p.wait(`(await get("state.json")).sessions.some((s) => s.id === %q && s.reason === "retry")`, s)
	p.shows(s, "thinking")
	s.Say("At last")
	p.shows(s, "done")

	w.again(s)
	s.Refuse(http.StatusBadRequest)
	p.shows(s, "blocked")

	other.Ramble()
	p.shows(other, "thinking")
	w.cancel(other)
	p.shows(other, "idle")

	p.choose(other)
	other.Script = w.dsh.NewScript("")
	p.fill("textarea", "/plan "+other.Prompt())
	p.tab.Do(chromedp.KeyEvent(kb.Enter))
	other.Call("exit_plan_mode", `{"plan": "# Plan\n\nDo it."}`)
	p.shows(other, "waiting")
	p.click(`named("Approve")`)
	p.shows(other, "thinking")

	p.shows(exhausted, "blocked")
	p.check(`!/Follow script|sleep|refused by/.test(JSON.stringify(await get("state.json")))`)
}

func sixPhases(w *world) {
	site, api := w.workspace("website"), w.workspace("api")
	sessions := map[string]*session{
		"idle": w.begin(api, "Explain the cache"), "blocked": w.begin(api, "Upgrade the database"), "done": w.begin(api, "Add rate limits"),
		"waiting": w.begin(site, "Choose a typeface"), "working": w.begin(site, "Run the tests"), "thinking": w.begin(site, "Redesign the footer"),
	}
	p := w.open()
	p.expand(site, api)
	p.work(sessions["working"])
	w.interrupt(sessions["idle"])
	sessions["blocked"].Refuse(http.StatusBadRequest)
	sessions["done"].Say("Finished")
	sessions["waiting"].Call("ask_user_question", question)

	for _, theme := range []ink.Theme{ink.Light, ink.Dark} {
		p.setTheme(theme.String())
		for phase, s := range sessions {
			want := ink.Legible(ink.ForProject(site), dsh.Backgrounds()[theme])
			switch phase {
			case "idle":
				want = theme.Grey()
			case "done", "blocked":
				want = ink.Legible(ink.ForProject(api), dsh.Backgrounds()[theme])
			}
			p.shows(s, phase)
			p.wait("ink(%q) === %q", s, ink.Hex(want))
			p.check("avatar(%q).offsetWidth === 24 && avatar(%[1]q).offsetHeight === 24 && row(%[1]q).offsetHeight === 32", s)
			w.until(fmt.Sprintf("%s is on the %s screen in %s", phase, theme, ink.Hex(want)), func() bool {
				return slices.Contains(p.pixels(s), ink.Hex(want))
			})
		}
		p.saveScreenshot(theme.String())
	}
	p.choose(sessions["working"])
	for theme, background := range dsh.Backgrounds() {
		p.setTheme(theme.String())
		w.until(fmt.Sprintf("a selected row is %s in the %s theme", ink.Hex(background), theme), func() bool {
			corner, _ := ink.Parse(p.pixels(sessions["working"])[23])
			return ink.Contrast(corner, background) < 1.02 // Chromium rounds in its own way
		})
	}

	p.run(`document.documentElement.lang = "zh-CN"`)
	p.wait(`label(%q) === "受阻" && $(".buddy-filter").title === "只显示活跃会话"`, sessions["blocked"])

	// Later releases put a clock in the slot.
	p.run(`avatar(%q).parentElement.insertAdjacentHTML("beforeend", '<svg width="16" height="16"></svg>')`, sessions["idle"])
	p.check("avatar(%q).parentElement.offsetWidth === 42", sessions["idle"])
}

// pixels returns the colours that the screen has where a session's avatar is.
func (p *page) pixels(s *session) (colours []string) {
	box := servertest.Eval[struct{ X, Y float64 }](p.tab, fmt.Sprintf("avatar(%q).getBoundingClientRect().toJSON()", s))
	screen, corner := p.tab.Screenshot(), image.Pt(int(box.X), int(box.Y))
	for i := range 24 * 24 {
		r, g, b, _ := screen.At(corner.X+i%24, corner.Y+i/24).RGBA()
		colours = append(colours, fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8))
	}
	return colours
}

// saveScreenshot keeps a picture for go test -artifacts. The manual's come from here.
func (p *page) saveScreenshot(name string) {
	if flag.Lookup("test.artifacts").Value.String() != "true" {
		return
	}
	p.tab.Resize(1100, 530, 2)
	defer p.tab.Resize(1100, 900, 1)
	p.wait(`$$("[role=tree] buddy-avatar").every((each) => each.showing === each.state)`)
	picture, err := chromedp.Run(p.tab.Context, chromedp.CaptureScreenshot())
	p.must(err)
	p.write(filepath.Join(p.ArtifactDir(), name+".png"), string(picture))
}

func identities(w *world) {
	alpha, beta := w.workspace("alpha"), w.workspace("beta")
	failed, finished := w.begin(alpha, "Twin"), w.begin(alpha, "Twin")
	oldest := w.begin(alpha, "Oldest")
	w.interrupt(oldest)
	for i := range 4 {
		w.interrupt(w.begin(alpha, fmt.Sprint("Filler ", i)))
	}
	lone, stray := w.begin(beta, "Lone"), w.begin("", "Stray")
	failed.Refuse(http.StatusBadRequest)
	finished.Say("Finished")
	p := w.open()
	// Every frame is checked, not only those at rest.
	p.run("window.mistakes = 0; (function look() { mistakes += misidentified(); requestAnimationFrame(look); })()")
	p.wait("isOpen(%q) || void heading(%[1]q)?.click()", alpha)
	p.wait(`overflow(%q)?.ariaExpanded === "false" && identified()`, alpha)
	p.expand(alpha, beta, "")

	reorder := func() {
		for _, s := range []*session{failed, finished} {
			p.run("window.before = avatar(%q)", s)
			w.again(s)
			p.shows(s, "thinking")
			p.wait("identified() && avatar(%q) === before && idOf(rows().find((row) => /Twin/.test(row.textContent))) === %[1]q", s)
		}
		failed.Refuse(http.StatusBadRequest)
		finished.Say("Finished")
		p.shows(failed, "blocked")
		p.shows(finished, "done")
	}
	reorder()
	p.setView("In one list")
	p.wait("!headings().length && rows().length >= 9 && identified()")
	reorder()
	// A row far out of sight has only its label until it is scrolled to.
	p.tab.Resize(1100, 300, 1)
	p.wait(`!avatar(%q) && $("[role=img]", row(%[1]q))?.ariaLabel === "Idle"`, oldest)
	p.run("row(%q).scrollIntoView()", oldest)
	p.displays(oldest, "idle")
	p.tab.Resize(1100, 900, 1)
	p.setView("WorkSpace")
	p.expand(alpha)

	// Mounting again is not viewing.
	p.click("heading(%q)", alpha)
	p.wait("!row(%q)", finished)
	p.expand(alpha)
	p.displays(finished, "done")

	p.click(`named("Search sessions")`)
	p.fill("[class*=_searchInput]", "Twin")
	p.wait(`$$("button[role=treeitem]").length === 2 && !$("buddy-avatar")`)
	p.tab.Do(chromedp.KeyEvent(kb.Escape))
	p.expand(alpha)
	p.wait("identified()")
	p.check("mistakes === 0")

	// A subagent has no row. Once its parent rests, DSH's mark stays to tell of it.
	parent := w.begin(beta, "Parent")
	parent.Call("subagent", fmt.Sprintf(`{"description": "Help", "prompt": %q, "run_in_background": true}`, w.dsh.NewScript("Helper").Prompt()))
	p.wait(`(await get("state.json")).sessions.some((s) => s.parent === %q && s.phase === "thinking") && identified()`, parent)
	parent.Say("Finished")
	p.wait(`avatar(%q)?.showing === "done" && dot(%[1]q) === "ongoing" && !dot(%q)`, parent, lone)

	// A group that disagrees with the lists stays native, and the others do not.
	p.run(`$("[class*=_title]", row(%q)).textContent = "Something else"`, lone)
	p.wait(`!avatar(%q) && dot(%[1]q) === "ongoing" && avatar(%q)`, lone, stray)

	// Later releases label their rows, and may reuse them.
	p.run("row(%q).dataset.rowKey = `session:%s`", lone, failed)
	p.wait(`avatar(%q)?.showing === "blocked"`, lone)
	p.run("row(%q).dataset.rowKey = `session:%s`", lone, stray)
	p.check(`avatar(%q).state === "thinking" && avatar(%[1]q).showing !== "blocked"`, lone)
	p.wait(`ink(%q) === "#0f7a4d"`, lone)
}

func (p *page) openPalette(workspace string) {
	p.Helper()
	p.point("heading(%q)", workspace)
	p.press(`$("button", heading(%q))`, workspace)
	p.wait(`$$("[role=menuitem]").map((item) => item.textContent).join() === "Rename,Colour,Delete workspace"`)
	p.press(`named("Colour")`)
	p.wait(`palette(":focus") && !$("[role=menu]")`)
}

func colours(w *world) {
	alpha, empty := w.workspace("alpha"), w.workspace("empty")
	s, stray := w.begin(alpha, "Busy"), w.begin("", "Stray")
	p := w.open()
	p.expand(alpha, "")
	p.wait(`ink(%q) === "#0f7a4d" && tint("") === "#0f7a4d"`, stray) // as dsh-grok-buddy had it
	p.shows(s, "thinking")
	p.run("window.plain = folder(%q).outerHTML", alpha)

	p.openPalette(alpha)
	p.check("isOpen(%q)", alpha)
	p.check(`!palette("[aria-pressed=true]") && !(%q in (await get("colors.json")).projects)`, alpha)
	p.tab.Do(chromedp.KeyEvent(kb.ArrowRight + kb.ArrowRight + kb.Enter))
	yellow := ink.Hex(ink.Legible(color.NRGBA{0xff, 0x98, 0x00, 0xff}, dsh.Backgrounds()[ink.Light]))
	p.wait(`ink(%q) === %[3]q && tint(%[2]q) === %[3]q`, s, alpha, yellow)
	p.wait(`(await get("colors.json")).projects[%q] === "#ff9800"`, alpha)
	p.setTheme("dark")
	p.wait(`ink(%q) === "#ff9800" && tint(%q) === "#ff9800"`, s, alpha)
	p.setTheme("light")

	p.run(`palette("form input").value = "not a colour"; palette("form").requestSubmit()`)
	p.wait(`/Not saved/.test(palette("[role=alert]").textContent) && tint(%q) === %q`, alpha, yellow)
	p.run(`palette("form input").value = "5B5BD6"; palette("form").requestSubmit()`)
	p.wait(`ink(%q) === "#5b5bd6" && tint(%q) === "#5b5bd6"`, s, alpha)
	p.click(`palette("form [type=button]")`)
	p.wait("folder(%q).outerHTML === plain && ink(%q) === %q", alpha, s, ink.Hex(ink.Legible(ink.ForProject(alpha), dsh.Backgrounds()[ink.Light])))

	p.click(`palette("[role=switch]")`)
	p.wait(`(await get("settings.json")).autoColorNewFolders`)
	later := w.workspace("later")
	p.wait(`folder(%q)?.hasAttribute("data-buddy-tinted")`, later)
	p.check(`!folder(%q).hasAttribute("data-buddy-tinted") && folder(%q).outerHTML === plain`, empty, alpha)
	p.click(`palette("[role=switch]")`)
	p.wait(`!(await get("settings.json")).autoColorNewFolders`)
}

func filter(w *world) {
	alpha, quiet := w.workspace("alpha"), w.workspace("quiet")
	sixth := w.begin(alpha, "Sixth")
	var idle *session
	for i := range 5 {
		idle = w.begin(alpha, fmt.Sprint("Idle ", i))
		w.interrupt(idle)
	}
	sleeper, stray := w.begin(quiet, "Sleeper"), w.begin("", "Stray")
	w.interrupt(sleeper)
	p := w.open()
	p.expand(alpha)
	p.choose(idle)
	for _, key := range []string{alpha, quiet, ""} {
		p.wait("heading(%q) && (!isOpen(%[1]q) || void heading(%[1]q).click())", key)
	}
	const closed = "headings().length === 3 && headings().every(visible) && !rows().length"

	p.click(`$(".buddy-filter")`)
	p.check(`$(".buddy-filter").nextElementSibling.matches("[class*=_searchSlot]")`)
	p.wait("shown().join() === [%q, %q, %q].join() && !visible(heading(%q))", idle, sixth, stray, quiet)
	w.again(sleeper)
	p.wait("shown().includes(%q)", sleeper)
	w.interrupt(sleeper)
	p.wait("!visible(heading(%q))", quiet)
	p.click(`$(".buddy-filter")`)
	p.wait(closed)

	// A group that the user toggles is theirs.
	p.click(`$(".buddy-filter")`)
	p.wait("shown().length === 3")
	p.click(`heading("")`)
	// Past the filter's gap between attempts, it is made to look again.
	p.run(`const now = performance.now.bind(performance); performance.now = () => now() + 1500; dispatchEvent(new Event("resize"));
		await new Promise((resume) => requestAnimationFrame(() => requestAnimationFrame(resume)))`)
	p.check(`!isOpen("") && visible(heading(""))`)
	p.click(`heading("")`)
	p.wait("shown().length === 3")
	p.reload()
	p.wait(`$(".buddy-filter")?.ariaPressed === "false" && heading(%q) && !isOpen(%[1]q) && isOpen("")`, alpha)

	p.setView("In one list")
	p.click(`$(".buddy-filter")`)
	p.wait("shown().sort().join() === [%q, %q, %q].sort().join()", idle, sixth, stray)
}

// status returns that of a request to DSH, with headers given as names and values in turn.
func (w *world) status(method, path string, headers ...string) int {
	w.Helper()
	request, err := http.NewRequest(method, w.dsh.URL+path, strings.NewReader("{}"))
	w.must(err)
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	request.Host = request.Header.Get("Host")
	response, err := dshtest.Client.Do(request)
	w.must(err)
	defer response.Body.Close()
	_, err = io.Copy(io.Discard, response.Body)
	w.must(err)
	return response.StatusCode
}

func guard(w *world) {
	w.until("buddy answers", func() bool { return w.status("GET", "/buddy/state.json") == http.StatusOK })
	for _, c := range []struct {
		want         int
		method, path string
		headers      []string
	}{
		{200, "GET", "/state.json", []string{"Origin", w.dsh.URL}},
		{200, "GET", "/state.json", []string{"Host", "localhost:1"}},
		{403, "GET", "/state.json", []string{"Origin", "http://127.0.0.1:1"}},
		{403, "GET", "/state.json", []string{"Origin", "null"}},
		{403, "GET", "/stream", []string{"Host", "other.test"}},
		{403, "GET", "/widget.js", []string{"Sec-Fetch-Site", "cross-site"}},
		{403, "POST", "/colors.json", []string{"Origin", "http://other.test", "Content-Type", "application/json"}},
		{415, "POST", "/colors.json", []string{"Content-Type", "text/plain"}},
		{400, "POST", "/colors.json", []string{"Content-Type", "application/json"}},
		{404, "POST", "/events", []string{"Content-Type", "application/json"}},
		{404, "POST", "/link", []string{"Content-Type", "application/json"}},
		{404, "GET", "/metrics", nil},
		{404, "GET", "/", nil},
	} {
		if got := w.status(c.method, "/buddy"+c.path, c.headers...); got != c.want {
			w.Errorf("%s %s with %q: status %d, want %d", c.method, c.path, c.headers, got, c.want)
		}
	}
	if _, err := os.Stat(filepath.Join(w.dsh.BuddyHome, "token")); err == nil {
		w.Error("the plugin's server stored a token")
	}
	if url := home.Dir(w.dsh.BuddyHome).FirstServer(); url != "" {
		w.Errorf("hooks would go to the plugin's server at %s", url)
	}
}

func fourTabs(w *world) {
	alpha := w.workspace("alpha")
	s := w.begin(alpha, "Shared")
	p := w.open()
	p.expand(alpha)
	// Windows, unlike tabs, are all visible at once, which is the harder case.
	p.run(`window.all = [window, ...[1, 2, 3].map(() => open(location.href, "", "popup"))]`)
	p.wait(`all.every((tab) => tab.document.querySelector("[role=tree]") || void tab.document.querySelector("[aria-label='Open sidebar']")?.click())`)
	const everywhere = `all.every((tab) => tab.document.querySelector('buddy-avatar[data-session="%s"]')?.showing === %q)`
	p.wait(everywhere, s, "thinking")
	s.Say("Finished")
	p.wait(everywhere, s, "done")
	p.check(`(await Promise.all(all.map((tab) => tab.fetch("/", {cache: "no-store"})))).every((response) => response.ok)`)
}

func outages(w *world) {
	alpha := w.workspace("alpha")
	stalled, failed, finished, asking := w.begin(alpha, "Stalled"), w.begin(alpha, "Failed"), w.begin(alpha, "Finished"), w.begin(alpha, "Asking")
	p := w.open()
	p.expand(alpha)
	p.shows(stalled, "thinking")

	// The whole turn runs while buddy reads nothing.
	pid := w.signalChild(syscall.SIGSTOP)
	stalled.Call("todo_write", `{"todos": []}`)
	stalled.Say("Finished")
	p.wait(`$("[data-state=done]", row(%q))`, stalled)
	w.must(syscall.Kill(pid, syscall.SIGCONT))
	p.shows(stalled, "done")

	w.must(os.Rename(w.binary, w.binary+".away"))
	w.signalChild(syscall.SIGKILL)
	p.wait("native()")
	failed.Refuse(http.StatusBadRequest)
	finished.Say("Finished")
	asking.Call("ask_user_question", question)
	p.wait(`dot(%q) === "done" && dot(%q) === "done" && dot(%q) === "warning"`, failed, finished, asking)
	w.must(os.Rename(w.binary+".away", w.binary))
	p.shows(failed, "blocked")
	p.shows(finished, "done")
	p.shows(asking, "waiting")
	if n := w.warnings(); n != 1 {
		w.Errorf("%d warnings, want 1:\n%s", n, w.dsh.Log())
	}
}

func petFile(w *world) {
	s := w.begin("", "Watched")
	s.Call("ask_user_question", question)
	w.must(w.dsh.Configure("- id: buddy\n  config: {petFile: true, petTitle: Harness}\n"))
	w.until("the pet is waiting", func() bool {
		text, _ := os.ReadFile(filepath.Join(w.dsh.Home, "pet_state.json")) // not there at first
		return strings.Contains(string(text), `"waiting"`) && strings.Contains(string(text), "Harness")
	})
}

func unloading(w *world) {
	alpha := w.workspace("alpha")
	s := w.begin(alpha, "Busy")
	p := w.open()
	p.expand(alpha)
	p.shows(s, "thinking")
	p.click(`$(".buddy-filter")`)
	p.openPalette(alpha)
	p.click(`palette("[title=red]")`)
	p.wait(`(await get("colors.json")).projects[%q]`, alpha)

	pid := w.child()
	w.must(w.dsh.Configure("- id: buddy\n  disabled: true\n"))
	w.untilEnded(pid)
	p.wait(`native() && dot(%q) === "ongoing"`, s)
	const markup = `region().outerHTML.replaceAll(/>(now|\d+\s*min)</g, "><")`
	left := servertest.Eval[string](p.tab, markup)
	p.reload()
	p.wait("%s === %q", markup, left)

	w.must(w.dsh.Configure("[]\n"))
	w.until("buddy answers", func() bool { return w.status("GET", "/buddy/") == http.StatusNotFound })
	p.reload()
	p.shows(s, "thinking")

	// DSH disposes of a client whose file has changed.
	w.write(filepath.Join(w.dsh.Plugin, "client.js"), `window.__ModuleLoader__.load({id: "dsh-buddy", factory: () => ({apply() {}})});`)
	p.wait("native() && !(await navigator.locks.query()).held.length")
	w.must(w.dsh.WritePlugin())
	p.shows(s, "thinking")
}

func cues(w *world) {
	alpha := w.workspace("alpha")
	s := w.begin(alpha, "Busy")
	p := w.open()
	p.expand(alpha)
	p.shows(s, "thinking")
	p.check(`!avatar(%q).hasAttribute("cue")`, s)
	w.must(w.dsh.Configure("- id: buddy\n  config: {cue: true}\n"))
	p.wait(`avatar(%q)?.hasAttribute("cue")`, s)
	p.shows(s, "thinking")
	w.must(w.dsh.Configure("[]\n"))
	p.wait(`avatar(%q)?.hasAttribute("cue") === false`, s)
}

// laterHosts adds a member to DSH's own service, as a later release would.
func laterHosts(w *world) {
	alpha := w.workspace("alpha")
	s := w.begin(alpha, "Private")
	become := func(name, member string, status int) {
		path := filepath.Join(w.dsh.Home, name+".mjs")
		w.write(path, fmt.Sprintf(`export const inject = ["connection"];
			export const apply = (ctx) => ctx.effect(() => (ctx.connection.%s = %s, () => delete ctx.connection.%[1]s));`, name, member))
		w.must(w.dsh.Configure(fmt.Sprintf("- insert: [{id: %s, name: %q}]\n", name, path)))
		w.until(fmt.Sprint("status ", status), func() bool { return w.status("GET", "/buddy/state.json") == status })
	}
	defer func() {
		w.must(w.dsh.Configure("[]\n"))
		w.until("buddy answers", func() bool { return w.status("GET", "/buddy/state.json") == http.StatusOK })
	}()

	become("authorize", "() => false", http.StatusNotImplemented)
	p := w.open()
	p.expand(alpha)
	p.wait(`dot(%q) === "ongoing" && native()`, s)
	if log := w.dsh.Log(); !strings.Contains(log, "does not understand this release of DSH (how it checks requests)") {
		w.Errorf("DSH has not said why:\n%s", log)
	}

	become("requestRejection", `({headers}) => headers.cookie === "signed=in" ? undefined : 401`, http.StatusUnauthorized)
	p.check(`(await fetch("/buddy/cards/answer.json", {method: "POST"})).status === 401 && native()`)
	p.run(`document.cookie = "signed=in"`)
	p.shows(s, "thinking")
}

// longWaits has buddy told of every event as if it were an hour old.
func longWaits(w *world) {
	late := filepath.Join(w.TempDir(), "late")
	w.write(late, fmt.Sprintf(`#!/usr/bin/env node
		const { stdin } = require("child_process").spawn(%q, process.argv.slice(2), {stdio: ["pipe", 1, 2]});
		require("readline").createInterface(process.stdin).on("close", () => stdin.end())
			.on("line", (line) => stdin.write(line.replace(/"time":(\d+)/, (_, time) => '"time":' + (time - 3600_000)) + "\n"));`, w.binary))
	w.must(os.Chmod(late, 0o700))
	pid := w.child()
	w.must(w.dsh.Configure(fmt.Sprintf("- id: buddy\n  config: {binary: %q}\n", late)))
	w.untilEnded(pid)
	defer func() {
		w.must(w.dsh.Configure("[]\n"))
		w.until("the usual buddy answers", func() bool { return w.child() != 0 && w.status("GET", "/buddy/state.json") == http.StatusOK })
	}()

	alpha := w.workspace("alpha")
	unread, silent := w.begin(alpha, "Unread"), w.begin(alpha, "Silent")
	unread.Say("Finished")
	p := w.open()
	p.expand(alpha)
	const marked = `getComputedStyle(avatar(%q)).backgroundImage !== "none"`
	p.wait(`await phase(%q) === "idle" && label(%[1]q) === "Finished, unread" && `+marked, unread, unread)
	p.saveScreenshot("unread")
	p.choose(unread)
	p.wait("!("+marked+")", unread)

	// Silence is timed by the server's own clock. Should it ever take a silent model for idle, DSH's dot stays.
	p.shows(silent, "thinking")
	p.inject(`{
		const { parse } = JSON, { json } = Response.prototype;
		const age = (news) => (news?.sessions?.forEach?.((row) => row.phase === "thinking" && (row.phase = "idle")), news);
		JSON.parse = (...text) => age(parse(...text));
		Response.prototype.json = function () { return json.call(this).then(age); };
	}`)
	p.reload()
	p.expand(alpha)
	p.wait(`avatar(%q)?.state === "idle" && dot(%[1]q) === "ongoing"`, silent)
}

func restart(w *world) {
	alpha := w.workspace("alpha")
	seen, unseen, unread := w.begin(alpha, "Seen"), w.begin(alpha, "Unseen"), w.begin(alpha, "Unread")
	other := w.begin(alpha, "Other")
	seen.Refuse(http.StatusBadRequest)
	unseen.Refuse(http.StatusBadRequest)
	unread.Say("Finished")
	p := w.open()
	p.expand(alpha)
	p.shows(unseen, "blocked")
	p.shows(unread, "done")
	p.shows(seen, "blocked")
	p.choose(seen)
	p.choose(other)
	p.shows(seen, "idle")

	p.leave()
	pid := w.child()
	w.must(w.dsh.Stop(syscall.SIGTERM))
	w.untilEnded(pid)
	w.must(w.dsh.Start())
	p = w.open()
	p.expand(alpha)
	p.shows(unseen, "blocked")
	p.shows(unread, "done")
	// Going on with a session makes the plugin tell of its last turn again.
	w.must(w.dsh.Call("session.rename", map[string]any{"sessionId": seen.id, "title": "Renamed"}, nil))
	p.wait(`(await get("state.json")).sessions.some((s) => s.title === "Renamed" && s.phase === "idle")`)
	p.displays(seen, "idle")
}

func withoutBinary(w *world) {
	alpha := w.workspace("alpha")
	old := w.begin(alpha, "Old")
	w.interrupt(old)
	p := w.open()
	p.expand(alpha)
	p.shows(old, "idle")
	p.leave()
	pid := w.child()
	w.must(w.dsh.Stop(syscall.SIGTERM))
	w.untilEnded(pid)

	w.must(os.Rename(w.binary, w.binary+".away"))
	w.must(w.dsh.Start())
	s := w.begin(alpha, "Unseen")
	p = w.open()
	p.expand(alpha)
	p.wait(`dot(%q) === "ongoing"`, s)
	s.Refuse(http.StatusBadRequest)
	p.wait(`dot(%q) === "done" && native()`, s)
	if log := w.dsh.Log(); w.warnings() != 1 || !strings.Contains(log, "ENOENT") {
		w.Errorf("want one warning of the missing program, got:\n%s", log)
	}

	w.must(os.Rename(w.binary+".away", w.binary))
	p.shows(s, "blocked")
	p.displays(old, "idle") // a session from before the restart

	p.leave()
	pid = w.child()
	_ = w.dsh.Stop(syscall.SIGKILL) // the error says that it was killed
	w.untilEnded(pid)
	w.must(w.dsh.Start())
}
