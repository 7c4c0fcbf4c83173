package live

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestTheProbeKeepsListedScalarsWhileArmed(t *testing.T) {
	s := start(t, Config{})
	s.expect(409, "POST /probe.json", `{}`)
	s.has(s.get("/probe.json"), "windowOpen", "false", "windowEndsAt", "null", "probe", "null", "lastRejection", `"sampling-window-closed"`)
	for _, body := range []string{`[]`, `{}`, `{"action":"go"}`, `{"action":"arm","ms":0}`, `{"action":"arm","ms":"5"}`} {
		s.expect(400, "POST /probe-control.json", body)
	}
	s.expect(413, "POST /probe-control.json", strings.Repeat(" ", maxControlBytes+1))
	s.expect(413, "POST /probe.json", strings.Repeat(" ", maxSampleBytes+1))
	s.expect(405, "GET /probe-control.json", "")

	s.has(s.post("/probe-control.json", `{"action":"arm"}`), "windowOpen", "true")
	row := `{"sessionId":"a","title":"x","tone":["x"],"rect":{"width":24,"path":"x"}}`
	s.has(s.post("/probe.json", `{"at":5,"dark":true,"build":{},"title":"x","rows":[7,`+strings.Repeat(row+",", 300)+row+`]}`), "accepted", "true")
	s.has(s.get("/probe.json"), "lastRejection", "null", "probe.@keys", `["at","dark","receivedAt","rows","sampledAt"]`,
		"probe.sampledAt", "5", "probe.rows.#", "200", "probe.rows.0", `{"rect":{"width":24},"sessionId":"a"}`)
	s.has(s.post("/probe-control.json", `{"action":"disarm"}`), "windowOpen", "false", "probe", "null")
}

func TestTheProbesWindowClosesOnTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := probe{armed: make(chan struct{})}
		call := func(h JSON, body string) string {
			w := httptest.NewRecorder()
			h.ServeHTTP(w, httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body)))
			return w.Body.String()
		}
		s := site{T: t}
		call(p.control, `{"action":"arm","ms":1e9}`)
		call(p.post, `{}`)
		time.Sleep(10 * time.Second)
		s.has(call(p.get, ""), "ageMs", "10000", "stale", "false")
		time.Sleep(50*time.Second - time.Millisecond)
		s.has(call(p.get, ""), "windowOpen", "true", "stale", "true")
		time.Sleep(time.Millisecond)
		s.has(call(p.get, ""), "windowOpen", "false", "probe", "null", "ageMs", "null")
	})
}
