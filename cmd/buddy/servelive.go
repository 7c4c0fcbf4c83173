package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/spf13/pflag"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/cards"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/dashboard"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/dsh"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/home"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/live"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/demo"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/dshhome"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/pet"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/prefs"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/vitals"
	"github.com/buddy-avatar/buddy/cmd/internal/server"
)

// liveFlags are the flags of serve that concern agents.
type liveFlags struct {
	picturesOnly bool

	set          *pflag.FlagSet // the rest, which picturesOnly contradicts
	origins      []string
	demo, hosted bool
	stdin        bool
	pet          pet.File
	longTask     time.Duration
}

func (f *liveFlags) add(flags *pflag.FlagSet) {
	flags.BoolVar(&f.picturesOnly, "pictures-only", false, "turn off everything that needs the token, for a public deployment")
	f.set = pflag.NewFlagSet("live", pflag.ContinueOnError)
	f.set.StringSliceVar(&f.origins, "allow-origin", nil, "let pages from this `origin` use the token routes; may be repeated")
	f.set.BoolVar(&f.demo, "demo", false, "play scripted sessions")
	f.set.BoolVar(&f.hosted, "hosted", false, "serve a plugin's host: record no address, print no link, and wait for its list of projects")
	f.set.BoolVar(&f.stdin, "stdin", false, "also read events from standard input, and stop when it ends")
	f.set.StringVar(&f.pet.Path, "pet-file", "", "keep a desktop pet's status in this `file`; \"default\" is where pets look")
	f.set.StringVar(&f.pet.Title, "pet-title", pet.DefaultTitle, "the `title` in the pet file")
	f.set.DurationVar(&f.pet.MinGap, "pet-gap", pet.DefaultMinGap, "the least `time` between two of the pet's bubbles")
	f.set.DurationVar(&f.longTask, "long-task", state.DefaultLongTask, "the `time` after which a turn is a long task")
	flags.AddFlagSet(f.set)
}

func (f *liveFlags) check() (err error) {
	f.set.VisitAll(func(flag *pflag.Flag) {
		if flag.Changed && f.picturesOnly {
			err = fmt.Errorf("--pictures-only and --%s contradict each other (keep one)", flag.Name)
		}
	})
	if f.pet.MinGap < 0 || f.longTask < time.Millisecond {
		err = errors.New("--pet-gap must not be negative, and --long-task must be at least 1ms")
	}
	for i := 0; i < len(f.origins) && err == nil; i++ {
		f.origins[i], err = live.ParseOrigin(f.origins[i])
	}
	if f.pet.Path == "default" {
		f.pet.Path = pet.DefaultPath()
	}
	return err
}

// start adds the token routes to a server that will answer at base, having been
// asked for addr. The link, if there is one, signs a browser in. Stop ends the
// routes' work and waits for it. With --stdin, quit is called when that ends.
func (f *liveFlags) start(ctx context.Context, quit func(), s *server.Server, addr, base string, log *slog.Logger) (link string, stop func(), err error) {
	if f.picturesOnly {
		return "", func() {}, nil
	}
	dir, err := home.Find()
	if err != nil {
		return "", nil, err
	}
	token, err := dir.EnsureToken()
	if err != nil {
		return "", nil, fmt.Errorf("no token: %w (set BUDDY_HOME or BUDDY_TOKEN, or add --pictures-only)", err)
	}
	complain := func(err error) { log.Warn(err.Error()) }
	host, _, _ := net.SplitHostPort(addr)
	store := state.NewStore(f.longTask)
	dashboard.Mount(s)
	config := live.Config{
		Token: token, Store: store, Origins: f.origins, Host: host, Hosted: f.hosted, Log: log,
		Page: dashboard.Page(http.StatusOK), SignedOut: dashboard.Page(http.StatusUnauthorized),
		Prefs: prefs.New(prefs.Options{Dir: string(dir), DSHHome: dshhome.Dir(), Warn: complain}),
	}
	if f.hosted {
		config.Backgrounds = dsh.Backgrounds()
	}
	routes := live.Mount(s, config)
	cards.Mount(s, routes, store, makeRoom)
	vitals.NewMonitor().Mount(routes.Handle, s.HandleFile)

	ctx, cancel := context.WithCancel(ctx)
	var work sync.WaitGroup
	work.Go(func() { routes.Run(ctx) })
	if f.pet.Path != "" {
		f.pet.Warn = complain
		work.Go(func() { f.pet.Follow(ctx, store) })
	}
	if f.demo {
		work.Go(func() {
			if err := demo.Play(ctx, store); err != nil {
				complain(fmt.Errorf("the demo has stopped: %w", err))
			}
		})
	}
	if f.stdin {
		go func() { // not waited for: a read cannot be interrupted
			defer quit()
			reject := func(line int, err error) { complain(fmt.Errorf("standard input, line %d: %w", line, err)) }
			doubt := func(line int, text string) { reject(line, errors.New(text)) }
			if _, err := store.IngestWithDoubts(os.Stdin, reject, doubt); err != nil {
				complain(err)
			}
		}()
	}
	if f.hosted {
		dsh.Mount(s)
	} else {
		if forget, err := dir.Record(base, f.demo); err != nil {
			complain(fmt.Errorf("buddy's commands will need BUDDY_URL to find this server: %w", err))
		} else {
			work.Go(func() { <-ctx.Done(); forget() }) // as the port is given up, not after the last request
		}
		link = base + routes.Link()
	}
	return link, func() { cancel(); work.Wait() }, nil
}
