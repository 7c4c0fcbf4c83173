package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/buddy-avatar/buddy/cmd/internal/atomicfile"
	"github.com/buddy-avatar/buddy/cmd/internal/player"
	"github.com/buddy-avatar/buddy/cmd/internal/render"
)

func renderCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "render [options] [-o FILE]",
		Short: "Draw one picture",
		Long: `Draw one picture. The extension of FILE picks the format, and a number such as
%04d in its name asks for the loop's frames, a file each, counted from 0.
Without -o the avatar plays on the terminal, until q or Ctrl-C.
"buddy list" shows the names that options take.`,
		Example: `  buddy render --state done --size 128 -o done.gif
  buddy render --state working --color purple -o working.svg
  buddy render --timeline idle:2s,working:4.6s,done --theme dark -o story.gif
  buddy render --state working --animate -o working.svg
  buddy render --outline logo.svg --state done -o logo.webm
  buddy render --preset slack --state done -o emoji.gif
  buddy render --atlas -o sprites.png
  buddy render --seed agent-7 --scale 2 -o agent.png
  buddy render --state thinking --fps 25 -o 'frames/%04d.png'
  buddy render --sheet states --size 96 --fps 25 -o states.gif
  buddy render --mood happy --format svg -o -`,
		DisableFlagsInUseLine: true,
		ValidArgsFunction:     cobra.NoFileCompletions,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("unexpected argument %q (want options such as --state done, and the file after -o)", args[0])
			}
			return nil
		},
	}
	out := cmd.Flags().StringP("out", "o", "", "the `file` to write, or - for standard output")
	settings := optionFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if !cmd.Flags().Changed("out") && isTerminal(os.Stdout) {
			source, err := render.OnScreen(settings())
			if err != nil {
				return badUsage(err)
			}
			return player.Play(cmd.Context(), os.Stdin, os.Stdout, source)
		}
		postponeCollection()
		p, err := newPicture(*out, settings())
		if err != nil {
			return badUsage(err)
		}
		return writePicture(cmd.Context(), p)
	}
	return cmd
}

func newPicture(out string, settings []render.Setting) (*render.Picture, error) {
	hasFormat := slices.ContainsFunc(settings, func(s render.Setting) bool { return s.Name == "format" || s.Name == "preset" })
	switch {
	case out == "":
		return nil, errors.New("no file to write (add -o FILE, such as -o avatar.gif)")
	case (out == "-" || out == "/dev/stdout") && !hasFormat:
		return nil, errors.New("standard output has no extension to pick the format (add --format, such as --format svg)")
	}
	p, err := render.New(out, settings)
	if err == nil && out == "-" && !p.Format().Vector && isTerminal(os.Stdout) {
		return nil, fmt.Errorf("a %s would garble the terminal (redirect it, or name a file with -o)", p.Format())
	}
	return p, err
}

// writePicture draws p to its file or files, or to standard output.
func writePicture(ctx context.Context, p *render.Picture) error {
	sink := atomicfile.Write
	if p.Out == "-" {
		sink = render.Into(os.Stdout)
	}
	bar := newProgressBar(p.Frames())
	draw := func() error { return p.Draw(ctx, sink, bar.add) }
	var err error
	if info, _ := os.Stat(p.Out); p.Out == "-" || info != nil && !info.Mode().IsRegular() {
		err = unlessInterrupted(ctx, draw)
	} else {
		err = draw() // to its end, so that no temporary file is left
	}
	bar.close()
	if err != nil {
		return err
	}
	printNotes(p)
	if err := leftoverError(p.Leftovers()); err != nil {
		warn(err.Error())
	}
	return nil
}

// printNotes tells the user what could not be drawn just as they asked.
func printNotes(p *render.Picture) {
	for _, note := range p.Notes {
		warn(p.Out + ": " + note)
	}
}

// leftoverError names the frames that are left from a longer loop, if there are any.
func leftoverError(paths []string) error {
	switch len(paths) {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("%s is left from a longer loop (delete it)", paths[0])
	}
	return fmt.Errorf("%d frames, %s to %s, are left from a longer loop (delete them)", len(paths), paths[0], paths[len(paths)-1])
}
