//go:build unix

package main

import (
	"context"
	"embed"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/buddy-avatar/buddy/golden/chrome"
)

func init() {
	suites["widget"] = suite{"200 avatars of 24 px at 2x, beside inline SVG in requestAnimationFrame", benchWidget}
	suites["odd-widget"] = suite{"Six avatars at odd sizes and pixel ratios, beside inline SVG", benchOddWidget}
}

// widgetPages has the list that is measured, and the baseline as widget/inline.js.
//
//go:embed widget
var widgetPages embed.FS

const listRows = 200

func benchWidget(b *bench) error {
	return b.withLists(func(measure listMeter) error {
		table("Visible", "Drawn by", "main thread ms/s", "all processes ms/s", "frames/s", "main thread, times less", "all processes, times less")
		for _, view := range []listView{{columns: 1, lines: 27, size: 24, ratio: 2}, {columns: 8, lines: 25, size: 24, ratio: 2}} {
			var baseline pageCost
			for i, design := range []struct{ name, renderer string }{
				{"inline SVG", "inline"}, {"buddy", ""}, {`buddy, renderer="svg"`, "svg"},
			} {
				c, fps, err := measure(view, design.renderer, 4*time.Second)
				if err != nil {
					return fmt.Errorf("%s: %w", design.name, err)
				}
				if i == 0 {
					baseline = c
				}
				row("%d | %s | %.1f | %.0f | %.1f | %.1f | %.1f", view.columns*view.lines, design.name, ms(c.mainThread), ms(c.browser), fps,
					ratio(baseline.mainThread, c.mainThread), ratio(baseline.browser, c.browser))
			}
		}
		return nil
	})
}

func benchOddWidget(b *bench) error {
	return b.withLists(func(measure listMeter) error {
		table("px", "Ratio", "main thread ms/s", "all processes ms/s", "frames/s", "inline SVG's main thread", "inline SVG's processes")
		for _, view := range []listView{{size: 17, ratio: 1.25}, {size: 17, ratio: 2.625}, {size: 100, ratio: 1.5}, {size: 333, ratio: 1.1}} {
			view.columns, view.lines = 3, 2
			ours, fps, err := measure(view, "", 2*time.Second)
			if err != nil {
				return err
			}
			inline, _, err := measure(view, "inline", 2*time.Second)
			if err != nil {
				return err
			}
			row("%d | %v | %.1f | %.0f | %.1f | %.1f | %.0f", view.size, view.ratio, ms(ours.mainThread), ms(ours.browser), fps, ms(inline.mainThread), ms(inline.browser))
		}
		return nil
	})
}

// A listView is a window that shows so many of the list's rows.
type listView struct {
	columns, lines int64
	size           int64   // of an avatar, in CSS pixels
	ratio          float64 // device pixels to one of those
}

// A listMeter watches a list for a time, and then its frame rate for half as long.
type listMeter func(v listView, renderer string, window time.Duration) (c pageCost, fps float64, err error)

// withLists runs a suite with a server and a browser.
func (b *bench) withLists(run func(listMeter) error) error {
	buddy, err := b.serve("--pictures-only")
	if err != nil {
		return err
	}
	defer buddy.stop()
	pages := httptest.NewServer(http.FileServerFS(widgetPages))
	defer pages.Close()
	browser, err := chrome.Start(context.Background(), chrome.Options{})
	if err != nil {
		return err
	}
	defer browser.Close()
	return run(func(v listView, renderer string, window time.Duration) (pageCost, float64, error) {
		query := url.Values{"server": {buddy.url}, "rows": {fmt.Sprint(listRows)}, "size": {fmt.Sprint(v.size)}, "renderer": {renderer}}
		return v.measure(browser, pages.URL+"/widget/?"+query.Encode(), window)
	})
}

func (v listView) measure(browser *chrome.Browser, page string, window time.Duration) (c pageCost, fps float64, err error) {
	const settle = 1500 * time.Millisecond      // entrances end, and strips are rasterised
	rowWidth, rowHeight := v.size+136, v.size+8 // as in widget/index.html
	tab, closeTab := chromedp.NewContext(browser.Context())
	defer closeTab()
	if err := chromedp.Do(tab, chromedp.EmulateViewport(v.columns*rowWidth, v.lines*rowHeight, chromedp.EmulateScale(v.ratio)), chromedp.Navigate(page)); err != nil {
		return c, 0, err
	}
	showing := fmt.Sprintf(`[...document.querySelectorAll("buddy-avatar")].filter((a) => a.showing).length >= %d`, v.columns*v.lines)
	if err := awaitTrue(tab, showing); err != nil {
		return c, 0, err
	}
	time.Sleep(settle)
	if c, err = measurePage(tab, window); err != nil {
		return c, 0, err
	}
	fps, err = frameRate(tab, window/2)
	return c, fps, err
}
