package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/dshlog"
	"github.com/buddy-avatar/buddy/cmd/internal/input"
	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/motion"
)

func replayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay LOG [--json] [-o FILE [options]]",
		Short: "List or animate the phases in a DeepSeek Harness log",
		Long: `List the phases in a DeepSeek Harness session log, plain or compressed. LOG is the
file, its session's folder, or - for standard input.

With -o the phases are animated instead, with the options of "buddy render".
Each is shown for 0.7 to 4 s, so quick tools can be seen and long waits are cut.`,
		Example: `  buddy replay session.jsonl.zstd
  buddy replay session.jsonl.zstd --json
  buddy replay session.jsonl.zstd --size 128 -o session.gif`,
		DisableFlagsInUseLine: true,
	}
	asJSON := cmd.Flags().Bool("json", false, "print the phases, the pet statuses and the final reason as JSON")
	out := cmd.Flags().StringP("out", "o", "", "the `file` to animate the phases in")
	settings := optionFlags(cmd)
	for _, name := range append([]string{"labels", "font", "font-index"}, decidedByLog...) { // those three are a sheet's
		cmd.Flags().Lookup(name).Hidden = true
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := checkReplay(args, *out, *asJSON, settings()); err != nil {
			return badUsage(err)
		}
		stdout := bufio.NewWriter(cmd.OutOrStdout())
		defer stdout.Flush() // what came before a damaged line
		var animation dshlog.Animation
		observe := animation.Observe
		if *out == "" && !*asJSON {
			observe = phaseLister(stdout)
		}
		result, err := replayLog(cmd.Context(), args[0], observe)
		if err == nil && *out != "" {
			err = writeAnimation(cmd.Context(), &animation, *out, settings())
		}
		if err == nil && *asJSON {
			err = result.WriteJSON(stdout)
		}
		if err != nil {
			return err
		}
		return stdout.Flush()
	}
	return cmd
}

var decidedByLog = []string{"state", "mood", "expression", "timeline", "sheet"}

func checkReplay(args []string, out string, asJSON bool, settings []picture.Setting) error {
	switch i := slices.IndexFunc(settings, func(s picture.Setting) bool { return slices.Contains(decidedByLog, s.Option.Name) }); {
	case len(args) != 1:
		return errors.New("name one log (a file such as session.jsonl.zstd, or its folder)")
	case i >= 0:
		return fmt.Errorf("--%s contradicts the log, which decides what is shown", settings[i].Option)
	case out == "-" && asJSON:
		return errors.New("--json and -o - would both write to standard output (keep one)")
	case out == "" && len(settings) > 0:
		return fmt.Errorf("--%s is for an animation (add -o FILE, such as -o session.gif)", settings[0].Option)
	}
	return nil
}

func replayLog(ctx context.Context, path string, observe func(state.Row)) (_ *dshlog.Result, err error) {
	file := os.Stdin
	if path != "-" {
		if path, err = dshlog.Find(path); err != nil {
			return nil, err
		}
		if file, err = os.Open(path); err != nil {
			return nil, err
		}
		defer file.Close()
	}
	defer context.AfterFunc(ctx, func() { file.Close() })() // which ends the reading
	defer paceCollection(20)()                              // or the buffer of one long line would be matched by as much garbage
	result, err := dshlog.Replay(file, observe)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, warning := range result.Warnings {
		warn(path + ": " + warning)
	}
	return result, nil
}

// phaseLister returns an observer that prints a line for each phase as it
// begins, with the time since the first if the log has times.
func phaseLister(w io.Writer) func(state.Row) {
	var start int64
	shown := state.Idle
	return func(row state.Row) {
		if row.Phase == shown {
			return
		}
		if shown = row.Phase; start == 0 {
			start = row.SampledAt
		}
		if start != 0 {
			fmt.Fprintf(w, "%9.3fs  ", float64(row.SampledAt-start)/1000)
		}
		fmt.Fprintf(w, "%-8s  %s\n", row.Phase, printable(row.Reason))
	}
}

func writeAnimation(ctx context.Context, animation *dshlog.Animation, out string, settings []picture.Setting) error {
	var files input.Files
	spec, err := picture.ParseSettings(settings, &files)
	if err == nil {
		spec.Timeline, err = motion.ParseTimeline(animation.Timeline())
	}
	if err := cmp.Or(err, files.Spare(out)); err != nil {
		return badUsage(err)
	}
	if spec.Animate == nil && spec.Time == nil {
		spec.Animate = new(true) // so that a format that cannot play is refused
	}
	p, err := resolve(spec, out)
	if err != nil {
		return badUsage(err)
	}
	if animation.Skipped > 0 {
		p.Notes = append(p.Notes, fmt.Sprintf("it shows the last %d of %d phases", dshlog.MaxPhases, dshlog.MaxPhases+animation.Skipped))
	}
	return writePicture(ctx, p, out)
}
