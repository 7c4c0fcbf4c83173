package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// manual returns the text of every page, by path.
func manual(t *testing.T) map[string]string {
	t.Helper()
	paths, _ := filepath.Glob("../../docs/*.md")
	pages := map[string]string{}
	for _, path := range append(paths, "../../README.md") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pages[path] = string(text)
	}
	return pages
}

func everyCommand(cmd *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{cmd}
	for _, sub := range cmd.Commands() {
		all = append(all, everyCommand(sub)...)
	}
	return all
}

func TestTheManualsCommandsAndFlagsExist(t *testing.T) {
	// A command starts a line of a code block, or is in backquotes.
	command := regexp.MustCompile("(?m)(?:^|`)(?:go run \\./cmd/)?buddy ([a-z][^`#|>\n]*)")
	flag := regexp.MustCompile(`(?:^| )--([a-z][a-z-]*)`)
	for path, text := range manual(t) {
		for _, match := range command.FindAllStringSubmatch(withoutProse(text), -1) {
			line, _, _ := strings.Cut(match[1], " -- ")
			root := rootCommand()
			cmd, _, _ := root.Find(strings.Fields(line))
			if cmd == root && !strings.HasPrefix(line, "help") {
				t.Errorf("%s: no command in %q", path, match[0])
			}
			for _, name := range flag.FindAllStringSubmatch(line, -1) {
				if name[1] != "help" && cmd.Flag(name[1]) == nil {
					t.Errorf("%s: buddy %s has no flag --%s", path, cmd.Name(), name[1])
				}
			}
		}
	}
}

// withoutProse indents the lines that are outside code blocks.
func withoutProse(text string) string {
	parts := strings.Split(text, "```")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = strings.ReplaceAll(parts[i], "\n", "\n ")
	}
	return strings.Join(parts, "\n")
}

func TestTheManualNamesEveryCommandAndFlagAndNoOthers(t *testing.T) {
	var all strings.Builder
	for _, text := range manual(t) {
		all.WriteString(text)
	}
	known := map[string]bool{}
	for _, cmd := range everyCommand(rootCommand()) {
		if cmd.Hidden || strings.HasPrefix(cmd.CommandPath(), "buddy completion ") {
			continue
		}
		if !strings.Contains(all.String(), cmd.CommandPath()) {
			t.Errorf("%s is not in the manual", cmd.CommandPath())
		}
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			known[f.Name] = true
			mention := "--" + f.Name + `\b|` + "`" + f.Name + "`"
			if f.Shorthand != "" {
				mention += "| -" + f.Shorthand + " "
			}
			if !f.Hidden && !regexp.MustCompile(mention).MatchString(all.String()) {
				t.Errorf("%s --%s is not in the manual", cmd.CommandPath(), f.Name)
			}
		})
	}
	for _, row := range regexp.MustCompile("(?m)^\\| `--([a-z-]+)").FindAllStringSubmatch(all.String(), -1) {
		if !known[row[1]] {
			t.Errorf("a table lists --%s, which no command has", row[1])
		}
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	code := regexp.MustCompile("(?s)```.*?```|`[^`]*`")
	link := regexp.MustCompile(`\]\(([^):#]+)[)#]|(?m)^ *<(?:img|source) [^>]*src(?:set)?="([^":]+)"`)
	for path, text := range manual(t) {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(text, "code"), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), match[1]+match[2])); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}
