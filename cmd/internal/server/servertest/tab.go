package servertest

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/buddy-avatar/buddy/golden/chrome"
)

// patience is how long anything may take on a loaded machine. Only a failing
// test waits it out.
const patience = 60 * time.Second

// A Tab is a page in a browser. Its methods end the test if they fail.
type Tab struct {
	t testing.TB
	// Context drives the tab with chromedp.
	Context context.Context
}

// NewTab returns a blank tab of 800x600, with no cookies or cache, that closes
// when the test ends.
func NewTab(t testing.TB, b *chrome.Browser) *Tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(b.Context(), chromedp.WithNewBrowserContext())
	t.Cleanup(closeTab)
	tab := &Tab{t, ctx}
	tab.Resize(800, 600, 1)
	return tab
}

// Do runs chromedp actions.
func (tab *Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	if err := chromedp.Do(tab.Context, steps...); err != nil {
		tab.t.Fatal(err)
	}
}

// Open loads a URL.
func (tab *Tab) Open(url string) {
	tab.t.Helper()
	tab.Do(chromedp.Navigate(url))
}

// Resize sets the window's size in CSS pixels, and the device pixel ratio.
func (tab *Tab) Resize(width, height int64, ratio float64) {
	tab.t.Helper()
	tab.Do(chromedp.EmulateViewport(width, height, chromedp.EmulateScale(ratio)))
}

// Prefer sets a media feature, such as prefers-reduced-motion, and clears the others.
func (tab *Tab) Prefer(feature, value string) {
	tab.t.Helper()
	params := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: feature, Value: value}}}
	if _, err := chromedp.Call(tab.Context, emulation.SetEmulatedMedia, params); err != nil {
		tab.t.Fatal(err)
	}
}

// Eval returns the value of a JavaScript expression, which may use await.
func Eval[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.Context, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T]("(async () => ("+expression+"))()", chromedp.EvalAwaitPromise))
	if err != nil {
		tab.t.Fatalf("%s: %v", expression, err)
	}
	return value
}

// Run runs JavaScript statements, which may use await.
func (tab *Tab) Run(statements string) {
	tab.t.Helper()
	Eval[bool](tab, "await (async () => {"+statements+"\n})(), true")
}

// Wait returns once a JavaScript expression is truthy.
func (tab *Tab) Wait(condition string) {
	tab.t.Helper()
	Until(tab.t, condition, func() bool { return Eval[bool](tab, "Boolean("+condition+")") })
}

// Check fails the test, and lets it go on, unless a JavaScript expression is truthy.
func (tab *Tab) Check(condition string) {
	tab.t.Helper()
	if !Eval[bool](tab, "Boolean("+condition+")") {
		tab.t.Errorf("not so: %s", condition)
	}
}

// Screenshot returns the window in device pixels.
func (tab *Tab) Screenshot() image.Image {
	tab.t.Helper()
	data, err := chromedp.Run(tab.Context, chromedp.CaptureScreenshot())
	if err != nil {
		tab.t.Fatal(err)
	}
	m, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		tab.t.Fatal(err)
	}
	return m
}

// Until returns once done reports true, and ends the test if it never does.
func Until(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for: %s", what)
		}
	}
}
