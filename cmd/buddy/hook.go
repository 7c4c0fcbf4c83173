package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/home"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/hook"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/jsonl"
)

const maxPayloadBytes = 256 << 20

// serverTimeout is how long the server may hold up an agent, a prompt or a command's
// caller. It leaves the process time to start and end within 500 ms. Only tests
// change it.
var serverTimeout = 400 * time.Millisecond

func hookCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hook claude|codex|notify",
		Short: "Report a hook of Claude Code or Codex to the server",
		Long: `Report a hook of Claude Code or Codex to the server. The agent runs this command
itself, once it has the settings that "buddy hook config" prints.

It prints nothing, always exits with 0 and gives up within 500 ms. Prompts,
arguments and outputs are not sent.`,
		Example: `  buddy hook config claude
  echo '{"hook_event_name":"Stop","session_id":"test"}' | buddy hook claude --verbose`,
		ValidArgs: []string{state.SourceClaude, state.SourceCodex, hook.Notify},
		Args:      cobra.ArbitraryArgs,
		// A bad flag would mean status 2, with which a hook vetoes the agent's action.
		DisableFlagParsing: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if slices.Contains(args, "--help") || slices.Contains(args, "-h") || len(args) == 0 && isTerminal(os.Stdin) {
				return cmd.Help()
			}
			verbose := slices.Contains(args, "--verbose") || slices.Contains(args, "-v")
			words := slices.DeleteFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-") })
			err := attempt(cmd.Context(), serverTimeout, func(ctx context.Context) error { return sendHook(ctx, words) })
			if err != nil && verbose {
				warn(err.Error())
			}
			return nil
		},
	}
	cmd.Flags().BoolP("verbose", "v", false, "name a failure on standard error") // for the help alone
	cmd.AddCommand(hookConfigCommand())
	return cmd
}

// attempt returns within the limit, even if work is stuck in a read or panics.
func attempt(ctx context.Context, limit time.Duration, work func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	result := make(chan error, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				result <- fmt.Errorf("panic: %v", cause)
			}
		}()
		result <- work(ctx)
	}()
	select {
	case err := <-result:
		return err
	case <-ctx.Done():
		return fmt.Errorf("gave up after %v", limit)
	}
}

func sendHook(ctx context.Context, words []string) error {
	source := state.SourceClaude
	if len(words) > 0 {
		source = strings.ToLower(words[0])
	}
	if source == hook.Notify {
		source = state.SourceCodex
	}
	input := jsonl.Text(os.Stdin)
	if n := len(words); n > 1 && strings.HasPrefix(words[n-1], "{") { // as notify passes it
		input = strings.NewReader(words[n-1])
	} else if isTerminal(os.Stdin) {
		return errors.New("the hook's JSON must be piped to standard input")
	}
	payload, err := io.ReadAll(io.LimitReader(input, maxPayloadBytes))
	if err != nil {
		return err
	}
	message, err := hook.Reduce(source, payload, os.Getenv)
	if err != nil {
		return err
	}
	err = home.Send(ctx, message)
	if subject := hook.Subject(message); errors.Is(err, home.ErrNoServer) && subject != "" {
		message.Time = time.Now().UnixMilli()
		_ = home.Leave(subject, message) // the missing server is the failure to name
	}
	return err
}

func hookConfigCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "config claude|codex|notify",
		Short:     "Print the settings that make an agent run buddy hook",
		ValidArgs: []string{state.SourceClaude, state.SourceCodex, hook.Notify},
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return badUsage(errors.New("name one agent (claude, codex or notify)"))
			}
			program, err := ownPath()
			if err != nil {
				return err
			}
			text, advice, err := hook.Config(strings.ToLower(args[0]), program)
			if err != nil {
				return badUsage(err)
			}
			warn(advice)
			return printLines(cmd.OutOrStdout(), []string{text})
		},
	}
}

// ownPath is absolute, since an agent started from a desktop may have another
// PATH. It keeps a symbolic link, whose target an upgrade may remove.
func ownPath() (string, error) {
	path, err := exec.LookPath(os.Args[0])
	if err != nil {
		return os.Executable()
	}
	if strings.Contains(path, "go-build") {
		warn(`this program is in Go's build cache, and will not stay there; run this again after "go install ./cmd/buddy"`)
	}
	return filepath.Abs(path)
}
