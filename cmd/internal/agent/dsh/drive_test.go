//go:build unix

package dsh_test

import (
	"context"
	_ "embed"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/dsh/dshtest"
	"github.com/buddy-avatar/buddy/cmd/internal/server/servertest"
	"github.com/buddy-avatar/buddy/golden/chrome"
	"github.com/buddy-avatar/buddy/golden/testdata/chrometest"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
)

//go:embed testdata/page.js
var pageHelpers string

// A world is a DSH with the plugin, and a browser. Its methods end the test if they fail.
type world struct {
	*testing.T
	dsh     *dshtest.Harness
	browser *chrome.Browser
	binary  string
}

func newWorld(t *testing.T) *world {
	installed, err := dshtest.Find()
	if err != nil {
		testenv.Missing(t, err)
	}
	testenv.Need(t, "pgrep")
	w := &world{T: t, browser: chrometest.Start(t), binary: filepath.Join(t.TempDir(), "buddy")}
	if output, err := exec.Command("go", "build", "-o", w.binary, "../../../buddy").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	w.dsh, err = dshtest.New(installed, t.TempDir(), w.binary)
	w.must(err)
	t.Cleanup(func() {
		if w.dsh.Close(); t.Failed() {
			t.Log("DSH printed:\n" + w.dsh.Log())
		}
	})
	return w
}

func (w *world) step(name string, test func(*world)) {
	w.Run(name, func(t *testing.T) { test(&world{t, w.dsh, w.browser, w.binary}) })
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) until(what string, done func() bool) {
	w.Helper()
	servertest.Until(w, what, done)
}

func (w *world) write(path, text string) {
	w.Helper()
	w.must(os.MkdirAll(filepath.Dir(path), 0o700))
	w.must(os.WriteFile(path, []byte(text), 0o600))
}

// workspace returns the id of a new one, which is deleted when the step ends.
func (w *world) workspace(name string) string {
	w.Helper()
	id, err := w.dsh.NewWorkspace(name)
	w.must(err)
	w.Cleanup(func() { w.must(w.dsh.Call("workspace.delete", map[string]any{"workspaceId": id}, nil)) })
	return id
}

// A session is archived when the step ends. Its script is that of its latest turn.
type session struct {
	*dshtest.Script
	id string
}

// String makes %q give the id.
func (s *session) String() string { return s.id }

// begin starts a session's first turn, which thinks until its script goes on.
func (w *world) begin(workspace, title string) *session {
	w.Helper()
	return w.beginIn(workspace, "standard", title)
}

func (w *world) beginIn(workspace, preset, title string) *session {
	w.Helper()
	id, err := w.dsh.NewSessionIn(workspace, preset)
	w.must(err)
	s := &session{w.dsh.NewScript(title), id}
	w.must(w.dsh.Prompt(id, s.Prompt()))
	w.Cleanup(func() {
		w.cancel(s)
		w.must(w.dsh.Call("workspace.archiveSession", map[string]any{"sessionId": id}, nil))
	})
	return s
}

// again starts another turn.
func (w *world) again(s *session) {
	w.Helper()
	s.Script = w.dsh.NewScript("")
	w.must(w.dsh.Prompt(s.id, s.Prompt()))
}

// interrupt leaves a session idle.
func (w *world) interrupt(s *session) {
	w.Helper()
	w.must(w.dsh.Interrupt(s.id, s.Script))
}

// cancel ignores the complaint about a session that is not loaded.
func (w *world) cancel(s *session) {
	_ = w.dsh.Call("session.cancel", map[string]any{"sessionId": s.id}, nil)
}

func (w *world) warnings() int { return strings.Count("\n"+w.dsh.Log(), "\nbuddy:") }

// child returns the id of the buddy that DSH has started, or 0.
func (w *world) child() int {
	output, _ := exec.Command("pgrep", "-P", strconv.Itoa(w.dsh.PID()), "-x", "buddy").Output() // status 1 means none
	pid, _ := strconv.Atoi(strings.TrimSpace(string(output)))
	return pid
}

func (w *world) signalChild(signal syscall.Signal) (pid int) {
	w.Helper()
	w.until("buddy runs", func() bool { pid = w.child(); return pid != 0 })
	w.must(syscall.Kill(pid, signal))
	return pid
}

// untilEnded counts as ended a process that only waits for its parent to notice.
func (w *world) untilEnded(pid int) {
	w.Helper()
	w.until("buddy ends", func() bool {
		state, _ := exec.Command("ps", "-o", "stat=", "-p", strconv.Itoa(pid)).Output() // status 1 means none
		return len(state) == 0 || strings.Contains(string(state), "Z")
	})
}

// A page is DSH in a tab, with the functions of testdata/page.js. Its methods take formats.
type page struct {
	*world
	tab *servertest.Tab
	// stopWatching ends the search for faults.
	stopWatching context.CancelFunc
}

// leave is for before DSH is stopped, when the page would rightly complain of failed downloads.
func (p *page) leave() {
	p.Helper()
	p.stopWatching()
	p.tab.Open("about:blank")
}

// open fails the step if the page has an error, or asks anything of another host.
func (w *world) open() *page {
	w.Helper()
	tab := servertest.NewTab(w, w.browser)
	watching, stop := context.WithCancel(tab.Context)
	p := &page{w, tab, stop}
	var mu sync.Mutex
	var faults []string
	w.must(chromedp.Listen(watching, func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			faults = append(faults, fmt.Sprint(e.ExceptionDetails.Text, e.ExceptionDetails.Exception))
		case *runtime.EventConsoleAPICalled:
			if e.Type == "error" || len(e.Args) > 1 && string(e.Args[0].Value) == `"buddy:"` {
				last := e.Args[len(e.Args)-1]
				faults = append(faults, last.Description+string(last.Value))
			}
		case *network.EventRequestWillBeSent:
			if u, err := url.Parse(e.Request.URL); err == nil && u.Host != "" && u.Hostname() != "127.0.0.1" {
				faults = append(faults, "a request for "+e.Request.URL)
			}
		}
	}))
	w.Cleanup(func() {
		mu.Lock()
		defer mu.Unlock()
		for _, fault := range faults {
			w.Error("in the page:", fault)
		}
	})
	_, err := chromedp.Call(p.tab.Context, network.Enable, network.EnableParams{})
	w.must(err)
	p.inject(`Object.defineProperty(navigator, "languages", {value: ["en-US"]});` + pageHelpers)
	p.tab.Resize(1100, 900, 1)
	p.tab.Prefer("prefers-reduced-motion", "reduce") // painting costs more than all else; setTheme ends this
	p.tab.Open(w.dsh.URL)
	// DSH opens a blank session, and takes the focus when it has.
	p.wait(`$("[role=treeitem][aria-selected=true]") && document.activeElement.matches("textarea")`)
	return p
}

// inject runs a script before those of each later load.
func (p *page) inject(script string) {
	p.Helper()
	_, err := chromedp.Call(p.tab.Context, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	p.must(err)
}

func (p *page) reload() {
	p.Helper()
	p.tab.Open(p.dsh.URL)
	p.wait("region()")
}

func (p *page) wait(condition string, args ...any) {
	p.Helper()
	p.tab.Wait(fmt.Sprintf(condition, args...))
}

func (p *page) check(condition string, args ...any) {
	p.Helper()
	p.tab.Check(fmt.Sprintf(condition, args...))
}

func (p *page) run(statements string, args ...any) {
	p.Helper()
	p.tab.Run(fmt.Sprintf(statements, args...))
}

// click waits for an element and clicks it in one go, since DSH may replace it.
func (p *page) click(element string, args ...any) {
	p.Helper()
	p.wait("((e) => e && !e.disabled && (e.click(), true))(%s)", fmt.Sprintf(element, args...))
}

// point moves the mouse to the middle of an element, and returns where that is.
func (p *page) point(element string, args ...any) (x, y float64) {
	p.Helper()
	element = fmt.Sprintf(element, args...)
	p.wait("visible(%s)", element)
	box := servertest.Eval[struct{ X, Y, Width, Height float64 }](p.tab, element+".getBoundingClientRect().toJSON()")
	x, y = box.X+box.Width/2, box.Y+box.Height/2
	p.tab.Do(chromedp.MouseEvent(chromedp.MouseMoved, x, y))
	return x, y
}

// press clicks with the mouse, for what depends on where it is.
func (p *page) press(element string, args ...any) {
	p.Helper()
	p.tab.Do(chromedp.MouseClickXY(p.point(element, args...)))
}

// fill types into a field.
func (p *page) fill(selector, text string) {
	p.Helper()
	p.wait(`$$(%q).some((field) => (field.focus(), field === document.activeElement))`, selector)
	p.run(`document.execCommand("insertText", false, %q)`, text)
}

// expand opens groups fully.
func (p *page) expand(keys ...string) {
	p.Helper()
	for _, key := range keys {
		p.wait("isOpen(%q) || void heading(%[1]q)?.click()", key)
		p.wait(`overflow(%q)?.ariaExpanded !== "false" || void overflow(%[1]q).click()`, key)
	}
}

// shows waits until the server has the phase, and the row's avatar plays it in place of the dot.
func (p *page) shows(s *session, phase string) {
	p.Helper()
	p.wait("await phase(%q) === %q", s, phase)
	p.displays(s, phase)
}

func (p *page) displays(s *session, phase string) {
	p.Helper()
	p.wait("avatar(%q)?.showing === %q && label(%[1]q).toLowerCase() === %[2]q && !dot(%[1]q)", s, phase)
}

func (p *page) choose(s *session) {
	p.Helper()
	p.click("row(%q)", s)
	p.wait(`row(%q).ariaSelected === "true"`, s)
}

func (p *page) setTheme(theme string) {
	p.Helper()
	p.tab.Prefer("prefers-color-scheme", theme)
	p.wait(`document.body.hasAttribute("data-ds-dark-theme") === %t`, theme == "dark")
}

// setView picks an item of the list's own menu.
func (p *page) setView(item string) {
	p.Helper()
	p.click(`named("View options")`)
	p.click("named(%q)", item)
}
