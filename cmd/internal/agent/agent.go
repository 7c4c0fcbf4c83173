// Package agent is the half of buddy serve that concerns live agents. It joins
// the packages under it: state, token routes, dashboard, cards and vitals.
package agent

import (
	"context"
	"fmt"
	"hash/crc32"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/cards"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/dashboard"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/dsh"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/home"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/live"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/client"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/demo"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/dshhome"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/pet"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/prefs"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/vitals"
	"github.com/buddy-avatar/buddy/cmd/internal/server"
)

// Config is what the flags of buddy serve choose, and what its process provides.
type Config struct {
	state.Options
	// URL is where the server will answer, and Host the name that it was asked to listen on.
	URL, Host string
	// Origins come from [live.ParseOrigin].
	Origins []string
	// Demo plays scripted sessions, and stores none.
	Demo bool
	// Pet is kept up to date if it has a path.
	Pet pet.File
	// Events, if not nil, is read for events. Quit is called when it ends.
	Events io.Reader
	Quit   func()
	// HoldMemory is told of the bytes that cards take and give back.
	HoldMemory func(bytes int64)
	Log        *slog.Logger
}

// A Service is the agent side of one running server.
type Service struct {
	// Link signs one browser in. A hosted server has none.
	Link string

	config Config
	home   home.Dir
	store  *state.Store
	folder *state.Folder // nil if sessions are not stored
	cancel context.CancelFunc
	work   sync.WaitGroup
}

// Start adds the token routes to s, and works until ctx ends or Stop is called.
func Start(ctx context.Context, s *server.Server, c Config) (*Service, error) {
	dir, err := home.Find()
	if err != nil {
		return nil, err
	}
	token, err := dir.EnsureToken()
	if err != nil {
		return nil, fmt.Errorf("no token: %w (set BUDDY_HOME or BUDDY_TOKEN, or add --pictures-only)", err)
	}
	if err := c.Pet.Check(); err != nil {
		return nil, err
	}
	a := &Service{config: c, home: dir, store: state.NewStore(c.Options)}
	routes := a.mount(s, token)

	ctx, a.cancel = context.WithCancel(ctx)
	a.restore(ctx)
	a.announce(ctx)
	a.work.Go(func() { routes.Run(ctx) })
	a.work.Go(func() { client.Follow(ctx, a.store) })
	if c.Pet.Path != "" {
		c.Pet.Warn = a.warn
		a.work.Go(func() { c.Pet.Follow(ctx, a.store) })
	}
	if c.Demo {
		a.work.Go(func() {
			if err := demo.Play(ctx, a.store); err != nil {
				a.warn(fmt.Errorf("the demo has stopped: %w", err))
			}
		})
	}
	if c.Events != nil {
		go func() { // not waited for: a read cannot be interrupted
			defer c.Quit()
			a.ingest("standard input", c.Events)
		}()
	}
	if !c.Hosted {
		a.Link = c.URL + routes.Link()
	}
	return a, nil
}

// Stop ends the work and saves the sessions. Call it after the last request.
func (a *Service) Stop() {
	a.cancel()
	a.work.Wait()
	if a.folder != nil {
		if err := a.folder.Close(); err != nil {
			a.warn(err)
		}
	}
}

func (a *Service) warn(err error) { a.config.Log.Warn(err.Error()) }

func (a *Service) mount(s *server.Server, token string) *live.Routes {
	c := a.config
	config := live.Config{
		Token: token, Store: a.store, Origins: c.Origins, Host: c.Host, Hosted: c.Hosted, Log: c.Log,
		Page:  dashboard.Page,
		Prefs: prefs.New(prefs.Options{Dir: string(a.home), DSHHome: dshhome.Dir(), Warn: a.warn}),
	}
	if c.Hosted {
		config.Backgrounds = dsh.Backgrounds()
		dsh.Mount(s)
	}
	dashboard.Mount(s)
	routes := live.Mount(s, config)
	cards.Mount(s, routes, a.store, c.HoldMemory)
	vitals.NewMonitor().Mount(s, routes.Handle)
	return routes
}

// restore reads the stored sessions, and keeps saving them. A server whose home
// cannot be written runs without.
func (a *Service) restore(ctx context.Context) {
	if a.config.Demo {
		return
	}
	name := "sessions"
	if a.config.Hosted { // each host has sessions of its own
		name = fmt.Sprintf("sessions-hosted-%08x", crc32.ChecksumIEEE([]byte(dshhome.Dir())))
	}
	var err error
	if a.folder, err = state.OpenFolder(filepath.Join(string(a.home), name), a.store, a.warn); err != nil {
		a.warn(fmt.Errorf("sessions will not survive a restart: %w", err))
		return
	}
	a.work.Go(func() { a.folder.Run(ctx, a.warn) })
}

// announce lets buddy's commands find the server, and takes what they left for it.
func (a *Service) announce(ctx context.Context) {
	rank := home.LastResort
	if a.config.Hosted {
		rank = home.Unlisted
	} else if a.folder != nil {
		rank = home.Rank(a.folder.Number)
	}
	if rank == 1 {
		a.collect() // before any newer event can arrive
	}
	forget, err := a.home.Record(a.config.URL, rank)
	if err != nil {
		a.warn(fmt.Errorf("buddy's commands will need BUDDY_URL and BUDDY_TOKEN to find this server: %w", err))
		return
	}
	if first := a.home.FirstServer(); first != a.config.URL && !a.config.Hosted {
		a.warn(fmt.Errorf("hooks and commands go to the server at %s while it runs (for this one, set BUDDY_URL=%s)", first, a.config.URL))
	}
	a.work.Go(func() {
		defer forget() // as the port is given up, not after the last request
		for ticker := time.Tick(time.Second); ctx.Err() == nil; {
			select {
			case <-ctx.Done():
			case <-ticker:
				if a.folder != nil && len(a.home.Outbox()) > 0 && a.home.FirstServer() == a.config.URL {
					a.collect()
				}
			}
		}
	})
}

// collect applies the events that commands could not deliver.
func (a *Service) collect() {
	batches := a.home.Outbox()
	for _, batch := range batches {
		if file, err := os.Open(string(batch)); err == nil {
			a.ingest(file.Name(), file)
			file.Close()
		}
	}
	if err := a.folder.Save(); err != nil {
		a.warn(err)
	}
	for _, batch := range batches {
		batch.Remove() // if it stays, it is applied again
	}
}

func (a *Service) ingest(name string, events io.Reader) {
	warn := func(line int, text string) { a.warn(fmt.Errorf("%s, line %d: %s", name, line, text)) }
	if _, err := a.store.Ingest(events, func(line int, err error) { warn(line, err.Error()) }, warn); err != nil {
		a.warn(err)
	}
}
