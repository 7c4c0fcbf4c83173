//go:build unix

package main

import (
	"cmp"
	"context"
	"embed"
	"errors"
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
}

// widgetPages has the list that is measured, and the baseline as widget/inline.js.
//
//go:embed widget
var widgetPages embed.FS

const listRows = 200

func benchWidget(b *bench) error {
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

	table("Visible", "Drawn by", "main thread ms/s", "all processes ms/s", "frames/s", "main thread, times less", "all processes, times less")
	for _, view := range []listView{{columns: 1, lines: 27}, {columns: 8, lines: 25}} {
		var baseline pageCost
		for i, design := range []struct{ name, renderer string }{
			{"inline SVG", "inline"}, {"buddy", ""}, {`buddy, renderer="svg"`, "svg"},
		} {
			query := url.Values{"server": {buddy.url}, "rows": {fmt.Sprint(listRows)}, "renderer": {design.renderer}}
			c, fps, err := view.measure(browser, pages.URL+"/widget/?"+query.Encode())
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
}

// A listView is a window that shows so many of the list's rows.
type listView struct{ columns, lines int64 }

func (v listView) measure(browser *chrome.Browser, page string) (c pageCost, fps float64, err error) {
	const (
		rowWidth, rowHeight = 160, 32
		settle              = 1500 * time.Millisecond // entrances end, and strips are rasterised
		window              = 4 * time.Second
	)
	tab, closeTab := chromedp.NewContext(browser.Context())
	defer closeTab()
	if err := chromedp.Do(tab, chromedp.EmulateViewport(v.columns*rowWidth, v.lines*rowHeight, chromedp.EmulateScale(2)), chromedp.Navigate(page)); err != nil {
		return c, 0, err
	}
	showing := fmt.Sprintf(`[...document.querySelectorAll("buddy-avatar")].filter((a) => a.showing).length >= %d`, v.columns*v.lines)
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(100 * time.Millisecond) {
		if ready, err := chromedp.Run(tab, chromedp.Evaluate[bool](showing)); ready {
			break
		} else if err != nil || time.Now().After(deadline) {
			return c, 0, cmp.Or(err, errors.New("the avatars did not show"))
		}
	}
	time.Sleep(settle)
	if c, err = measurePage(tab, window); err != nil {
		return c, 0, err
	}
	fps, err = frameRate(tab, window/2)
	return c, fps, err
}
