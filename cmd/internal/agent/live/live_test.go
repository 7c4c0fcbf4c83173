package live

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/prefs"
	"github.com/buddy-avatar/buddy/cmd/internal/server"
)

const (
	token    = "the-token"
	patience = time.Minute // only a failing test waits this long
)

// A site is a running server with the token routes.
type site struct {
	*testing.T
	routes    *Routes
	url, home string
	stop      func()
}

func start(t *testing.T, c Config) *site { return startIn(t, t.TempDir(), c) }

func startIn(t *testing.T, home string, c Config) *site {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	logFile, err := os.Create(filepath.Join(home, "log"))
	if err != nil {
		t.Fatal(err)
	}
	c.Log = slog.New(slog.NewTextHandler(logFile, &slog.HandlerOptions{Level: slog.LevelDebug}))
	c.Token, c.Store, c.Prefs = token, state.NewStore(state.Options{}), prefs.New(prefs.Options{Dir: home})
	pictures := server.New(server.Config{Log: c.Log})
	s := &site{T: t, routes: Mount(pictures, c), url: "http://" + listener.Addr().String(), home: home}

	ctx, cancel := context.WithCancel(t.Context())
	var work sync.WaitGroup
	work.Go(func() { s.routes.Run(ctx) })
	work.Go(func() {
		if err := pictures.Serve(ctx, listener); err != nil {
			t.Error(err)
		}
	})
	s.stop = func() { cancel(); work.Wait(); logFile.Close() }
	t.Cleanup(s.stop)
	return s
}

// open makes a request such as "GET /stream" with the token. Headers are names
// and values in turn, and an empty value removes one.
func (s *site) open(route string, body io.Reader, headers ...string) *http.Response {
	s.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	s.Cleanup(cancel)
	method, path, _ := strings.Cut(route, " ")
	r, err := http.NewRequestWithContext(ctx, method, s.url+path, body)
	if err != nil {
		s.Fatal(err)
	}
	r.Header.Set("Authorization", "Bearer "+token)
	for i := 0; i < len(headers); i += 2 {
		if r.Header.Set(headers[i], headers[i+1]); headers[i+1] == "" {
			r.Header.Del(headers[i])
		}
	}
	r.Host = r.Header.Get("Host")
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(r)
	if err != nil {
		s.Fatal(err)
	}
	s.Cleanup(func() { response.Body.Close() })
	return response
}

// expect is open for an answer that must have a status. It returns the body.
func (s *site) expect(status int, route, body string, headers ...string) string {
	s.Helper()
	response := s.open(route, strings.NewReader(body), headers...)
	if response.StatusCode != status {
		s.Fatalf("%s with %q: status %d, want %d", route, headers, response.StatusCode, status)
	}
	text, err := io.ReadAll(response.Body)
	if err != nil {
		s.Fatal(err)
	}
	return string(text)
}

func (s *site) get(path string) string { s.Helper(); return s.expect(200, "GET "+path, "") }

func (s *site) post(path, body string) string { s.Helper(); return s.expect(200, "POST "+path, body) }

func (s *site) event(session, kind, data string) {
	s.Helper()
	s.post("/events", fmt.Sprintf(`{"session":%q,"type":%q,"data":%s}`, session, kind, data))
}

// has checks fields of a JSON text, given as gjson paths and raw values in turn.
func (s *site) has(text string, fields ...string) {
	s.Helper()
	if !gjson.Valid(text) || gjson.Get(text, `@keys.#(=="sessions")#|#`).Int() > 1 {
		s.Errorf("not JSON, or sessions is there twice: %.500s", text)
	}
	for i := 0; i < len(fields); i += 2 {
		if got := gjson.Get(text, fields[i]).Raw; got != fields[i+1] {
			s.Errorf("%s is %s, want %s, in %.500s", fields[i], got, fields[i+1], text)
		}
	}
}

// listen opens a stream. The function returns the next event with a name in
// which a gjson path exists.
func (s *site) listen() (next func(name, path string) string) {
	lines := bufio.NewReader(s.open("GET /stream", nil).Body)
	return func(name, path string) string {
		s.Helper()
		for current := ""; ; {
			line, err := lines.ReadString('\n')
			if err != nil {
				s.Fatalf("waiting for event %q with %s: %v", name, path, err)
			}
			switch field, value, _ := strings.Cut(strings.TrimSpace(line), ": "); {
			case field == "":
				current = ""
			case field == "event":
				current = value
			case field == "data" && current == name && gjson.Get(value, path).Exists():
				return value
			}
		}
	}
}
