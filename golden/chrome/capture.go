package chrome

import (
	"cmp"
	"context"
	"fmt"
	"image/color"
	"log"
	"math"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// Limits on a screenshot, in device pixels.
const (
	maxSide   = 16384
	maxPixels = 8192 * 8192
)

// A Shot says how to capture a page. The zero value is the window of a laptop.
type Shot struct {
	// Width and Height are the window's, in CSS pixels. The default is 1280x720.
	Width, Height int
	// Scale is the device pixel ratio. The default is 1.
	Scale float64
	// Dark sets prefers-color-scheme, which otherwise is light.
	Dark bool
	// Background shows where the page paints nothing, and may be transparent.
	// The default is the browser's own.
	Background color.Color
	// Selector, if set, crops to the first element that it matches. One that
	// scripts have yet to add is given five seconds to show.
	Selector string
	// Full captures the whole page rather than the window.
	Full bool
	// Wait is how long the page runs after it has loaded. Its clock moves on by a
	// second at least.
	Wait time.Duration
	// Warn is told of what the picture may lack, such as an image that failed to
	// load. The default logs it.
	Warn func(message string)
}

// Capture loads a URL and returns a PNG of it that is the same every time. It waits
// for downloads, loads what is lazy, dismisses dialogs, ends or removes animations,
// and runs the page's timers on a clock of its own. Animated image files stop only
// in a browser started with [Options.Still]. An HTTP error status is an error, and
// so is a page that will not stop changing.
func (b *Browser) Capture(url string, shot Shot) (png []byte, err error) {
	if shot.Warn == nil {
		shot.Warn = func(message string) { log.Printf("chrome: capturing %s: %s", url, message) }
	}
	v := &visit{Shot: shot, patience: min(b.timeout/3, 10*time.Second)}
	err = b.inTab(func(ctx context.Context) (err error) {
		v.ctx = ctx
		png, err = v.capture(url)
		return err
	})
	if err != nil && v.watcher != nil {
		if loading := v.watcher.snapshot().loading; len(loading) > 0 {
			err = fmt.Errorf("%w (%.200q was still loading)", err, loading[0].url)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("chrome: capturing %s: %w", url, err)
	}
	return png, nil
}

func (s Shot) checkSize(width, height float64) error {
	scale := cmp.Or(s.Scale, 1)
	w, h := math.Round(width*scale), math.Round(height*scale)
	if w >= 1 && h >= 1 && w <= maxSide && h <= maxSide && w*h <= maxPixels {
		return nil
	}
	return fmt.Errorf("%.0fx%.0f pixels is outside the limits of 1 to %d a side and %d in all", w, h, maxSide, maxPixels)
}

// emulate gives a tab the shot's window, colour scheme and background.
func (s Shot) emulate(ctx context.Context) error {
	width, height := cmp.Or(s.Width, 1280), cmp.Or(s.Height, 720)
	if err := s.checkSize(float64(width), float64(height)); err != nil {
		return err
	}
	if err := chromedp.Do(ctx, chromedp.EmulateViewport(int64(width), int64(height), chromedp.EmulateScale(cmp.Or(s.Scale, 1)))); err != nil {
		return err
	}
	scheme := &emulation.MediaFeature{Name: "prefers-color-scheme", Value: "light"}
	if s.Dark {
		scheme.Value = "dark"
	}
	_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{scheme}})
	if err != nil || s.Background == nil {
		return err
	}
	c := color.NRGBAModel.Convert(s.Background).(color.NRGBA)
	// An alpha of 0 would be left out of the message and read as 1.
	background := &cdp.RGBA{R: int64(c.R), G: int64(c.G), B: int64(c.B), A: max(float64(c.A)/255, 1e-9)}
	_, err = chromedp.Call(ctx, emulation.SetDefaultBackgroundColorOverride, emulation.SetDefaultBackgroundColorOverrideParams{Color: background})
	return err
}
