package main

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/buddy-avatar/buddy/cmd/internal/atomicfile"
	"github.com/buddy-avatar/buddy/golden"
	"github.com/buddy-avatar/buddy/golden/chrome"
	"github.com/buddy-avatar/buddy/motion/ink"
)

type shotFlags struct {
	out, size, theme, background string
	shot                         chrome.Shot
	browser                      chrome.Options
}

func shotCommand() *cobra.Command {
	var f shotFlags
	cmd := &cobra.Command{
		Use:   "shot PAGE -o FILE",
		Short: "Capture a page or element in Chromium",
		Long: `Capture a URL or a local file as PNG. Chromium or Chrome is found on PATH, or
named by BUDDY_CHROME. Lazy content is loaded and animations are stopped, so the
picture is the same every time. A file that already shows the same is left alone.`,
		Example: `  buddy shot page.html -o page.png
  buddy shot http://127.0.0.1:7424/playground --selector main --scale 2 --theme dark -o dark.png`,
		Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.parse(); err != nil {
				return badUsage(err)
			}
			address, err := pageURL(args[0])
			if err != nil {
				return err
			}
			f.browser.Still, f.shot.Warn = true, warn
			browser, err := chrome.Start(cmd.Context(), f.browser)
			if err != nil {
				return err
			}
			defer browser.Close()
			png, err := browser.Capture(address, f.shot)
			switch {
			case err != nil:
				return err
			case f.out == "-":
				_, err = cmd.OutOrStdout().Write(png)
				return err
			case golden.Compare(golden.File(f.out), golden.Bytes(png), golden.Options{}).OK():
				return nil
			}
			return atomicfile.WriteBytes(f.out, png)
		},
	}
	flags := cmd.Flags()
	flags.StringVarP(&f.out, "out", "o", "", "the PNG `FILE` to write; - is standard output")
	flags.StringVar(&f.shot.Selector, "selector", "", "capture the first element that matches this `CSS`")
	flags.BoolVar(&f.shot.Full, "full", false, "capture the whole page rather than the window")
	flags.StringVar(&f.size, "size", "1280x720", "the window's `WIDTHxHEIGHT` in CSS pixels; one number is a square")
	flags.Float64Var(&f.shot.Scale, "scale", 1, "device pixel `RATIO`, 0.5 to 4")
	flags.StringVar(&f.theme, "theme", "light", "the preferred colour `SCHEME`: light or dark")
	flags.StringVar(&f.background, "background", "", "a `COLOUR` or transparent, for where the page paints nothing")
	flags.DurationVar(&f.shot.Wait, "wait", 0, "let the page run this long after it has loaded")
	flags.DurationVar(&f.browser.Timeout, "timeout", 30*time.Second, "give up on the browser or the page after this long")
	return cmd
}

// parse checks the flags and completes f.shot from them.
func (f *shotFlags) parse() error {
	sides, ok := wholeNumbers(strings.ToLower(f.size), "x")
	scaleInRange := f.shot.Scale >= 0.5 && f.shot.Scale <= 4
	switch {
	case f.out == "":
		return errors.New("no file to write (want -o FILE.png, or -o - for standard output)")
	case f.out != "-" && !strings.EqualFold(filepath.Ext(f.out), ".png"):
		return fmt.Errorf("a shot is a PNG, so %q must end in .png", f.out)
	case !ok || len(sides) > 2 || sides[0] == 0 || sides[len(sides)-1] == 0:
		return fmt.Errorf("bad size %q (want WIDTHxHEIGHT, such as 800x600)", f.size)
	case !scaleInRange:
		return fmt.Errorf("bad scale %g (want 0.5 to 4)", f.shot.Scale)
	case f.shot.Full && f.shot.Selector != "":
		return errors.New("--full and --selector contradict each other")
	case f.shot.Wait < 0 || f.shot.Wait >= f.browser.Timeout:
		return fmt.Errorf("--wait %v must be from 0 to less than --timeout %v", f.shot.Wait, f.browser.Timeout)
	}
	f.shot.Width, f.shot.Height = sides[0], sides[len(sides)-1]
	theme, err := ink.ParseTheme(f.theme)
	if err != nil {
		return err
	}
	f.shot.Dark = theme == ink.Dark
	if f.background != "" {
		if f.shot.Background, err = ink.ParseBackground(f.background); err != nil {
			return fmt.Errorf("background: %w", err)
		}
	}
	return nil
}

// pageURL returns the URL of a page, which may be given as a path.
func pageURL(page string) (string, error) {
	if u, err := url.Parse(page); err == nil && (u.Scheme == "http" || u.Scheme == "https" || u.Scheme == "file") {
		return page, nil
	}
	if info, err := os.Stat(page); err != nil || info.IsDir() {
		return "", fmt.Errorf("%q is neither a file nor a URL that starts with http://, https:// or file://", page)
	}
	path, err := filepath.Abs(page)
	// A Windows path gains the leading slash that a URL's needs.
	u := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	return u.String(), err
}
