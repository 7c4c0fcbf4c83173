// Package server is the HTTP server of buddy serve: the picture routes of package
// web, the playground, metrics, and whatever else is added.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/response"
	"github.com/buddy-avatar/buddy/cmd/internal/server/playground"
	"github.com/buddy-avatar/buddy/cmd/picture/web"
)

const (
	maxHeaderBytes = 32 << 10

	readHeaderTimeout = 10 * time.Second
	readTimeout       = 30 * time.Second
	writeTimeout      = 60 * time.Second // it includes the wait for a render
	idleTimeout       = 2 * time.Minute  // longer than a proxy keeps an idle connection
	shutdownGrace     = 10 * time.Second
)

// Config is how a server is set up. The zero value is ready to use.
type Config = web.Options

// A Server is the picture routes, and whatever else is added with Handle.
type Server struct {
	Pictures *web.Handler

	mux      *http.ServeMux
	log      *slog.Logger
	stopping chan struct{}
	roster   atomic.Pointer[roster]
}

// New returns a server with the picture routes.
func New(c Config) *Server {
	pictures, metrics := newMeasuredHandler(c)
	s := &Server{
		Pictures: pictures,
		mux:      http.NewServeMux(),
		log:      cmp.Or(c.Log, slog.New(slog.DiscardHandler)),
		stopping: make(chan struct{}),
	}
	for _, pattern := range []string{"GET /v1/", "GET /widget.js", "GET /widget.css", "GET /widget.d.ts"} {
		s.Handle(pattern, pictures)
	}
	for path, content := range playground.Files() {
		s.HandleFile(path, content)
	}
	s.roster.Store(&roster{})
	s.Handle("GET /playground/characters.json", http.HandlerFunc(s.serveRoster))
	s.Handle("GET /playground/check/{name}", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		if err := pictures.Check(r.Context(), r.PathValue("name"), r.URL.RawQuery); err != nil {
			fmt.Fprint(w, err)
		}
	}))
	s.Handle("GET /playground/{$}", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Location", strings.TrimSuffix("../playground?"+r.URL.RawQuery, "?")) // http.Redirect would make it absolute, and lose a proxy's prefix
		w.WriteHeader(http.StatusFound)
	}))
	s.Handle("GET /metrics", metrics)
	s.Handle("GET /healthz", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		fmt.Fprintln(w, "ok")
	}))
	return s
}

// Handle adds a route, with a pattern as for [http.ServeMux]. The handler sees
// to its own access rules. One that streams must extend its write deadline with
// an [http.ResponseController], and return once [Server.Stopping] is closed.
func (s *Server) Handle(pattern string, h http.Handler) { s.mux.Handle(pattern, h) }

// HandleFile adds an open route for text that never changes, with an ETag and
// gzip. The path's extension gives the content type; with none it is HTML.
func (s *Server) HandleFile(path, content string) {
	s.Handle("GET "+path, response.File(path, func() string { return content }))
}

// HandleFS calls [Server.HandleFile] for each embedded file, with the prefix before its path.
func (s *Server) HandleFS(prefix string, embedded fs.FS) {
	_ = fs.WalkDir(embedded, ".", func(path string, _ fs.DirEntry, _ error) error {
		if content, err := fs.ReadFile(embedded, path); err == nil { // it is no folder
			s.HandleFile(prefix+path, string(content))
		}
		return nil
	})
}

// ServeHTTP answers a request on any of the routes.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.mux.ServeHTTP(w, r) }

// Stopping returns a channel that is closed when Serve begins to shut down.
func (s *Server) Stopping() <-chan struct{} { return s.stopping }

// Serve answers requests on l until ctx ends, and then lets those under way
// finish. It may be called once.
func (s *Server) Serve(ctx context.Context, l net.Listener) error {
	h := &http.Server{
		Handler:           s.mux,
		ReadHeaderTimeout: readHeaderTimeout,
		ReadTimeout:       readTimeout,
		WriteTimeout:      writeTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- response.Serve(h, l) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	close(s.stopping)
	s.log.Info("stopping")
	return s.drain(context.WithoutCancel(ctx), h)
}

// drain waits for every render that has been admitted, and then gives clients
// shutdownGrace to read. No request can join the queues, so they empty.
func (s *Server) drain(ctx context.Context, h *http.Server) error {
	for drawing := true; drawing; {
		drawing = s.Pictures.Stats().Renders > 0
		grace, cancel := context.WithTimeout(ctx, shutdownGrace)
		err := h.Shutdown(grace)
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
	}
	s.log.Warn("closing connections that are still busy")
	return h.Close()
}
