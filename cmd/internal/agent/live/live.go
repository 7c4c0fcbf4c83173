// Package live is the part of the server that knows about agents: events in,
// state and colours out. All of its routes need the token.
package live

import (
	"cmp"
	"context"
	"image/color"
	"log/slog"
	"net/http"
	"strings"
	"sync"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/prefs"
	"github.com/buddy-avatar/buddy/cmd/internal/server"
	"github.com/buddy-avatar/buddy/motion/ink"
)

// Config is how the routes are set up. The first three fields are required.
type Config struct {
	Token string
	Store *state.Store
	Prefs *prefs.Store

	// Origins may use the routes besides the server's own. They come from [ParseOrigin].
	Origins []string
	// Host is a name that the server goes by, besides localhost and its addresses.
	Host string
	// Hosted says that another program owns the list of projects and posts it.
	// Otherwise the projects are those that sessions name.
	Hosted bool
	// Backgrounds are what the pages draw avatars on. The default is each theme's own.
	Backgrounds map[ink.Theme]color.NRGBA
	// Page answers GET /, for a browser even without a key. The default is a line of text.
	Page http.HandlerFunc
	// Log is told of failures, and never of a request's content. The default is silence.
	Log *slog.Logger
}

// Routes are the token routes of one server.
type Routes struct {
	server *server.Server
	store  *state.Store
	log    *slog.Logger

	gate    *gate
	mux     *http.ServeMux  // behind the gate
	guarded map[string]bool // the paths that lead to it

	palette  *palette
	projects projects
	probe    probe
	topics   topics
	streams  chan struct{} // one element for each that is open
}

// Mount adds the routes to s. They need [Routes.Run] to keep up with time.
func Mount(s *server.Server, c Config) *Routes {
	l := &Routes{
		server: s, store: c.Store, log: cmp.Or(c.Log, slog.New(slog.DiscardHandler)),
		mux: http.NewServeMux(), guarded: map[string]bool{},
		palette:  newPalette(c.Prefs, c.Backgrounds),
		projects: projects{hosted: c.Hosted},
		probe:    probe{armed: make(chan struct{})},
		streams:  make(chan struct{}, maxStreams),
	}
	if c.Page == nil {
		c.Page = func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "This is buddy.", http.StatusOK) }
	}
	l.gate = &gate{token: c.Token, origins: c.Origins, host: c.Host, next: l.mux, page: c.Page}

	l.Handle("GET /{$}", c.Page)
	l.Handle("POST /link", l.Confidential(JSON(l.postLink)))
	l.Handle("POST /key", l.Confidential(JSON(l.postGuestKey)))
	l.Handle("POST /events", http.HandlerFunc(l.postEvents))
	l.Handle("POST /seen.json", JSON(l.postSeen))
	l.Handle("GET /state.json", http.HandlerFunc(l.getState))
	l.Handle("GET /stream", http.HandlerFunc(l.stream))
	l.Handle("GET /live/{file...}", http.HandlerFunc(l.avatar))
	l.Handle("GET /colors.json", JSON(l.getColors))
	l.Handle("POST /colors.json", JSON(l.postColor))
	l.Handle("GET /settings.json", JSON(l.getSettings))
	l.Handle("POST /settings.json", JSON(l.postSettings))
	l.Handle("POST /projects.json", JSON(l.postProjects))
	l.Handle("GET /probe.json", JSON(l.probe.get))
	l.Handle("POST /probe.json", JSON(l.probe.post))
	l.Handle("POST /probe-control.json", JSON(l.probe.control))
	return l
}

// Handle adds a route behind the token and the checks of Host and Origin. The
// pattern is a method and a path, as for [http.ServeMux]. Answers are no-store
// unless h says otherwise. Call it before the server starts.
func (l *Routes) Handle(pattern string, h http.Handler) {
	l.mux.Handle(pattern, h)
	// Every method goes through the gate, which also answers preflights.
	if _, path, _ := strings.Cut(pattern, " "); !l.guarded[path] {
		l.guarded[path] = true
		l.server.Handle(path, l.gate)
	}
}

// Run does the work that no request asks for, until ctx ends: it lets time
// pass, colours new projects, and notices colours that another process saved.
func (l *Routes) Run(ctx context.Context) {
	var work sync.WaitGroup
	work.Go(func() { l.store.Run(ctx) })
	work.Go(func() { l.palette.watch(ctx) })
	work.Go(func() { l.watchProjects(ctx) })
	work.Wait()
}
