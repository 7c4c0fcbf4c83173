package main

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"strings"

	"github.com/spf13/cobra"

	"github.com/buddy-avatar/buddy/cmd/internal/input"
	"github.com/buddy-avatar/buddy/cmd/internal/sprite"
	"github.com/buddy-avatar/buddy/cmd/internal/widget"
	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
)

type exportFlags struct {
	sizes, scales, shapes, moods, characters []string
	inked                                    bool
}

func exportCommand() *cobra.Command {
	var f exportFlags
	cmd := &cobra.Command{
		Use:   "export DIR",
		Short: "Write the widget and its sprites as static files",
		Long: `Write the widget and its sprites into DIR, for any web host to serve with no buddy
running. There is a set of sprites for each size, scale, shape and character, and the
widget takes the nearest. It adds the ink, so colours need no sets. Exporting again adds
to what DIR holds, and nothing is deleted. Seeds pick their own shapes, so they need
--shape all. The widget reports an error for whatever was not exported.`,
		Example: `  buddy export public/buddy
  buddy export public/buddy --size 20,32 --scale 1,1.5,2 --shape blob,cloud --mood happy
  buddy export public/buddy --character ember.yaml --cue`,
		Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			sets, moods, err := f.parse(cmd)
			if err != nil {
				return badUsage(err)
			}
			files, size, err := widget.Export(cmd.Context(), args[0], sets, moods)
			if err == nil {
				fmt.Fprintf(cmd.OutOrStdout(), "%d files, %.1f MB, in %s\n", files, float64(size)/1e6, printable(args[0]))
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&f.sizes, "size", []string{"24", "64"}, "sides in CSS `pixels`")
	flags.StringSliceVar(&f.scales, "scale", []string{"1", "1.25", "1.5", "2", "3"}, "device pixel `ratios`; any other gets SVG, which costs more to play")
	flags.StringSliceVar(&f.shapes, "shape", nil, "`shapes`, or all, which seeds need to keep theirs (default blob, or the character's)")
	flags.StringArrayVar(&f.characters, "character", nil, "a character `file`, with its own motions; may be repeated")
	flags.BoolVar(&f.inked, "inked", false, "draw characters in the widget's color or project, instead of their own fill")
	flags.StringSliceVar(&f.moods, "mood", nil, "`moods` beside the six states, or all")
	flags.String("fps", fmt.Sprint(sprite.DefaultFPS), "frame `rate`")
	for _, name := range sharedExportOptions[1:] {
		o, _ := picture.LookUp(name)
		if o.Kind == picture.Switch {
			flags.Bool(name, false, o.Help)
		} else {
			flags.String(name, o.Default, o.Help)
		}
	}
	return cmd
}

// sharedExportOptions hold for every set of one export.
var sharedExportOptions = []string{"fps", "loop", "dots", "keep-body", "cue", "gaze", "level", "progress"}

func (f *exportFlags) parse(cmd *cobra.Command) (sets []sprite.Set, moods []motion.Mood, err error) {
	characters, err := new(input.Files).Characters(f.characters)
	if err != nil {
		return nil, nil, fmt.Errorf("character: %w", err)
	}
	cast := sprite.NewCast(characters)
	for _, query := range f.queries(cmd, characters) {
		spec, err := picture.Parse(query, characters...)
		if err != nil {
			return nil, nil, err
		}
		set, err := sprite.SetFor(spec, cast)
		if err != nil {
			return nil, nil, err
		}
		sets = append(sets, set)
	}
	if len(sets) == 0 {
		return nil, nil, errors.New("nothing to export (want at least one size, scale and shape)")
	}
	if isAll(f.moods) {
		return sets, motion.Moods(), nil
	}
	for _, name := range f.moods {
		mood, err := motion.ParseMood(name)
		if err != nil {
			return nil, nil, fmt.Errorf("mood: %w", err)
		}
		moods = append(moods, mood)
	}
	return sets, moods, nil
}

// queries returns the options of each set.
func (f *exportFlags) queries(cmd *cobra.Command, characters picture.Characters) []url.Values {
	all := []url.Values{{}}
	vary := func(name string, values ...string) {
		var varied []url.Values
		for _, query := range all {
			for _, value := range values {
				query = maps.Clone(query)
				query.Set(name, value)
				varied = append(varied, query)
			}
		}
		all = varied
	}
	for _, name := range sharedExportOptions {
		if flag := cmd.Flag(name); flag.Changed {
			vary(name, flag.Value.String())
		}
	}
	var names []string
	for _, c := range characters {
		names = append(names, c.Name)
	}
	if names != nil {
		vary("character", names...)
	}
	if f.inked {
		vary("color", "blue") // any ink gives the same set
	}
	if isAll(f.shapes) {
		vary("shape", geometry.BodyNames()...)
	} else if cmd.Flag("shape").Changed {
		vary("shape", f.shapes...)
	}
	vary("size", f.sizes...)
	vary("scale", f.scales...)
	return all
}

func isAll(names []string) bool { return len(names) == 1 && strings.EqualFold(names[0], "all") }
