//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/buddy-avatar/buddy/golden/chrome"
)

func init() {
	suites["browser"] = suite{"check --browser, beside a screenshot a frame", benchBrowser}
}

// benchBrowser gives wall times only: Chromium does not wait for all its
// children, so their CPU time is not counted to anyone.
func benchBrowser(b *bench) error {
	table("Job", "Frames", "buddy wall ms", "A screenshot a frame, wall ms", "Ratio")
	for _, size := range []int{24, 256} {
		manifest := b.path(fmt.Sprintf("browser-%d.yaml", size))
		text := fmt.Appendf(nil, "pictures: [{out: done-%d.gif, state: done, size: %[1]d}]", size)
		if err := os.WriteFile(manifest, text, 0o666); err != nil {
			return err
		}
		if _, err := command(b.buddy, "docs", manifest)(); err != nil {
			return err
		}
		dir, err := b.frames(job{size, []string{"--state", "done"}}, "svg")
		if err != nil {
			return err
		}
		frames, _ := filepath.Glob(filepath.Join(dir, "*.svg"))
		costs, err := race(3, command(b.buddy, "check", "--browser", manifest), timed(func() error { return screenshotEach(frames, size) }))
		if err != nil {
			return err
		}
		us, them := costs[0].wall, costs[1].wall
		row("done at %d px | %d | %.0f | %.0f | %.1f", size, len(frames), ms(us), ms(them), ratio(them, us))
	}
	return nil
}

// screenshotEach is the usual way at its quickest, from the browser's start to
// its exit: one tab, no navigation, finished SVG files, and nothing compared.
func screenshotEach(files []string, size int) error {
	browser, err := chrome.Start(context.Background(), chrome.Options{})
	if err != nil {
		return err
	}
	defer browser.Close()
	tab := browser.Context()
	if err := chromedp.Do(tab, chromedp.EmulateViewport(int64(size), int64(size))); err != nil {
		return err
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		_, showErr := chromedp.Run(tab, chromedp.Evaluate[bool](fmt.Sprintf("document.body.style.margin = 0; document.body.innerHTML = %q; true", text)))
		_, err = chromedp.Call(tab, page.CaptureScreenshot, page.CaptureScreenshotParams{OptimizeForSpeed: new(true)})
		if err := errors.Join(showErr, err); err != nil {
			return err
		}
	}
	return nil
}
