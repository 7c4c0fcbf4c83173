package main

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/buddy-avatar/buddy/cmd/internal/sprite"
	"github.com/buddy-avatar/buddy/cmd/internal/widget"
	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
)

type exportFlags struct {
	sizes, scales, shapes, moods []string
}

func exportCommand() *cobra.Command {
	var f exportFlags
	cmd := &cobra.Command{
		Use:   "export DIR",
		Short: "Write the widget and its sprites as static files",
		Long: `Write the widget and its sprites into DIR, for any web host to serve with no buddy
running. There is a set of sprites for each size, scale and shape, and the widget
takes the nearest. Every colour works with every set. Exporting again adds to what DIR
holds, and nothing is deleted. Seeds pick their own shapes, so they need --shape all.`,
		Example: `  buddy export public/buddy
  buddy export public/buddy --size 20,32 --scale 1,1.5,2 --shape blob,cloud --mood happy`,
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
	flags.StringSliceVar(&f.shapes, "shape", []string{"blob"}, "`shapes`, or all, which seeds need to keep theirs")
	flags.StringSliceVar(&f.moods, "mood", nil, "`moods` beside the six states, or all")
	flags.String("fps", fmt.Sprint(sprite.DefaultFPS), "frame `rate`")
	flags.String("loop", "short", "`how` they repeat: short, full for long idle and waiting loops, or once")
	flags.String("dots", "bold", "`weight` of thinking's dots: bold or slim")
	flags.Bool("keep-body", false, "thinking and blocked keep the silhouette, with the symbol on it")
	flags.Bool("cue", false, "give each state a sign that is there in every frame")
	return cmd
}

func (f *exportFlags) parse(cmd *cobra.Command) (sets []sprite.Set, moods []motion.Mood, err error) {
	common := url.Values{}
	for _, name := range []string{"fps", "loop", "dots", "keep-body", "cue"} {
		common.Set(name, cmd.Flag(name).Value.String())
	}
	if isAll(f.shapes) {
		f.shapes = geometry.BodyNames()
	}
	for _, shape := range f.shapes {
		for _, size := range f.sizes {
			for _, scale := range f.scales {
				common["shape"], common["size"], common["scale"] = []string{shape}, []string{size}, []string{scale}
				spec, err := picture.Parse(common)
				if err != nil {
					return nil, nil, err
				}
				set, err := sprite.SetFor(spec)
				if err != nil {
					return nil, nil, err
				}
				if !slices.Contains(sets, set) {
					sets = append(sets, set)
				}
			}
		}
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
		if !slices.Contains(moods, mood) {
			moods = append(moods, mood)
		}
	}
	return sets, moods, nil
}

func isAll(names []string) bool { return len(names) == 1 && strings.EqualFold(names[0], "all") }
