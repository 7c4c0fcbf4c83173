package main

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/dsh"
)

func dshCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "dsh DIR",
		Short: "Write the plugin for DeepSeek Harness",
		Long: `Write the plugin that puts avatars in the sidebar of DeepSeek Harness into DIR, and
print the command that installs it. DSH links to DIR, and the plugin starts this
program, so keep both where they are. After an upgrade, run it again on the same DIR.`,
		Example: `  buddy dsh ~/.dsh/buddy`,
		Args:    arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir, err := filepath.Abs(args[0])
			if err != nil {
				return err
			}
			binary, err := ownPath()
			if err != nil {
				return err
			}
			if err := dsh.Write(dir, binary); err != nil {
				return err
			}
			fmt.Fprintln(cmd.ErrOrStderr(), "Install the plugin with this command, then start or restart DSH:")
			fmt.Fprintln(cmd.OutOrStdout(), "dsh plugin --profile web add", shellWord(printable(dir)))
			return nil
		},
	}
}

// shellWord quotes text for a POSIX shell or, on Windows, for PowerShell.
func shellWord(text string) string {
	if runtime.GOOS == "windows" {
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
