package dashboard_test

import (
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

// A neighbour is another server on the same host, which keeps what browsers send it.
type neighbour struct {
	url string

	mu       sync.Mutex
	requests []*http.Request
}

// startNeighbour serves a page that follows session "a".
func (r *rig) startNeighbour() *neighbour {
	n := new(neighbour)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		n.mu.Lock()
		defer n.mu.Unlock()
		n.requests = append(n.requests, request.Clone(r.t.Context()))
		_, _ = io.WriteString(w, `<!doctype html><script type="module" src="`+r.site.URL+prefix+`/widget.js"></script>`+follower)
	}))
	r.t.Cleanup(site.Close)
	n.url = site.URL
	return n
}

// replay sends buddy the headers and query of every request that n has had, under each origin.
func (n *neighbour) replay(r *rig, origins ...string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if len(n.requests) < 2 {
		r.t.Fatalf("the neighbour had %d requests", len(n.requests))
	}
	for _, sent := range n.requests {
		for _, route := range []string{"GET /", "GET /state.json", "GET /colors.json", "HEAD /stream", "GET /live/a.svg", "POST /events", "POST /link", "POST /key"} {
			for _, origin := range append(origins, "", r.site.URL) {
				method, path, _ := strings.Cut(route, " ")
				request := httptest.NewRequest(method, r.site.URL+path+"?"+sent.URL.RawQuery, strings.NewReader(thinking("forged")))
				maps.Copy(request.Header, sent.Header)
				request.Header.Set("Origin", origin)
				request.Header.Set("Sec-Fetch-Site", "same-origin")
				request.Header.Set("Accept", "*/*")
				answer := httptest.NewRecorder()
				if r.running.Load().ServeHTTP(answer, request); answer.Code != http.StatusUnauthorized {
					r.t.Errorf("%s with %v: %d %.200s", route, request.Header, answer.Code, answer.Body)
				}
			}
		}
	}
}

func TestWhatABrowserSendsToAnotherPortOpensNothing(t *testing.T) {
	r := start(t)
	allowed, stranger := r.startNeighbour(), r.startNeighbour()
	r.halt()
	r.origins = []string{allowed.url}
	r.boot()
	r.send(thinking("a"))

	// A page on an allowed origin follows a session as soon as the browser has signed in.
	guest, _ := r.anotherTab(allowed.url)
	guest.Wait(`nameOf(a) === "Status unknown" && $("iframe")`)
	r.signIn()
	guest.Wait(`a.state === "thinking"`)
	r.send(waiting("a"))
	guest.Wait(`a.state === "waiting"`)

	for n, state := range map[*neighbour]string{allowed: `a.state === "waiting"`, stranger: `nameOf(a) === "Status unknown"`} {
		r.Open(n.url + prefix + "/")
		r.Wait(state)
		r.Check(`localStorage.length === 0 && (await fetch("` + prefix + `/state.json", {credentials: "include"})).ok`)
		n.replay(r, allowed.url)
	}
}

func TestALinkWithAFalseKeySignsNobodyOut(t *testing.T) {
	r := start(t)
	r.send(thinking("a"))
	r.signIn()
	for _, fragment := range []string{"#key=false", ""} {
		r.Open("about:blank")
		r.Open(r.site.URL + prefix + "/" + fragment)
		r.Wait(`row("a") && location.hash === ""`)
	}
}

func TestWhatWasOpenedAndLeftStaysSeenInEveryTab(t *testing.T) {
	r := start(t)
	r.send(thinking("a"), thinking("b"), thinking("c"), ended("a", "error"), ended("b", "completed"), ended("c", "error"))
	r.signIn()
	other, _ := r.anotherTab(r.site.URL + prefix + "/")
	const open = `window.live = (await import("` + prefix + `/ui/live.js")).watch(() => {});`
	r.Run(open + `live.select("a"); live.select("b")`)
	other.Wait(`face("a")?.state === "idle" && face("b").state === "done"`)

	r.Open("about:blank") // which is leaving too
	other.Wait(`face("b").state === "idle" && face("c").state === "blocked"`)
	other.Run(open + `await live.clear(["c"])`)
	r.signIn()
	r.Wait(`["a", "b", "c"].every((id) => face(id)?.state === "idle")`)
	if state := r.ask(http.MethodGet, "/state.json", ""); strings.Count(state, `"reason":"seen"`) != 3 {
		t.Errorf("the server has %s", state)
	}
}
