package server

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func get(s *Server, target string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	s.ServeHTTP(w, httptest.NewRequest(http.MethodGet, target, nil))
	return w
}

func TestHealthAndMetrics(t *testing.T) {
	s := New(Config{})
	for _, target := range []string{"/v1/avatar.svg", "/v1/avatar.svg", "/v1/avatar.svg", "/v1/avatar.svg?size=0"} {
		get(s, target)
	}
	text := get(s, "/metrics").Body.String()
	for _, want := range []string{`{outcome="hit",route="avatar"} 2`, `{outcome="miss",route="avatar"} 1`, `{outcome="refused",route="avatar"} 1`, `buddy_render_seconds_count{route="avatar"} 1`} {
		if !strings.Contains(text, want) {
			t.Errorf("the metrics lack %s", want)
		}
	}
	if w := get(s, "/healthz"); w.Code != http.StatusOK {
		t.Errorf("health has status %d", w.Code)
	}
}

func TestShutdownLetsRequestsFinish(t *testing.T) {
	s := New(Config{})
	ctx, stop := context.WithCancel(t.Context())
	s.Handle("GET /slow", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		stop()
		<-s.Stopping()
		_, _ = io.WriteString(w, "whole")
	}))
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	served := make(chan error)
	go func() { served <- s.Serve(ctx, l) }()
	response, err := http.Get("http://" + l.Addr().String() + "/slow")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if text, _ := io.ReadAll(response.Body); string(text) != "whole" {
		t.Errorf("the answer is %q", text)
	}
	if err := <-served; err != nil {
		t.Error(err)
	}
}
