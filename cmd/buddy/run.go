package main

import (
	"errors"
	"os"
	"os/signal"

	"github.com/spf13/cobra"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/home"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/runner"
)

// interruptIgnored is read before main catches the signal. A script's background
// jobs start that way, and so must the command.
var interruptIgnored = signal.Ignored(os.Interrupt)

func runCommand() *cobra.Command {
	job := runner.Job{Send: home.Send, Leave: home.Leave, LeaveIfKilled: home.LeaveIfKilled, Grace: serverTimeout}
	cmd := &cobra.Command{
		Use:   "run [flags] -- COMMAND [ARG...]",
		Short: "Run a command and show it as working, then done or blocked",
		Long: `Run a command and show it as working, then done or blocked. Its streams, signals
and exit status pass through, and it runs just the same with no server.
"codex exec --json" is followed turn by turn and tool by tool.`,
		Example: `  buddy run -- make test
  buddy run --title "Nightly import" -- ./import.sh
  buddy run -- codex exec --json "fix the build"`,
		RunE: func(_ *cobra.Command, args []string) error {
			if job.Args = args; len(args) == 0 {
				return badUsage(errors.New("no command to run (want buddy run -- COMMAND)"))
			}
			if interruptIgnored {
				signal.Ignore(os.Interrupt)
			}
			if status, err := job.Run(); status != 0 {
				return exitError{status, err}
			}
			return nil
		},
	}
	flags := cmd.Flags()
	flags.SetInterspersed(false) // the command's flags are its own, even without --
	flags.StringVar(&job.Title, "title", "", "the session's `title` (default: the program's name)")
	flags.BoolVar(&job.Codex, "codex", false, `read the output as that of "codex exec --json", as for a script that wraps it`)
	return cmd
}
