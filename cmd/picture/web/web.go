// Package web serves buddy's pictures and its widget from any Go program.
//
//	mux.Handle("/buddy/", http.StripPrefix("/buddy", web.NewHandler(nil)))
//
// The routes are /v1/avatar.svg and the other formats, with options as
// parameters; /widget.js, .css and .d.ts; and the sprites that the widget plays.
// They are open to every origin and hold no state but a cache, so any number of
// servers of one build give equal answers. Every URL in an answer is relative.
package web

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/response"
	"github.com/buddy-avatar/buddy/cmd/internal/sprite"
	"github.com/buddy-avatar/buddy/cmd/internal/widget"
	"github.com/buddy-avatar/buddy/cmd/picture"
)

// DefaultCacheBytes holds the strips of every shape at a few sizes.
const DefaultCacheBytes = 48 << 20

// Options say how a handler is set up. A nil *Options is the zero value.
type Options struct {
	// CacheBytes bounds the answers kept. The default is [DefaultCacheBytes].
	CacheBytes int64
	// Characters are those that a URL or the widget may name.
	Characters picture.Characters
	// Log is told of failures and, at the debug level, of each render. The
	// default is silence.
	Log *slog.Logger
	// OnRequest, if not nil, is told how each request ended: hit, miss, refused,
	// busy, abandoned or failed. The route is avatar, manifest or sprite.
	OnRequest func(route, outcome string)
	// OnRender, if not nil, is told how long each finished render took.
	OnRender func(route string, took time.Duration)
}

// A Handler answers the picture routes, within limits that suit a public server.
type Handler struct {
	options      Options
	mux          *http.ServeMux
	cache        *cache
	planning     *lane // even reading options takes memory, and a flood would do it all at once
	light, heavy *lane
	sending      atomic.Int64 // bytes
	cast         atomic.Pointer[sprite.Cast]
}

// NewHandler returns a handler with an empty cache.
func NewHandler(o *Options) *Handler {
	o = cmp.Or(o, &Options{})
	h := &Handler{
		options:  *o,
		mux:      http.NewServeMux(),
		cache:    newCache(cmp.Or(o.CacheBytes, DefaultCacheBytes)),
		planning: newLane(runtime.GOMAXPROCS(0), maxPlanQueue),
		light:    newLane(min(runtime.GOMAXPROCS(0), maxLightRenders), maxLightQueue),
		heavy:    newLane(1, maxHeavyQueue),
	}
	h.options.Log = cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	h.options.Log.Debug("renderer", "version", sprite.Version()) // read now, before an upgrade can replace the program

	h.SetCharacters(o.Characters)
	h.mux.Handle("GET /v1/{name}", h.route("avatar", h.planAvatar))
	h.mux.Handle("GET /v1/sprites.json", h.route("manifest", h.planManifest))
	h.mux.Handle("GET /v1/sprites/", h.route("sprite", h.planSprite))
	h.mux.Handle("GET /widget.js", response.File("widget.js", widget.Script))
	h.mux.Handle("GET /widget.css", response.File("widget.css", widget.Style))
	h.mux.Handle("GET /widget.d.ts", response.File("widget.d.ts", func() string { return widget.Types }))
	return h
}

// SetCharacters replaces the characters, at any time.
func (h *Handler) SetCharacters(all picture.Characters) { h.cast.Store(new(sprite.NewCast(all))) }

// Characters returns those that a URL may name.
func (h *Handler) Characters() picture.Characters { return h.cast.Load().Characters() }

// ServeHTTP answers a request on any of the routes.
func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) { h.mux.ServeHTTP(w, r) }

// ServePicture answers r with a picture of the caller's own, such as a user's
// present status, through the handler's cache and within its limits. The answer is
// private: no other origin may read it unless the caller says so, and browsers ask
// again each time. The same id, URL and format must always mean the same spec.
func (h *Handler) ServePicture(w http.ResponseWriter, r *http.Request, id string, spec picture.Spec, f *picture.Format) {
	k := key{path: r.URL.Path, query: r.URL.RawQuery, id: id + "." + f.Name, gzip: response.IsText(f.ContentType) && response.AcceptsGzip(r)}
	h.serve(w, r, k, "avatar", func(*http.Request) (job, error) { return pictureJob(spec, f, response.Private) })
}

// Check returns the reason why a picture, such as avatar.gif with the given query,
// would be refused. It draws nothing.
func (h *Handler) Check(ctx context.Context, name, query string) error {
	_, err := h.admit(ctx, query, func() (job, error) { return h.avatarJob(name, query) })
	return err
}

// Stats are how busy a handler is at one moment.
type Stats struct {
	CacheBytes   int64 // of the answers kept
	SendingBytes int64 // of the large answers being read
	Renders      int64 // running or waiting
}

// Stats returns how busy h is.
func (h *Handler) Stats() Stats {
	return Stats{h.cache.size(), h.sending.Load(), h.light.admitted.Load() + h.heavy.admitted.Load()}
}
