package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/buddy-avatar/buddy/cmd/internal/atomicfile"
	"github.com/buddy-avatar/buddy/cmd/internal/character"
	"github.com/buddy-avatar/buddy/cmd/internal/input"
	"github.com/buddy-avatar/buddy/motion"
)

func characterCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "character",
		Short: "Start, describe or pack a character file",
		Long: `A character file makes the avatar your own: its body, colours, face and motions.
Give it to render, serve or export with --character, or name it in a manifest.`,
		Example: `  buddy character init --outline logo.svg > mascot.yaml
  buddy render --character mascot.yaml --state done -o done.gif`,
		Args: cobra.ArbitraryArgs,
		RunE: helpOrUnknownCommand,
	}
	cmd.AddCommand(characterInitCommand(), &cobra.Command{
		Use:   "schema",
		Short: "Print the file's JSON Schema, for editors",
		Args:  arguments(0, 0),
		RunE:  func(cmd *cobra.Command, _ []string) error { return character.WriteSchema(cmd.OutOrStdout()) },
	}, characterPackCommand())
	return cmd
}

func characterInitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Print a character file to start from",
		Example: `  buddy character init --outline logo.svg > mascot.yaml
  buddy character init --mood bouncing --mood wink > mine.yaml`,
		Args: arguments(0, 0),
	}
	outline := cmd.Flags().String("outline", "", "an SVG `file` for the body, whose colours are kept")
	moods := cmd.Flags().StringSlice("mood", nil, "write out this `mood` under motions; may be repeated")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		starter := character.Starter{Name: "mine", Outline: filepath.ToSlash(*outline)}
		if *outline != "" {
			body, err := new(input.Files).Outline(*outline)
			if err != nil {
				return badUsage(fmt.Errorf("outline: %w", err))
			}
			starter.Name, starter.Style = strings.TrimSuffix(filepath.Base(*outline), filepath.Ext(*outline)), motion.SuggestStyle(body)
		}
		for _, name := range *moods {
			mood, err := motion.ParseMood(name)
			if err != nil {
				return badUsage(fmt.Errorf("mood: %w", err))
			}
			if !slices.ContainsFunc(starter.Motions, func(a *motion.Animation) bool { return a.Name == mood.String() }) {
				starter.Motions = append(starter.Motions, mood.Animation())
			}
		}
		return starter.Print(cmd.OutOrStdout())
	}
	return cmd
}

func characterPackCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "pack FILE -o OUT",
		Short:   "Write a character as one file, for the npm package or a Go program",
		Example: "  buddy character pack mascot.yaml -o public/mascot.buddy",
		Args:    arguments(1, 1),
	}
	out := cmd.Flags().StringP("out", "o", "", "the `file` to write; - is standard output")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *out == "" {
			return badUsage(errors.New("no file to write (add -o FILE, such as -o mascot.buddy)"))
		}
		var files input.Files
		c, err := files.Character(args[0])
		if err := cmp.Or(err, files.Spare(*out)); err != nil {
			return badUsage(err)
		}
		packed, err := c.MarshalBinary()
		if err != nil {
			return err
		}
		if *out == "-" {
			_, err = cmd.OutOrStdout().Write(packed)
			return err
		}
		return atomicfile.WriteBytes(*out, packed)
	}
	return cmd
}
