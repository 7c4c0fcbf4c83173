package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/buddy-avatar/buddy/motion/ink"
)

func listCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "list",
		Short: "List the names that options take",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			for _, i := range ink.All() {
				fmt.Fprintln(cmd.OutOrStdout(), i.Name, ink.Hex(i.Color))
			}
			return nil
		},
	}
}
