package chrome

import (
	"bytes"
	"cmp"
	"image"
	"image/draw"
	"image/png"
	"math"

	"github.com/chromedp/cdproto/page"
)

// addDistantFrames completes a screenshot of an area. Chromium does not paint a frame
// from another origin while it is outside the window, so each is scrolled to and
// captured on its own.
func (v *visit) addDistantFrames(screenshot []byte, area page.Viewport) ([]byte, error) {
	frames, err := call[[]page.Viewport](v.ctx, topFrame, agent+".distantFrames", area)
	if err != nil || len(frames) == 0 {
		return screenshot, err
	}
	m, err := png.Decode(bytes.NewReader(screenshot))
	if err != nil {
		return nil, err
	}
	whole := image.NewNRGBA(m.Bounds())
	draw.Draw(whole, whole.Rect, m, image.Point{}, draw.Src)
	pixels := func(css float64) int { return int(math.Round(css * cmp.Or(v.Scale, 1))) }
	for _, frame := range frames {
		if _, err := call[any](v.ctx, topFrame, agent+".scrollToFrame", frame); err != nil {
			return nil, err
		}
		data, err := v.steadyScreenshot(page.CaptureScreenshotParams{Clip: &frame, CaptureBeyondViewport: new(true)})
		if err != nil {
			return nil, err
		}
		if m, err = png.Decode(bytes.NewReader(data)); err != nil {
			return nil, err
		}
		draw.Draw(whole, m.Bounds().Add(image.Pt(pixels(frame.X-area.X), pixels(frame.Y-area.Y))), m, image.Point{}, draw.Src)
	}
	var b bytes.Buffer
	err = png.Encode(&b, whole)
	return b.Bytes(), err
}
