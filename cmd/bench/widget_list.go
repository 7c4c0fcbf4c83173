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

// widgetPages has the list that is measured, and the peers' players.
//
//go:embed widget
var widgetPages embed.FS

// A design is a way to play avatars. Its query is for widget/list.js.
type design struct{ name, query string }

var (
	inlineDesign = design{"inline SVG", "player=inline"}
	spriteDesign = design{"buddy's sprites", "player=sprites"}
	engineDesign = design{"buddy's engine", "player=engine"}
)

// A listView is a window that shows so many of a list's rows.
type listView struct {
	rows, columns, lines int64
	size                 int64   // of an avatar, in CSS pixels
	ratio                float64 // device pixels to one of those
	query                string  // more for widget/list.js
}

// lists are a browser and the servers for its pages.
type lists struct {
	browser      *chrome.Browser
	pages, buddy string // URLs
}

// withLists runs a suite. Its pages can also load the scratch folder and the peers' packages.
func (b *bench) withLists(run func(*lists) error) error {
	buddy, err := b.serve("--pictures-only")
	if err != nil {
		return err
	}
	defer buddy.stop()
	files := http.NewServeMux()
	files.Handle("/", http.FileServer(http.Dir(b.dir)))
	files.Handle("/widget/", http.FileServerFS(widgetPages))
	files.Handle("/node_modules/", http.FileServer(http.Dir(b.peers)))
	pages := httptest.NewServer(files)
	defer pages.Close()
	browser, err := chrome.Start(context.Background(), chrome.Options{})
	if err != nil {
		return err
	}
	defer browser.Close()
	return run(&lists{browser, pages.URL, buddy.url})
}

// open returns a new tab with an empty cache, once its list is in the page.
func (l *lists) open(v listView, d design) (tab context.Context, closeTab func(), err error) {
	rowWidth, rowHeight := v.size+136, v.size+8 // as in widget/index.html
	page := fmt.Sprintf("%s/widget/?server=%s&rows=%d&size=%d&%s&%s", l.pages, url.QueryEscape(l.buddy), v.rows, v.size, d.query, v.query)
	tab, closeTab = chromedp.NewContext(l.browser.Context(), chromedp.WithNewBrowserContext())
	err = chromedp.Do(tab, chromedp.EmulateViewport(v.columns*rowWidth, v.lines*rowHeight, chromedp.EmulateScale(v.ratio)), chromedp.Navigate(page))
	if err == nil {
		err = awaitTrue(tab, `"playing" in window`)
	}
	return tab, closeTab, err
}

// measure watches a list for a time, and then its frame rate.
func (l *lists) measure(v listView, d design, window time.Duration) (c pageCost, fps float64, err error) {
	tab, closeTab, err := l.open(v, d)
	defer closeTab()
	if err == nil {
		_, err = awaitNumber(tab, "settle()")
	}
	if err != nil {
		return c, 0, fmt.Errorf("%s: %w", d.name, err)
	}
	time.Sleep(1500 * time.Millisecond) // entrances end, scripts are optimised and strips rasterised
	if c, err = measurePage(tab, window); err != nil {
		return c, 0, err
	}
	fps, err = frameRate(tab, time.Second)
	return c, fps, err
}

// compare prints a table of designs, of which the first is the baseline.
func (l *lists) compare(v listView, window time.Duration, designs ...design) error {
	table(fmt.Sprint(v.columns*v.lines, " in view"), "main thread ms/s", "all processes ms/s", "frames/s", "main thread, times less", "all processes, times less")
	var baseline pageCost
	for i, d := range designs {
		c, fps, err := l.measure(v, d, window)
		if err != nil {
			return err
		}
		if i == 0 {
			baseline = c
		}
		row("%s | %.1f | %.0f | %.0f | %.1f | %.2f", d.name, ms(c.mainThread), ms(c.browser), fps,
			ratio(baseline.mainThread, c.mainThread), ratio(baseline.browser, c.browser))
	}
	return nil
}
