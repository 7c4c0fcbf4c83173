package server

import (
	"bufio"
	"context"
	"fmt"
	"image/png"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/buddy-avatar/buddy/cmd/picture/web"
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

// A pipeListener has connections in memory, which a fake clock can wait on.
type pipeListener struct {
	net.Listener
	conns chan net.Conn
}

func (l pipeListener) Accept() (net.Conn, error) {
	if c, open := <-l.conns; open {
		return c, nil
	}
	return nil, net.ErrClosed
}

func (l pipeListener) Close() error { close(l.conns); return nil }

// ask sends a request, and returns the connection once the server can get no further with it.
func (l pipeListener) ask(target string) net.Conn {
	client, server := net.Pipe()
	l.conns <- server
	fmt.Fprintf(client, "GET %s HTTP/1.1\r\nHost: localhost\r\n\r\n", target)
	synctest.Wait()
	return client
}

func TestShutdownDrawsTheWholeQueueButDropsAClientThatDoesNotRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const renders, renderTime = 4, 7 * time.Second
		s := New(Config{})
		s.Pictures = web.NewHandler(&web.Options{OnRender: func(string, time.Duration) { time.Sleep(renderTime) }})
		s.Handle("GET /slow/", http.StripPrefix("/slow", s.Pictures))
		ctx, stop := context.WithCancel(t.Context())
		l := pipeListener{conns: make(chan net.Conn)}
		var running sync.WaitGroup
		running.Go(func() {
			start := time.Now()
			if err := s.Serve(ctx, l); err != nil || time.Since(start) > renders*renderTime+2*shutdownGrace {
				t.Errorf("stopped after %v: %v", time.Since(start), err)
			}
		})
		defer l.ask("/healthz").Close()
		for i := range renders { // large ones are drawn one at a time
			c := l.ask(fmt.Sprint("/slow/v1/avatar.png?size=", 600+i))
			running.Go(func() {
				defer c.Close()
				response, err := http.ReadResponse(bufio.NewReader(c), nil)
				if err == nil {
					defer response.Body.Close()
					_, err = png.DecodeConfig(response.Body)
				}
				if err != nil {
					t.Errorf("request %d: %v", i, err)
				}
			})
		}
		stop()
		running.Wait()
	})
}
