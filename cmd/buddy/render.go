package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/buddy-avatar/buddy/cmd/internal/atomicfile"
	"github.com/buddy-avatar/buddy/cmd/internal/input"
	"github.com/buddy-avatar/buddy/cmd/internal/manifest"
	"github.com/buddy-avatar/buddy/cmd/internal/response"
	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/cmd/picture/term"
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
  buddy render --seed agent-7 -o agent.lottie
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
		var files input.Files
		spec, err := picture.ParseSettings(settings(), &files)
		if err := cmp.Or(err, files.Spare(*out)); err != nil {
			return badUsage(err)
		}
		if !cmd.Flags().Changed("out") && isTerminal(os.Stdout) {
			if _, err := spec.Resolve(picture.Live); err != nil {
				return badUsage(err)
			}
			return term.Play(cmd.Context(), os.Stdin, os.Stdout, spec)
		}
		postponeCollection()
		p, err := resolve(spec, *out)
		if err != nil {
			return badUsage(err)
		}
		return writePicture(cmd.Context(), p, *out)
	}
	return cmd
}

// resolve returns the picture for the value of -o.
func resolve(spec picture.Spec, out string) (*picture.Picture, error) {
	switch {
	case out == "":
		return nil, errors.New("no file to write (add -o FILE, such as -o avatar.gif)")
	case out != "-" && out != "/dev/stdout":
		return spec.ResolveFile(out)
	case spec.Format == nil && spec.Preset == nil:
		return nil, errors.New("standard output has no extension to pick the format (add --format, such as --format svg)")
	}
	p, err := spec.Resolve(nil)
	if err == nil && out == "-" && !response.IsText(p.Format.ContentType) && isTerminal(os.Stdout) {
		return nil, fmt.Errorf("a %s would garble the terminal (redirect it, or name a file with -o)", p.Format)
	}
	return p, err
}

// writePicture draws p to its file or files, or to standard output.
func writePicture(ctx context.Context, p *picture.Picture, out string) error {
	sink := atomicfile.Write
	if p.Path(0) == "" {
		sink = func(_ string, fill func(io.Writer) error) error { return fill(os.Stdout) }
	}
	if err := manifest.CheckOverwrite(p); err != nil {
		return err
	}
	bar := newProgressBar(p.Frames)
	draw := func() error { return p.EncodeFiles(ctx, sink, bar.add) }
	var err error
	if info, _ := os.Stat(out); p.Path(0) == "" || info != nil && !info.Mode().IsRegular() {
		err = unlessInterrupted(ctx, draw)
	} else {
		err = draw() // to its end, so that no temporary file is left
	}
	bar.close()
	if err != nil {
		return err
	}
	printNotes(p, out)
	if err := leftoverError(manifest.Leftovers(p)); err != nil {
		warn(err.Error())
	}
	return nil
}

// printNotes tells the user what could not be drawn just as they asked.
func printNotes(p *picture.Picture, out string) {
	for _, note := range p.Notes {
		warn(out + ": " + note)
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
