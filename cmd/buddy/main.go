// Buddy draws a face for an AI agent, whose motion is the agent's status.
//
// Run "buddy help" for its commands.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// commands returns the subcommands in the order that help lists them.
func commands() []*cobra.Command {
	return []*cobra.Command{
		renderCommand(),
		characterCommand(),
		docsCommand(),
		checkCommand(),
		diffCommand(),
		shotCommand(),
		serveCommand(),
		exportCommand(),
		hookCommand(),
		runCommand(),
		statusCommand(),
		askCommand(),
		mcpCommand(),
		replayCommand(),
		dshCommand(),
		vitalsCommand(),
		listCommand(),
	}
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals()...)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program at once
	root := rootCommand()
	root.SetOut(interruptibleWriter{ctx, os.Stdout})
	root.PersistentPreRunE = refuseRepeatedFlags
	os.Exit(report(ctx, root.ExecuteContext(ctx)))
}

// stopSignals are those after which buddy removes its temporary files and ends.
func stopSignals() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) { // as under nohup
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}

func rootCommand() *cobra.Command {
	cobra.EnableCaseInsensitive = true
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "buddy",
		Short: "Draw a face for an AI agent, whose motion is its status",
		Example: `  buddy render --state done --size 128 -o done.gif
  buddy docs --init
  buddy list`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		Args:          cobra.ArbitraryArgs, // cobra's own complaint takes several lines
		RunE:          helpOrUnknownCommand,
	}
	root.AddCommand(commands()...)
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		// Otherwise an unknown shell gets help where a script is expected, and status 0.
		completion.Args, completion.RunE = cobra.ArbitraryArgs, helpOrUnknownCommand
	}
	root.SetGlobalNormalizationFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.ToLower(name))
	})
	root.SetFlagErrorFunc(explainFlagError)
	markFailures(root)
	return root
}

func helpOrUnknownCommand(parent *cobra.Command, args []string) error {
	if len(args) == 0 {
		return parent.Help()
	}
	var names []string
	for _, cmd := range parent.Commands() {
		if cmd.IsAvailableCommand() {
			names = append(names, cmd.Name())
		}
	}
	return badUsage(fmt.Errorf("unknown command %q (want one of %s)", args[0], strings.Join(names, ", ")))
}

// version is the module's, which the go command takes from the tag or commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
