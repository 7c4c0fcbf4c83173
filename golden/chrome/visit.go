package chrome

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/animation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// On the page's clock, which stands still while anything loads.
const (
	settleTime = time.Second           // for entrances and late content
	scrollTime = 4 * clockStep         // at each stop, for throttled scroll handlers
	clockStep  = 48 * time.Millisecond // three animation frames for each that is painted
)

const (
	selectorTime = 5 * time.Second
	maxAttempts  = 12 // at two equal screenshots in a row
)

// A visit is one page in a tab, on its way to being captured.
type visit struct {
	Shot
	ctx     context.Context
	watcher *watcher
	// patience is the time left for what may never end: a poll, a video or an avatar's session.
	patience time.Duration
	// awaited is what the page was last seen to wait for.
	awaited string
}

func (v *visit) capture(url string) ([]byte, error) {
	if err := v.open(url); err != nil {
		return nil, err
	}
	if err := v.run(max(v.Wait, settleTime), v.Wait); err != nil {
		return nil, err
	}
	scrolled, err := v.reveal()
	if err != nil {
		return nil, err
	}
	area, err := call[struct {
		Clip    page.Viewport `json:"clip"`
		Beyond  bool          `json:"beyond"`
		Warning string        `json:"warning"`
	}](v.ctx, topFrame, agent+".locate", v.Selector, v.Full, scrolled)
	if err != nil {
		return nil, err
	}
	if err := v.checkSize(area.Clip.Width, area.Clip.Height); err != nil {
		return nil, err
	}
	params := page.CaptureScreenshotParams{}
	if v.Selector != "" || v.Full {
		params.Clip, params.CaptureBeyondViewport = &area.Clip, &area.Beyond
	}
	png, err := v.steadyScreenshot(params)
	if err == nil && area.Beyond {
		png, err = v.addDistantFrames(png, area.Clip)
	}
	warnings := append(v.watcher.snapshot().failures, area.Warning)
	if v.awaited != "" {
		warnings = append(warnings, "gave up waiting for "+v.awaited)
	}
	slices.Sort(warnings)
	for _, warning := range slices.Compact(warnings) {
		if warning != "" && err == nil {
			v.Warn(warning)
		}
	}
	return png, err
}

func (v *visit) open(url string) (err error) {
	if err := v.emulate(v.ctx); err != nil {
		return err
	}
	if v.watcher, err = watch(v.ctx); err != nil {
		return err
	}
	margin := 0
	if v.Selector != "" || v.Full {
		margin = maxSide
	}
	_, errScript := chromedp.Call(v.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: agentScript(margin)})
	// Animations then move only when we end them, not while the page loads.
	_, errEnable := chromedp.Call(v.ctx, animation.Enable, struct{}{})
	_, errRate := chromedp.Call(v.ctx, animation.SetPlaybackRate, animation.SetPlaybackRateParams{PlaybackRate: 0})
	if err := errors.Join(errScript, errEnable, errRate, stillSVGImages(v.ctx)); err != nil {
		return err
	}
	response, err := chromedp.Run(v.ctx, chromedp.NavigateResponse(url))
	if err == nil && response != nil && response.Status >= 400 {
		return fmt.Errorf("HTTP status %d", response.Status)
	}
	return err
}

// reveal scrolls to what is to be captured, for the pages that load on scrolling.
func (v *visit) reveal() (scrolled bool, err error) {
	if v.Full {
		stops, err := call[[]float64](v.ctx, topFrame, agent+".scrollStops")
		if err != nil || len(stops) == 0 {
			return false, err
		}
		for _, top := range stops {
			if _, err := call[any](v.ctx, topFrame, agent+".scroll", top); err != nil {
				return false, err
			}
			if err := v.run(scrollTime, 0); err != nil {
				return false, err
			}
		}
		return true, v.run(settleTime, 0)
	}
	if v.Selector == "" {
		return false, nil
	}
	var waited time.Duration
	for ; waited < selectorTime; waited += scrollTime {
		if shown, err := call[bool](v.ctx, topFrame, agent+".isShown", v.Selector); err != nil {
			return false, err
		} else if shown {
			break
		}
		if err := v.run(scrollTime, scrollTime); err != nil {
			return false, err
		}
	}
	if scrolled, err = call[bool](v.ctx, topFrame, agent+".bringIntoView", v.Selector); err != nil || !scrolled && waited == 0 {
		return false, err
	}
	return scrolled, v.run(settleTime, 0)
}

// run moves the page's clock on by a length, and takes at least so long over it.
func (v *visit) run(length, atLeast time.Duration) error {
	start := time.Now()
	for elapsed := time.Duration(0); ; {
		rest, err := v.settle()
		if err != nil || elapsed >= length {
			return err
		}
		step := min(max(rest, clockStep), length-elapsed)
		elapsed += step
		select {
		case <-v.ctx.Done():
		case <-time.After(min(elapsed, atLeast) - time.Since(start)):
		}
		if _, err := inFrames[any](v, ".advance", float64(step)/float64(time.Millisecond)); err != nil {
			return err
		}
	}
}

// settle returns once a frame has been painted in which nothing was loading. It
// gives the time until the page's next timer.
func (v *visit) settle() (rest time.Duration, err error) {
	for {
		start, before := time.Now(), v.watcher.snapshot()
		if _, err := call[any](v.ctx, topFrame, agent+".render"); err != nil && !hasGone(err) {
			return 0, err
		}
		states, err := inFrames[struct {
			Waits []string `json:"waits"`
			Rest  float64  `json:"rest"`
		}](v, ".settle")
		if err != nil {
			return 0, err
		}
		rest, v.awaited = time.Hour, ""
		for _, s := range states {
			if rest = min(rest, time.Duration(s.Rest*float64(time.Millisecond))); len(s.Waits) > 0 {
				v.awaited = fmt.Sprintf("%.200q", s.Waits[0])
			}
		}
		after, needed := v.watcher.snapshot(), false
		for _, r := range after.loading {
			if !needed {
				v.awaited, needed = fmt.Sprintf("%.200q", r.url), !r.byScript
			}
		}
		if !needed && (v.awaited == "" && after.events == before.events || v.patience <= 0) {
			return rest, nil
		}
		if !needed {
			v.patience -= time.Since(start)
		}
	}
}

// inFrames calls a method of every frame's agent.
func inFrames[T any](v *visit, method string, args ...any) (values []T, err error) {
	for _, frame := range v.watcher.snapshot().frames {
		value, err := call[T](v.ctx, frame, agent+"?"+method, args...)
		switch {
		case hasGone(err):
			v.watcher.forget(frame)
		case err != nil:
			return nil, err
		default:
			values = append(values, value)
		}
	}
	return values, nil
}

// hasGone reports whether a call failed because its frame has left the page it had.
func hasGone(err error) bool {
	_, fromBrowser := errors.AsType[*cdproto.Error](err)
	return fromBrowser
}

// steadyScreenshot guards against what we cannot stop, such as a worker's drawing.
func (v *visit) steadyScreenshot(params page.CaptureScreenshotParams) ([]byte, error) {
	var last []byte
	for range maxAttempts {
		if _, err := v.settle(); err != nil {
			return nil, err
		}
		result, err := chromedp.Call(v.ctx, page.CaptureScreenshot, params)
		if err != nil || bytes.Equal(result.Data, last) {
			return result.Data, err
		}
		last = result.Data
	}
	return nil, errors.New("the page keeps changing, though its clock and animations are stopped")
}
