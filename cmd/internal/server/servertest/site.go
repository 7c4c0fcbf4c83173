// Package servertest runs buddy's server and drives pages in Chromium, for tests.
package servertest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// A Site serves a handler on loopback, beside the pages that a test writes.
type Site struct {
	// URL is the base, with no slash at its end.
	URL string

	handler http.Handler
	pages   *http.ServeMux
	away    atomic.Bool

	mu       sync.Mutex
	count    int
	requests []string
}

// Start serves h until the test ends.
func Start(t testing.TB, h http.Handler) *Site {
	s := &Site{handler: h, pages: http.NewServeMux()}
	s.pages.HandleFunc("/", s.forward)
	s.pages.HandleFunc("/favicon.ico", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	server := httptest.NewServer(s.pages)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.URL = server.URL
	return s
}

func (s *Site) forward(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	s.requests = append(s.requests, r.URL.RequestURI())
	s.mu.Unlock()
	if s.away.Load() {
		panic(http.ErrAbortHandler)
	}
	s.handler.ServeHTTP(w, r)
}

// Page serves HTML, with headers given as names and values in turn, and returns its URL.
func (s *Site) Page(html string, headers ...string) string {
	s.mu.Lock()
	s.count++
	path := "/test-page-" + strconv.Itoa(s.count)
	s.mu.Unlock()
	s.pages.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
		for pair := range slices.Chunk(headers, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		_, _ = io.WriteString(w, `<!doctype html><meta charset="utf-8">`+html) // the browser's absence shows elsewhere
	})
	return s.URL + path
}

// SetAway makes the handler's connections drop without an answer, or work again.
func (s *Site) SetAway(away bool) { s.away.Store(away) }

// Requests returns the paths and queries that the handler has been asked for
// and that contain text.
func (s *Site) Requests(text string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.requests), func(uri string) bool { return !strings.Contains(uri, text) })
}
