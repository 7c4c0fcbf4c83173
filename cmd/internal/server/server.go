// Package server answers HTTP requests for pictures, sprites, the widget and the playground.
//
// Those routes are open to every origin and hold no state but a cache, so any
// number of servers of one build give equal answers. Every URL in an answer is
// relative, so a proxy may put them under any path.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"runtime"
	"sync/atomic"

	"github.com/buddy-avatar/buddy/cmd/internal/server/playground"
	"github.com/buddy-avatar/buddy/cmd/internal/sprite"
	"github.com/buddy-avatar/buddy/cmd/internal/widget"
)

// DefaultCacheBytes holds the strips of every shape at a few sizes.
const DefaultCacheBytes = 48 << 20

// Config is how a server is set up. The zero value is ready to use.
type Config struct {
	// CacheBytes bounds the answers kept. The default is [DefaultCacheBytes].
	CacheBytes int64
	// Log is told of failures and, at the debug level, of each render. The
	// default is silence.
	Log *slog.Logger
}

// A Server is the picture routes, and whatever else is added with Handle.
type Server struct {
	mux          *http.ServeMux
	log          *slog.Logger
	cache        *cache
	planning     *lane // even reading options takes memory, and a flood would do it all at once
	light, heavy *lane
	sending      atomic.Int64 // bytes
	metrics      *metrics
	stopping     chan struct{}
}

// New returns a server with the picture routes.
func New(c Config) *Server {
	s := &Server{
		mux:      http.NewServeMux(),
		log:      cmp.Or(c.Log, slog.New(slog.DiscardHandler)),
		cache:    newCache(cmp.Or(c.CacheBytes, DefaultCacheBytes)),
		planning: newLane(runtime.GOMAXPROCS(0), maxPlanQueue),
		light:    newLane(min(runtime.GOMAXPROCS(0), maxLightRenders), maxLightQueue),
		heavy:    newLane(1, maxHeavyQueue),
		stopping: make(chan struct{}),
	}
	s.metrics = newMetrics(s)
	s.log.Debug("renderer", "version", sprite.Version()) // read now, before an upgrade can replace the program

	s.Handle("GET /v1/{name}", s.cached("avatar", planAvatar))
	s.Handle("GET /v1/sprites.json", s.cached("manifest", planManifest))
	s.Handle("GET /v1/sprites/", s.cached("sprite", planSprite))
	s.HandleFile("/widget.js", widget.Script())
	s.HandleFile("/widget.d.ts", widget.Types)
	for path, content := range playground.Files() {
		s.HandleFile(path, content)
	}
	s.Handle("GET /playground/{$}", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Location", "../playground") // http.Redirect would make it absolute, and lose a proxy's prefix
		w.WriteHeader(http.StatusFound)
	}))
	s.Handle("GET /metrics", s.metrics.handler())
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
	s.Handle("GET "+path, s.cached("file", func(*http.Request) (job, error) {
		return job{contentType: textType(path), write: func(_ context.Context, w io.Writer) error {
			_, err := io.WriteString(w, content)
			return err
		}}, nil
	}))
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
		ConnContext:       withConn,
		ErrorLog:          slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- h.Serve(joiningListener{l}) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	close(s.stopping)
	s.log.Info("stopping")
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	err := h.Shutdown(grace)
	if errors.Is(err, context.DeadlineExceeded) {
		s.log.Warn("closing connections that are still busy", "after", shutdownGrace)
		return h.Close()
	}
	return err
}
