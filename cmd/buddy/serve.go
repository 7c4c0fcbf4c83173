package main

import (
	"context"
	"fmt"
	"log/slog"
	"net"

	"github.com/spf13/cobra"

	"github.com/buddy-avatar/buddy/cmd/internal/server"
	"github.com/buddy-avatar/buddy/cmd/internal/sprite"
	"github.com/buddy-avatar/buddy/cmd/picture/web"
)

// workingMemory is what the server needs beside its cache: the renders under
// way, the answers being read, and room for garbage.
const workingMemory = 112 << 20

type serveFlags struct {
	addr       string
	cacheMB    int64
	verbose    bool
	characters []string
	live       liveFlags
}

func serveCommand() *cobra.Command {
	var f serveFlags
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve pictures, the widget and what agents are doing",
		Long: `Serve pictures, sprites and the <buddy-avatar> widget over HTTP until interrupted,
and, to those who have the token, what each connected agent is doing.
The first line of output is the base URL. Logs go to standard error.`,
		Example: `  buddy serve
  buddy serve --demo
  buddy serve --pictures-only --addr :8080 --cache-mb 256`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.serve(cmd) },
	}
	flags := cmd.Flags()
	flags.StringVar(&f.addr, "addr", "127.0.0.1:7424", "listen on this `HOST:PORT`; port 0 picks one")
	flags.Int64Var(&f.cacheMB, "cache-mb", web.DefaultCacheBytes>>20, "keep this many `MiB` of answers in memory")
	flags.StringArrayVar(&f.characters, "character", nil, "let URLs and the widget name the character in this `file`; may be repeated")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "log each render and refusal")
	f.live.add(flags)
	return cmd
}

func (f *serveFlags) serve(cmd *cobra.Command) error {
	if _, _, err := net.SplitHostPort(f.addr); err != nil {
		return badUsage(fmt.Errorf("bad address %q (want HOST:PORT, such as 127.0.0.1:7424 or :8080)", f.addr))
	}
	if f.cacheMB < 1 || f.cacheMB > 1<<20 {
		return badUsage(fmt.Errorf("bad cache size %d (want 1 to %d MiB)", f.cacheMB, 1<<20))
	}
	if err := f.live.check(); err != nil {
		return badUsage(err)
	}
	budgetMemory(f.cacheMB<<20 + workingMemory)
	level := slog.LevelInfo
	if f.verbose {
		level = slog.LevelDebug
	}
	log := slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{Level: level}))
	s := server.New(server.Config{CacheBytes: f.cacheMB << 20, Log: log})

	if err := f.loadCharacters(cmd.Context(), s); err != nil {
		return badUsage(fmt.Errorf("character: %w", err))
	}

	l, err := net.Listen("tcp", f.addr)
	if err != nil {
		return err
	}
	defer l.Close()
	ctx, quit := context.WithCancel(cmd.Context())
	defer quit()
	link, stop, err := f.live.start(ctx, quit, s, f.addr, baseURL(l), log)
	if err != nil {
		return err
	}
	defer stop()
	fmt.Fprintln(cmd.OutOrStdout(), baseURL(l))
	if link != "" {
		fmt.Fprintln(cmd.ErrOrStderr(), "The dashboard's link, which works once:", link)
	}
	log.Info("listening", "addr", l.Addr(), "version", sprite.Version())
	return s.Serve(ctx, l)
}

// loadCharacters follows edits, but not in a public deployment, whose replicas
// must agree and whose errors are nobody else's business.
func (f *serveFlags) loadCharacters(ctx context.Context, s *server.Server) error {
	if f.live.picturesOnly || f.characters == nil {
		return s.LoadCharacters(f.characters)
	}
	return s.WatchCharacters(ctx, f.characters)
}

// baseURL returns a URL at which this machine reaches l.
func baseURL(l net.Listener) string {
	addr := *l.Addr().(*net.TCPAddr)
	if addr.IP.IsUnspecified() {
		addr.IP = net.IPv4(127, 0, 0, 1)
	}
	return "http://" + addr.String()
}
