package dashboard_test

import (
	"context"
	_ "embed"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/dashboard"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/live"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/prefs"
	"github.com/buddy-avatar/buddy/cmd/internal/server"
	"github.com/buddy-avatar/buddy/cmd/internal/server/servertest"
	"github.com/buddy-avatar/buddy/golden/testdata/chrometest"
)

//go:embed testdata/helpers.js
var helpers string

const (
	token = "a-token-for-tests"
	// prefix is where the site mounts buddy, as a host's proxy would.
	prefix = "/buddy"

	// Project "demo" is ember by default.
	ember, purple, grey = `"#ff6700"`, `"#9159fe"`, `"#777777"`
)

// Drawing sprites takes longer than most tests, so all share them.
var pictures = server.New(server.Config{})

func TestMain(m *testing.M) { chrometest.Main(m) }

// A rig is a real server that can be restarted at one address, and a tab.
type rig struct {
	*servertest.Tab
	t       *testing.T
	site    *servertest.Site
	home    string
	origins []string // that the next boot allows

	running   atomic.Pointer[instance]
	streams   atomic.Int32                             // open now
	intercept atomic.Pointer[func(*http.Request) bool] // may delay a request, or drop it by returning true
	frozen    sync.RWMutex                             // while it is locked, the live routes send nothing
}

// A freezable writer waits for its rig to thaw.
type freezable struct {
	http.ResponseWriter
	thawed sync.Locker
}

func (w freezable) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w freezable) Write(p []byte) (int, error) {
	w.thawed.Lock()
	defer w.thawed.Unlock()
	return w.ResponseWriter.Write(p)
}

type instance struct {
	http.Handler
	ctx  context.Context
	stop func()
}

// start returns a rig with a blank tab. The test fails if it leaves an error on the page.
func start(t *testing.T) *rig {
	t.Parallel()
	r := &rig{t: t, home: t.TempDir()}
	r.site = servertest.Start(t, http.StripPrefix(prefix, r))
	r.boot()
	r.Tab = servertest.NewTab(t, chrometest.Shared(t))
	r.prepare(r.Tab)
	return r
}

func (r *rig) prepare(tab *servertest.Tab) {
	tab.Resize(1000, 700, 1)
	tab.Prefer("prefers-reduced-motion", "reduce") // painting costs more than all else
	r.runFirst(tab, helpers)
	r.t.Cleanup(func() {
		if tab.Context.Err() != nil {
			return
		}
		if problems := servertest.Eval[[]string](tab, "window.problems ?? []"); len(problems) > 0 {
			r.t.Errorf("errors on the page: %q", problems)
		}
	})
}

// runFirst makes a script run before those of each page that the tab opens.
func (r *rig) runFirst(tab *servertest.Tab, script string) {
	call(r.t, tab, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: "{" + script + "}"})
}

// anotherTab opens a URL in a window of its own, which shares the first tab's storage and connections.
func (r *rig) anotherTab(url string) (_ *servertest.Tab, closeTab func()) {
	tab := *r.Tab
	tab.Context, closeTab = chromedp.NewContext(r.Context)
	r.t.Cleanup(closeTab)
	r.prepare(&tab)
	tab.Open(url)
	return &tab, closeTab
}

func call[Params, Result any](t *testing.T, tab *servertest.Tab, command cdp.Command[Params, Result], params Params) Result {
	t.Helper()
	result, err := chromedp.Call(tab.Context, command, params)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func (r *rig) setWindow(state browser.WindowState) {
	window := call(r.t, r.Tab, browser.GetWindowForTarget, browser.GetWindowForTargetParams{})
	call(r.t, r.Tab, browser.SetWindowBounds, browser.SetWindowBoundsParams{WindowID: window.WindowID, Bounds: &browser.Bounds{WindowState: state}})
}

func (r *rig) awaitStreams(n int32) {
	r.t.Helper()
	servertest.Until(r.t, fmt.Sprint(n, " open streams"), func() bool { return r.streams.Load() == n })
}

func (r *rig) boot() {
	s := server.New(server.Config{})
	dashboard.Mount(s)
	routes := live.Mount(s, live.Config{
		Token: token, Store: state.NewStore(state.Options{}),
		Prefs: prefs.New(prefs.Options{Dir: r.home, DSHHome: r.home, Warn: func(err error) { r.t.Error(err) }}),
		Page:  dashboard.Page, Origins: r.origins,
	})
	ctx, cancel := context.WithCancel(r.t.Context())
	var work sync.WaitGroup
	work.Go(func() { routes.Run(ctx) })
	r.t.Cleanup(work.Wait)
	r.running.Store(&instance{s, ctx, cancel})
	r.site.SetAway(false)
}

func (r *rig) halt() {
	r.site.SetAway(true)
	r.running.Load().stop()
}

func (r *rig) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	if drops := r.intercept.Load(); drops != nil && (*drops)(request) {
		http.Error(w, "dropped", http.StatusBadGateway)
		return
	}
	if strings.HasPrefix(request.URL.Path, "/v1/") {
		pictures.ServeHTTP(w, request)
		return
	}
	if request.URL.Path == "/stream" {
		r.streams.Add(1)
		defer r.streams.Add(-1)
	}
	s := r.running.Load()
	ctx, cancel := context.WithCancel(request.Context())
	defer cancel()
	defer context.AfterFunc(s.ctx, cancel)()
	s.ServeHTTP(freezable{w, r.frozen.RLocker()}, request.WithContext(ctx))
}

// ask sends a request with the token, and returns the answer, which must be a success.
func (r *rig) ask(method, path, body string) string {
	r.t.Helper()
	request, answer := httptest.NewRequest(method, "http://localhost"+path, strings.NewReader(body)), httptest.NewRecorder()
	request.Header.Set("Authorization", "Bearer "+token)
	r.running.Load().ServeHTTP(answer, request)
	if !strings.Contains(answer.Body.String(), `"ok":true`) {
		r.t.Fatalf("%s %s: %d %s", method, path, answer.Code, answer.Body)
	}
	return answer.Body.String()
}

func (r *rig) send(events ...string) {
	r.t.Helper()
	r.ask(http.MethodPost, "/events", strings.Join(events, ""))
}

func event(session, kind, data string) string {
	return fmt.Sprintf(`{"session": %q, "type": %q, "data": {%s}}`+"\n", session, kind, data)
}

func meta(session, project, parent string) string {
	return event(session, "session/meta", fmt.Sprintf(`"workspaceId": %q, "parent": %q`, project, parent))
}

func thinking(session string) string {
	return meta(session, "demo", "") + event(session, "turn/start", `"turn": 1`)
}

func waiting(session string) string { return event(session, "approval/asked", `"id": "1"`) }

func ended(session, kind string) string {
	return event(session, "turn/end", fmt.Sprintf(`"turn": 1, "reason": {"kind": %q}`, kind))
}

// signIn opens the dashboard, and returns once it is live.
func (r *rig) signIn() {
	r.t.Helper()
	r.Open(r.site.URL + prefix + "/?token=" + token)
	r.Wait(`document.body.dataset.status === "live" && $("link[rel=icon]").href.includes("color")`)
}

// guestPage returns the URL of another program's page, and lets the browser use buddy from it.
func (r *rig) guestPage(body string) string {
	r.t.Helper()
	r.signIn()
	r.Open("about:blank")
	return r.site.Page(`<script type="module" src="`+prefix+`/widget.js"></script>`+body, "Content-Security-Policy",
		"default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self'; require-trusted-types-for 'script'")
}

// middle waits for an element, and returns where the mouse would find it.
func (r *rig) middle(element string) (x, y float64) {
	r.t.Helper()
	r.Wait(element)
	at := servertest.Eval[[2]float64](r.Tab, "(b => [b.x + b.width / 2, b.y + b.height / 2])("+element+".getBoundingClientRect())")
	return at[0], at[1]
}

// click uses the mouse, which unlike a script moves the focus and dismisses popovers.
func (r *rig) click(element string) {
	r.t.Helper()
	r.Do(chromedp.MouseClickXY(r.middle(element)))
}

func (r *rig) press(keys ...string) {
	r.t.Helper()
	r.Do(chromedp.KeyEvent(strings.Join(keys, "")))
}
