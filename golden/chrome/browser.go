// Package chrome draws SVG documents and web pages in headless Chromium.
package chrome

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/chromedp"
)

// Options configure a browser. The zero value finds one and is ready to use.
type Options struct {
	// Path is the browser's program. The default is what [Find] returns.
	Path string
	// Timeout bounds starting the browser, and then each screenshot with all
	// that leads up to it. The default is 30 s.
	Timeout time.Duration
	// Still suits the browser to [Browser.Capture]: in every tab, animated images
	// stay on their first frame, and frames from other sites settle with the page.
	Still bool
}

// A Browser is a running Chromium. Its methods may be called concurrently.
type Browser struct {
	closing sync.Once
	drawing sync.Mutex // guards the first tab
	ctx     context.Context
	kill    func()
	timeout time.Duration
}

// Find returns the program that BUDDY_CHROME names, or else the first
// Chromium, Chrome or Edge on PATH or in macOS's or Windows' usual place.
func Find() (string, error) {
	if name := os.Getenv("BUDDY_CHROME"); name != "" {
		path, err := exec.LookPath(name)
		if err != nil {
			return "", fmt.Errorf("chrome: BUDDY_CHROME does not name a Chromium: %w", err)
		}
		return path, nil
	}
	for _, name := range []string{
		"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge",
		"/Applications/Chromium.app/Contents/MacOS/Chromium",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
		`C:\Program Files\Google\Chrome\Application\chrome.exe`,
		`C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe`,
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("chrome: no Chromium or Chrome on PATH (install one, or set BUDDY_CHROME to its program)")
}

// Start starts a browser with an empty profile. It runs until ctx ends or
// [Browser.Close] is called. As root it runs without Chromium's sandbox, which
// refuses that user.
func Start(ctx context.Context, opts Options) (*Browser, error) {
	if opts.Path == "" {
		var err error
		if opts.Path, err = Find(); err != nil {
			return nil, err
		}
	}
	// Ending ctx closes the browser rather than kills it, which would leave files behind.
	caller := ctx
	flags := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(opts.Path),
		chromedp.DisableGPU, // so that pixels do not depend on a driver
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-lcd-text", true),
		chromedp.Flag("hide-scrollbars", true),
		chromedp.ModifyCmdFunc(endWithUs),
	)
	if opts.Still {
		flags = append(flags,
			chromedp.Flag("blink-settings", "imageAnimationPolicy=2"), // no animation
			chromedp.Flag("disable-site-isolation-trials", true),
			chromedp.Flag("disable-partial-raster", true), // or edges depend on what was painted before
		)
	}
	ctx, stopProcess := chromedp.NewExecAllocator(context.WithoutCancel(caller), flags...)
	// The first action binds the process to its context, so a deadline on that
	// context would end a healthy browser too.
	ctx, abort := context.WithCancelCause(ctx)
	ctx, _ = chromedp.NewContext(ctx, chromedp.WithLogf(func(string, ...any) {}))
	b := &Browser{ctx: ctx, kill: func() { abort(nil); stopProcess() }, timeout: cmp.Or(opts.Timeout, 30*time.Second)}
	timer := time.AfterFunc(b.timeout, func() { abort(b.tooSlow()) })
	defer timer.Stop()
	defer context.AfterFunc(caller, func() { abort(context.Cause(caller)) })()
	if err := chromedp.Do(ctx); err != nil {
		err = cmp.Or(context.Cause(ctx), err)
		b.kill()
		return nil, fmt.Errorf("chrome: starting %s: %s", opts.Path, lastLine(err.Error()))
	}
	context.AfterFunc(caller, b.Close)
	return b, nil
}

// lastLine drops the log that a browser writes before it says why it stopped.
func lastLine(s string) string {
	s = strings.TrimRight(s, ": \r\n")
	return s[strings.LastIndexByte(s, '\n')+1:]
}

// Context returns the chromedp context of the browser's first tab, for driving
// it directly. chromedp.NewContext of it opens another tab, which is needed
// beside [Browser.DrawSVG], since that takes over the first.
func (b *Browser) Context() context.Context { return b.ctx }

// Close ends the browser's processes, waits for them and removes its profile.
// It may be called again.
func (b *Browser) Close() {
	b.closing.Do(func() {
		// Asked politely, Chromium also removes its own temporary files.
		force := time.AfterFunc(2*time.Second, b.kill)
		defer force.Stop()
		_ = chromedp.Cancel(b.ctx) // kill follows either way
		b.kill()
	})
}

func (b *Browser) tooSlow() error { return fmt.Errorf("no answer from Chromium within %v", b.timeout) }

// inTime runs f in the first tab, within the timeout.
func (b *Browser) inTime(f func(ctx context.Context) error) error {
	ctx, cancel := context.WithTimeoutCause(b.ctx, b.timeout, b.tooSlow())
	defer cancel()
	if err := f(ctx); err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	return nil
}

// inTab runs f in a tab of its own, within the timeout.
func (b *Browser) inTab(f func(ctx context.Context) error) error {
	return b.inTime(func(ctx context.Context) error {
		ctx, closeTab := chromedp.NewContext(ctx)
		defer closeTab()
		return f(ctx)
	})
}
