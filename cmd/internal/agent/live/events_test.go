package live

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGoodLinesApplyAndBadOnesAreNumbered(t *testing.T) {
	s := start(t, Config{})
	receipt := s.post("/events", "\uFEFF"+`{"session":"a","type":"turn/start"}`+"\r\n\r\nnot json\n[]\n"+
		`{"type":"turn/start"}`+"\n"+`{"session":"a","type":"tool/call","data":{"callId":"1","name":"bash"}}`)
	s.has(receipt, "ok", "false", "accepted", "2", "rejected", "3", "errors.#.line", "[3,4,5]")
	s.has(s.get("/state.json"), "full", "true", "sessions.#.reason", `["tool:bash"]`)
	s.has(s.expect(400, "POST /events", strings.Repeat("x\n", 3000)), "rejected", "3000", "errors.#", fmt.Sprint(maxListedLines))
	s.has(s.post("/events", ""), "ok", "true", "accepted", "0")
}

func TestASenderIsWarnedOfWhatWasPassedOver(t *testing.T) {
	s := start(t, Config{})
	for line, want := range map[string]string{
		`"type":"Turn/Start"`:                                               `"type" is not understood (want one word in lower case)`,
		`"type":"turn/ended"`:                                               `dropped: this "type" is not one that buddy knows`,
		`"type":"activity","time":5`:                                        `"time" is not understood (want milliseconds since 1970)`,
		`"type":"agent/status","data":{"status":"busy"}`:                    `"status" is not understood (want one of running, idle)`,
		`"type":"turn/end","data":{"turn":1,"reason":{"kind":"failed"}}`:    `"reason.kind" is not understood (want one of completed, error, max-tokens, timeout, aborted, interrupted, cancelled, blocked)`,
		`"type":"turn/start","seq":"1"`:                                     `"seq" is not understood (want a whole number from 0)`,
		`"type":"turn/start","data":"{}"`:                                   `"data" is not understood (want an object)`,
		`"type":"turn/end","data":{"turn":"1"}`:                             `"turn" is not understood (want a whole number from 0)`,
		`"type":"turn/end","data":{"reason":{"kind":"completed"}}`:          `turn/end needs "turn" in its "data"`,
		`"type":"turn/end","data":{"turn":1,"reason":{"kind":"Completed"}}`: `"reason.kind" is not understood (want one word in lower case)`,
		`"type":"tool/call","data":{"callId":1}`:                            `"callId" is not understood (want a string)`,
		`"type":"tool/call","data":{"callID":"1"}`:                          `tool/call needs "callId" in its "data"`,
		`"type":"tool/result","data":{"callId":"1","isError":"true"}`:       `"isError" is not understood (want true or false)`,
	} {
		receipt := s.post("/events", "\n"+`{"session":"a",`+line+"}")
		s.has(receipt, "ok", "true", "accepted", "1", "warnings", fmt.Sprintf(`[{"line":2,"warning":%q}]`, want))
	}
	s.has(s.post("/events", `{"session":"a","type":"activity","seq":null,"data":{"Other":"1"}}`), "warnings", "")
}

func TestAnOversizedBatchIsRefused(t *testing.T) {
	s := start(t, Config{})
	body := `{"session":"a","type":"turn/start"}` + strings.Repeat(strings.Repeat(" ", 1<<20)+"\n", maxBatchBytes>>20)
	for accepted, in := range []io.Reader{strings.NewReader(body), struct{ io.Reader }{strings.NewReader(body)}} {
		w := httptest.NewRecorder()
		s.routes.postEvents(w, httptest.NewRequest(http.MethodPost, "/events", in))
		if w.Code != http.StatusRequestEntityTooLarge {
			t.Errorf("status %d, want 413", w.Code)
		}
		s.has(w.Body.String(), "ok", "false", "accepted", fmt.Sprint(accepted)) // none if the length was declared
	}
}

func TestPrivateTextIsNeitherKeptNorLogged(t *testing.T) {
	s := start(t, Config{})
	next := s.listen()
	seen := s.post("/events", `{"session":"a","type":"user/message","data":{"content":"SECRET"}}
{"session":"a","type":"tool/call","data":{"turn":1,"callId":"1","name":"bash","arguments":"SECRET"}}
{"session":"a","type":"tool/result","data":{"callId":"1","message":{"content":[{"text":"SECRET"}]}}}
{"session":"a","type":"tool/call","data":{"arguments":SECRET
{"session":"a","type":"turn/end","data":{"turn":1,"reason":{"kind":"error","error":{"code":"E","message":"SECRET"}}}}`)
	seen += next("", `sessions.#(phase=="blocked")`) + s.get("/state.json") + s.get("/live/a.svg") + s.get("/metrics")
	s.expect(303, "GET /?token="+token, "")
	s.stop()
	files, _ := filepath.Glob(filepath.Join(s.home, "*"))
	for _, file := range files {
		text, _ := os.ReadFile(file)
		seen += string(text)
	}
	if strings.Contains(seen, "SECRET") || strings.Contains(seen, token) || !strings.Contains(seen, "stopping") {
		t.Errorf("want the log, and no secret, in %s", seen)
	}
}

func TestAStreamStartsWholeAndGoesOnWithChanges(t *testing.T) {
	s := start(t, Config{})
	s.event("old", "session/meta", `{"workspaceId":"shop"}`)
	next := s.listen()
	s.has(next("", "ok"), "full", "true", "sessions.#.id", `["old"]`, "inks.shop.stored", "false")
	s.has(next("colors", "ok"), "palette.#", "16", "grey.dark", `"#9a9a9a"`)
	s.has(next("settings", "ok"), "autoColorNewFolders", "false")

	s.event("new\nline", "turn/start", "{}")
	s.has(next("", "ok"), "full", "false", "sessions.#.id", `["new\nline"]`, "sessions.0.phase", `"thinking"`)

	s.post("/colors.json", `{"project":"shop","color":"orange"}`)
	s.has(next("", "ok"), "full", "true", "inks.shop", `{"exact":"#ff9800","light":"#d98100","dark":"#ff9800","stored":true}`)
	s.has(next("colors", "ok"), "projects.shop", `"#ff9800"`)
	next("ping", "@this")
}

func TestAStalledReaderHoldsUpNeitherOthersNorShutdown(t *testing.T) {
	s := start(t, Config{})
	var batch strings.Builder
	for i := range 5000 { // more than a socket's buffers hold
		fmt.Fprintf(&batch, `{"session":"%d","type":"session/title","data":{"title":%q}}`+"\n", i, strings.Repeat("x", 1000))
	}
	s.post("/events", batch.String())
	s.open("GET /stream", nil)
	next := s.listen()
	s.event("last", "turn/start", "{}")
	next("", `sessions.#(id=="last")`)
	s.stop()
	if log, _ := os.ReadFile(filepath.Join(s.home, "log")); strings.Contains(string(log), "still busy") {
		t.Errorf("the server had to wait for the reader:\n%s", log)
	}
}

func TestStreamsAreCappedAndEndWithTheServer(t *testing.T) {
	s := start(t, Config{})
	var last *http.Response
	for range maxStreams {
		last = s.open("GET /stream", nil)
	}
	s.expect(503, "GET /stream", "")
	s.get("/state.json")
	s.stop()
	if _, err := io.ReadAll(last.Body); err != nil || last.StatusCode != http.StatusOK {
		t.Errorf("the last stream was %s and ended with %v", last.Status, err)
	}
}

func TestALiveAvatarFollowsItsSessionAndInk(t *testing.T) {
	s := start(t, Config{})
	const route = "GET /live/claude:a%2Fb.svg"
	s.expect(404, route, "")
	s.event("claude:a/b", "session/meta", `{"cwd":"/shop"}`)
	s.post("/colors.json", `{"project":"/shop","color":"orange"}`)
	etag := s.open(route, nil).Header.Get("Etag")
	s.expect(304, route, "", "If-None-Match", etag)
	for _, response := range []*http.Response{s.open(route, nil), s.open("HEAD"+route[3:], nil), s.open(route, nil, "If-None-Match", etag)} {
		if h := response.Header; !strings.HasPrefix(h.Get("Cache-Control"), "no-cache") || h.Get("Access-Control-Allow-Origin") != "" {
			t.Errorf("%s: a live picture must not be shared or kept: %v", response.Request.Method, h)
		}
	}

	s.event("claude:a/b", "turn/start", "{}")
	for query, want := range map[string]string{
		"":                      "animate&color=d98100",
		"?Theme=dark&size=24":   "animate&color=ff9800&theme=dark&size=24",
		"?background=black":     "animate&color=ff9800&background=000000", // the ink is as on any dark page
		"?background=000000":    "animate&color=ff9800&background=000000",
		"?color=teal&time=0.5s": "color=teal&time=0.5s",
	} {
		if s.expect(200, route+query, "", "If-None-Match", etag) != s.get("/v1/avatar.svg?state=thinking&"+want) {
			t.Errorf("%s%s is not the thinking avatar with %s", route, query, want)
		}
	}
	s.expect(400, route+"?state=done", "")
	s.expect(400, route+"?size=huge", "")
}
