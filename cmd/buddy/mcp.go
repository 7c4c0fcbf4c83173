package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/home"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/mcp"
)

func mcpCommand() *cobra.Command {
	var wait time.Duration
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Give an agent the tools buddy_card and buddy_vitals",
		Long: `Serve the tools buddy_card and buddy_vitals over MCP, on standard input and output.
The agent runs this command itself, once it has the settings that "buddy mcp config" prints.`,
		Example: `  buddy mcp config codex`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if wait < 0 {
				return badUsage(errors.New("--wait must not be negative"))
			}
			if isTerminal(os.Stdin) {
				return cmd.Help()
			}
			return unlessInterrupted(cmd.Context(), func() error {
				return mcp.NewServer(cmd.Context(), version(), wait).Run(cmd.Context(), &sdk.StdioTransport{})
			})
		},
	}
	cmd.Flags().DurationVar(&wait, "wait", 0, "the `time` after which a call returns and leaves its card open (default a little under the client's limit)")
	cmd.AddCommand(mcpConfigCommand())
	return cmd
}

func mcpConfigCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "config claude|codex|other",
		Short:     "Print the settings that make an agent run buddy mcp",
		ValidArgs: []string{"claude", "codex", "other"},
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return badUsage(errors.New("name one client (claude, codex or other)"))
			}
			program, err := ownPath()
			if err != nil {
				return err
			}
			dir, err := home.Find()
			if err != nil {
				return err
			}
			path, err := filepath.Abs(string(dir))
			if err != nil {
				return err
			}
			text, use, err := mcp.Config(strings.ToLower(args[0]), program, path)
			if err != nil {
				return badUsage(err)
			}
			warn(use)
			return printLines(cmd.OutOrStdout(), []string{text})
		},
	}
}
