package main

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/buddy-avatar/buddy/cmd/internal/atomicfile"
	"github.com/buddy-avatar/buddy/cmd/internal/check"
	"github.com/buddy-avatar/buddy/golden"
)

func diffCommand() *cobra.Command {
	var (
		tolerance, share string
		ignore           []string
		reports          reportFlags
	)
	cmd := &cobra.Command{
		Use:   "diff EXPECTED ACTUAL",
		Short: "Compare two pictures, animations or folders",
		Long: `Compare two files, or the pictures in two folders, by what they show: every
frame, its timing, the loop count, alpha and size. It reads PNG, APNG, GIF, JPEG,
WebP, ICO and SVG, and video through ffmpeg. It is exact unless told otherwise.`,
		Example: `  buddy diff old.gif new.gif
  buddy diff baselines shots --report report --junit report/junit.xml
  buddy diff a.png b.jpg --tolerance 8 --share 0.5% --ignore 0,0,120,24`,
		Args: arguments(2, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			opts, err := parseDiffOptions(tolerance, share, ignore)
			if err != nil {
				return badUsage(err)
			}
			pairs, err := golden.Pairs(args[0], args[1], check.Opener(cmd.Context()), opts)
			if err != nil {
				failed := golden.Result{Name: args[1], Status: golden.Unreadable, Reason: err.Error()}
				if cause, ok := errors.AsType[*fs.PathError](err); ok {
					failed.Name, failed.Reason = cause.Path, cause.Err.Error()
				}
				return reports.publish(cmd, golden.Results{failed})
			}
			var results golden.Results
			err = unlessInterrupted(cmd.Context(), func() error { // one large frame can take seconds
				results = golden.CompareAll(cmd.Context(), pairs)
				return cmd.Context().Err()
			})
			if err != nil {
				return err
			}
			return reports.publish(cmd, results)
		},
	}
	cmd.Flags().StringVar(&tolerance, "tolerance", "0", "how many `LEVELS` of 255 a channel may be off")
	cmd.Flags().StringVar(&share, "share", "0", "the `PART` of each frame's pixels that may differ, as 0.005 or 0.5%")
	cmd.Flags().StringArrayVar(&ignore, "ignore", nil, "leave out the region `X,Y,WIDTH,HEIGHT`; may be repeated")
	reports.add(cmd)
	return cmd
}

func parseDiffOptions(tolerance, share string, ignore []string) (opts golden.Options, err error) {
	levels, err := strconv.ParseUint(tolerance, 10, 8)
	if err != nil || levels == 255 {
		return opts, fmt.Errorf("bad tolerance %q (want a whole number from 0 to 254)", tolerance)
	}
	opts.Tolerance = uint8(levels)

	number, percent := strings.CutSuffix(share, "%")
	if opts.Share, err = strconv.ParseFloat(number, 64); percent {
		opts.Share /= 100
	}
	if inRange := opts.Share >= 0 && opts.Share < 1; err != nil || !inRange {
		return opts, fmt.Errorf("bad share %q (want at least 0 and less than 1, such as 0.005 or 0.5%%)", share)
	}

	for _, text := range ignore {
		n, ok := wholeNumbers(text, ",")
		if !ok || len(n) != 4 || n[2] == 0 || n[3] == 0 {
			return opts, fmt.Errorf("bad region %q (want X,Y,WIDTH,HEIGHT in pixels, such as 0,0,120,24)", text)
		}
		opts.Ignore = append(opts.Ignore, image.Rect(n[0], n[1], n[0]+n[2], n[1]+n[3]))
	}
	return opts, nil
}

// wholeNumbers parses a list of numbers that are not negative.
func wholeNumbers(text, separator string) (numbers []int, ok bool) {
	for field := range strings.SplitSeq(text, separator) {
		n, err := strconv.ParseUint(strings.TrimSpace(field), 10, 30)
		if err != nil {
			return nil, false
		}
		numbers = append(numbers, int(n))
	}
	return numbers, true
}

// reportFlags are the outputs of a command that compares pictures.
type reportFlags struct {
	json        bool
	junit, page string
}

func (f *reportFlags) add(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.json, "json", false, "print the results as JSON")
	cmd.Flags().Func("junit", "write JUnit XML to `FILE`, which ends in .xml", func(path string) error {
		if ext := filepath.Ext(path); ext != "" && !strings.EqualFold(ext, ".xml") {
			return errors.New("the file to write must end in .xml") // it may have been meant as an argument
		}
		f.junit = path
		return nil
	})
	cmd.Flags().Func("report", "write a page that shows the differences to `DIR`/index.html", func(dir string) error {
		f.page = filepath.Join(dir, "index.html")
		return atomicfile.CheckOurs(f.page, "<title>Picture comparison</title>")
	})
}

// publish prints the results and writes their reports. Unless all passed, the
// error ends the program with a failure.
func (f *reportFlags) publish(cmd *cobra.Command, results golden.Results) error {
	out := cmd.OutOrStdout()
	var printErr, junitErr, pageErr error
	if f.json {
		printErr = results.WriteJSON(out)
	} else {
		var lines []string
		for _, r := range results {
			if !r.OK() {
				lines = append(lines, r.String())
			}
		}
		if results.OK() || len(results) != 1 {
			lines = append(lines, results.Summary())
		}
		printErr = printLines(out, lines)
	}
	if f.junit != "" {
		junitErr = atomicfile.Write(f.junit, func(w io.Writer) error { return results.WriteJUnit(w, cmd.CommandPath()) })
	}
	if f.page != "" {
		pageErr = atomicfile.Write(f.page, func(w io.Writer) error { return results.WriteHTML(cmd.Context(), w) })
	}
	if err := cmp.Or(printErr, junitErr, pageErr); err != nil || results.OK() {
		return err
	}
	return exitError{status: exitFailure}
}
