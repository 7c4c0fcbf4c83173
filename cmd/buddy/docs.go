package main

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/buddy-avatar/buddy/cmd/internal/atomicfile"
	"github.com/buddy-avatar/buddy/cmd/internal/manifest"
)

//go:embed starter.yaml
var starter []byte

func docsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "docs [MANIFEST]",
		Short: "Draw every picture that a manifest lists",
		Long: `Draw every picture that a manifest lists: buddy.yaml, else docs/buddy.yaml, unless
one is named. Paths are relative to the manifest. A file that already shows the
right picture is left alone. For each pair of a light and a dark picture, a
<picture> element is printed, ready to paste.`,
		Example: `  buddy docs --init
  buddy docs
  buddy docs site/pictures.yaml`,
	}
	begin := cmd.Flags().Bool("init", false, "write a starter manifest and draw nothing")
	load := manifestArgument(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *begin {
			return writeStarter(cmd.OutOrStdout(), args)
		}
		m, err := load(args)
		if err != nil {
			return err
		}
		return drawManifest(cmd.Context(), cmd.OutOrStdout(), m)
	}
	return cmd
}

// manifestArgument makes cmd take a manifest, and returns the function that loads it.
func manifestArgument(cmd *cobra.Command) func(args []string) (*manifest.Manifest, error) {
	cmd.Args = arguments(0, 1)
	cmd.ValidArgsFunction = cobra.FixedCompletions([]string{"yaml", "yml", "json"}, cobra.ShellCompDirectiveFilterFileExt)
	allowOutside := cmd.Flags().Bool("allow-outside", false, "allow pictures outside the manifest's folder")
	return func(args []string) (*manifest.Manifest, error) {
		path, exists := findManifest(args)
		if !exists && len(args) == 0 {
			return nil, badUsage(errors.New("there is no buddy.yaml or docs/buddy.yaml (buddy docs --init writes one)"))
		}
		m, err := manifest.Load(path, *allowOutside)
		if err != nil {
			return nil, badUsage(err)
		}
		return m, nil
	}
}

// findManifest returns the manifest that the arguments mean, or else where it would be.
func findManifest(args []string) (path string, exists bool) {
	dir := "."
	if len(args) > 0 {
		if info, err := os.Stat(args[0]); err == nil && !info.IsDir() || err != nil && filepath.Ext(args[0]) != "" {
			return args[0], err == nil
		}
		dir = args[0]
	}
	for _, name := range []string{"buddy.yaml", "buddy.yml", "docs/buddy.yaml", "docs/buddy.yml"} {
		path := filepath.Join(dir, name)
		if _, err := os.Lstat(path); err == nil {
			return path, true
		}
	}
	return filepath.Join(dir, "buddy.yaml"), false
}

func writeStarter(w io.Writer, args []string) error {
	path, exists := findManifest(args)
	if exists {
		return fmt.Errorf("%s already exists", path)
	}
	if strings.EqualFold(filepath.Ext(path), ".json") {
		return badUsage(fmt.Errorf("the starter is YAML, so it cannot be %s (want a name that ends in .yaml)", path))
	}
	if err := atomicfile.WriteBytes(path, starter); err != nil {
		return err
	}
	next := strings.Join(append([]string{"buddy docs"}, args...), " ")
	_, err := fmt.Fprintln(w, printable("wrote "+path+"; draw its pictures with: "+next))
	return err
}

func drawManifest(ctx context.Context, w io.Writer, m *manifest.Manifest) error {
	var mu sync.Mutex
	var lines []string
	unchanged := 0
	bar := newProgressBar(m.Frames())
	failures := m.Draw(ctx, func(d manifest.Drawn) error {
		written, err := d.Save(ctx)
		mu.Lock()
		defer mu.Unlock()
		if written {
			lines = append(lines, fmt.Sprintf("wrote %s (%d bytes)", printable(d.Path), len(d.Data)))
		} else {
			unchanged++
		}
		return err
	}, bar.add)
	bar.close()

	slices.Sort(lines)
	if len(failures) == 0 {
		lines = append(lines, fmt.Sprintf("%d written, %d unchanged", len(lines), unchanged))
		for _, snippet := range m.Snippets() {
			lines = append(lines, "", snippet)
		}
		for _, p := range m.Pictures {
			printNotes(p.Picture, p.Out)
		}
	}
	printed := printLines(w, lines)
	return cmp.Or(firstOf(failures), leftoverError(m.Leftovers), printed)
}

// firstOf sums up failures in one line, since many mostly have one cause.
func firstOf(failures []error) error {
	if len(failures) > 1 {
		return fmt.Errorf("%w; %d pictures failed in all", failures[0], len(failures))
	}
	return errors.Join(failures...)
}

func printLines(w io.Writer, lines []string) error {
	if len(lines) == 0 {
		return nil
	}
	_, err := fmt.Fprintln(w, strings.Join(lines, "\n"))
	return err
}
