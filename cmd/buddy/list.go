package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/buddy-avatar/buddy/cmd/picture"
)

// A topic is a heading of the list, and the option whose values it shows.
type topic struct{ name, option string }

var topics = []topic{
	{"states", "state"},
	{"moods", "mood"},
	{"expressions", "expression"},
	{"shapes", "shape"},
	{"inks", "color"},
	{"sheets", "sheet"},
	{"formats", "format"},
	{"presets", "preset"},
}

func listCommand() *cobra.Command {
	var names []string
	for _, t := range topics {
		names = append(names, t.name)
	}
	return &cobra.Command{
		Use:   "list [" + strings.Join(names, "|") + "]",
		Short: "List the states, moods, shapes, inks and other names that options take",
		Long:  "List the names that options take. With a topic, print its names alone, one a line.",
		Example: `  buddy list
  for mood in $(buddy list moods); do buddy render --mood $mood -o $mood.gif; done`,
		Args:      arguments(0, 1),
		ValidArgs: names,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return printLines(cmd.OutOrStdout(), overview())
			}
			for _, t := range topics {
				if slices.Contains([]string{t.name, t.option, t.option + "s"}, strings.ToLower(args[0])) {
					return printLines(cmd.OutOrStdout(), t.values())
				}
			}
			return badUsage(fmt.Errorf("unknown topic %q (want one of %s)", args[0], strings.Join(names, ", ")))
		},
	}
}

func (t topic) values() []string {
	option, _ := picture.LookUp(t.option) // a test lists every topic
	return option.Choices()
}

// overview returns every topic under its heading, wrapped for a terminal.
func overview() (lines []string) {
	const width = 80
	for _, t := range topics {
		lines = append(lines, "", fmt.Sprintf("%s (--%s)", t.name, t.option))
		line := ""
		for _, value := range t.values() {
			if len(line)+2+len(value) > width {
				lines, line = append(lines, line), ""
			}
			line += "  " + value
		}
		lines = append(lines, line)
	}
	return lines[1:]
}
