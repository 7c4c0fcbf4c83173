package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"time"

	"github.com/spf13/pflag"

	"github.com/buddy-avatar/buddy/cmd/internal/agent"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/live"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/pet"
	"github.com/buddy-avatar/buddy/cmd/internal/server"
)

// liveFlags are the flags of serve that concern agents.
type liveFlags struct {
	picturesOnly bool

	set    *pflag.FlagSet // the rest, which picturesOnly contradicts
	config agent.Config
	stdin  bool
}

func (f *liveFlags) add(flags *pflag.FlagSet) {
	flags.BoolVar(&f.picturesOnly, "pictures-only", false, "turn off everything that needs the token, for a public deployment")
	f.set = pflag.NewFlagSet("live", pflag.ContinueOnError)
	f.set.StringSliceVar(&f.config.Origins, "allow-origin", nil, "let pages from this `origin` use the token routes; may be repeated")
	f.set.BoolVar(&f.config.Demo, "demo", false, "play scripted sessions")
	f.set.BoolVar(&f.config.Hosted, "hosted", false, "serve a plugin's host: take no hooks, print no link, and wait for its list of projects")
	f.set.BoolVar(&f.stdin, "stdin", false, "also read events from standard input, and stop when it ends")
	f.set.StringVar(&f.config.Pet.Path, "pet-file", "", "keep a desktop pet's status in this `file`; \"default\" is where pets look")
	f.set.StringVar(&f.config.Pet.Title, "pet-title", pet.DefaultTitle, "the `title` in the pet file")
	f.set.DurationVar(&f.config.Pet.MinGap, "pet-gap", pet.DefaultMinGap, "the least `time` between two of the pet's bubbles")
	f.set.DurationVar(&f.config.LongTask, "long-task", state.DefaultLongTask, "the `time` after which a turn is a long task")
	flags.AddFlagSet(f.set)
}

func (f *liveFlags) check() (err error) {
	f.set.VisitAll(func(flag *pflag.Flag) {
		if flag.Changed && f.picturesOnly {
			err = fmt.Errorf("--pictures-only and --%s contradict each other (keep one)", flag.Name)
		}
	})
	if f.config.Pet.MinGap < 0 || f.config.LongTask < time.Millisecond {
		err = errors.New("--pet-gap must not be negative, and --long-task must be at least 1ms")
	}
	for i := 0; i < len(f.config.Origins) && err == nil; i++ {
		f.config.Origins[i], err = live.ParseOrigin(f.config.Origins[i])
	}
	if f.config.Pet.Path == "default" {
		f.config.Pet.Path = pet.DefaultPath()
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
	c := f.config
	c.URL, c.Quit, c.HoldMemory, c.Log = base, quit, makeRoom, log
	c.Host, _, _ = net.SplitHostPort(addr) // it has been checked
	if f.stdin {
		c.Events = os.Stdin
	}
	service, err := agent.Start(ctx, s, c)
	if err != nil {
		return "", nil, err
	}
	return service.Link, service.Stop, nil
}
