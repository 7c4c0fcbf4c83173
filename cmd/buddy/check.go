package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/buddy-avatar/buddy/cmd/internal/check"
	"github.com/buddy-avatar/buddy/cmd/internal/manifest"
	"github.com/buddy-avatar/buddy/golden"
	"github.com/buddy-avatar/buddy/golden/chrome"
)

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [MANIFEST]",
		Short: "Compare a manifest's pictures with the files on disk",
		Long: `Draw every picture that a manifest lists and compare it with its file: every
frame, its timing, alpha and size. Nothing is written. "buddy docs" replaces the
files that fail, and no others.

With --browser, Chromium also draws every frame of every avatar from SVG, and
must agree with buddy's own pixels. It is found on PATH, or named by BUDDY_CHROME.`,
		Example: `  buddy check
  buddy check --browser
  buddy check site/pictures.yaml --report report --junit report/junit.xml`,
	}
	inBrowser := cmd.Flags().Bool("browser", false, "also compare each frame with Chromium's drawing of its SVG")
	var reports reportFlags
	reports.add(cmd)
	load := manifestArgument(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		m, err := load(args)
		if err != nil {
			return err
		}
		results, err := checkFiles(cmd.Context(), m)
		if err != nil {
			return err
		}
		if *inBrowser {
			browser, err := chrome.Start(cmd.Context(), chrome.Options{})
			if err != nil {
				return err
			}
			defer browser.Close() // the report draws its frames again
			verdicts, err := checkFrames(cmd.Context(), browser, m)
			if err != nil {
				return err
			}
			results = append(results, verdicts...)
		}
		return reports.publish(cmd, results)
	}
	return cmd
}

// checkFiles returns a result for each file, in the order of their names, and
// then one for each picture that could not be drawn.
func checkFiles(ctx context.Context, m *manifest.Manifest) (golden.Results, error) {
	var mu sync.Mutex
	var results golden.Results
	bar := newProgressBar(m.Frames())
	failures := m.Draw(ctx, func(d manifest.Drawn) error {
		r := d.Compare(ctx)
		mu.Lock()
		defer mu.Unlock()
		results = append(results, r)
		return nil
	}, bar.add)
	bar.close()

	for _, path := range m.Leftovers {
		results = append(results, golden.Result{Name: path, Status: golden.Extra, Reason: "it is left from a longer loop (delete it)"})
	}
	slices.SortFunc(results, func(a, b golden.Result) int { return strings.Compare(a.Name, b.Name) })
	for _, err := range failures {
		results = append(results, golden.Result{Name: m.Path, Status: golden.Unreadable, Reason: err.Error()})
	}
	for _, p := range m.Pictures {
		printNotes(p.Picture, p.Out)
	}
	return results, ctx.Err()
}

// checkFrames returns the browser's verdict on each avatar of each picture.
func checkFrames(ctx context.Context, browser *chrome.Browser, m *manifest.Manifest) (golden.Results, error) {
	judge := check.NewJudge(browser)
	for _, p := range m.Pictures {
		films, err := p.Films()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.Out, err)
		}
		for i, film := range films {
			for k, cell := range film.Cells {
				name := p.Out + " in Chromium"
				if len(films)*len(film.Cells) > 1 {
					name += fmt.Sprint(", avatar ", i*len(film.Cells)+k+1)
				}
				judge.Add(name, cell.Clip, cell.Ink, film.Background)
			}
		}
	}
	return judge.Compare(ctx)
}
