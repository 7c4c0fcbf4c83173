package chrome

import (
	"bytes"
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

// stillStyle ends an SVG image's CSS animations. Such an image is a document of
// its own, beyond the reach of scripts and of the browser's settings.
const stillStyle = `<style>*{animation-duration:0s!important;animation-delay:0s!important;animation-iteration-count:1!important}</style>`

// stillSVGImages adds that style to the SVG images that a tab downloads.
func stillSVGImages(ctx context.Context) error {
	err := chromedp.Listen(ctx, func(event any) {
		if e, ok := event.(*fetch.EventRequestPaused); ok {
			go func() {
				if !replaceSVG(ctx, e) {
					_, _ = chromedp.Call(ctx, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: e.RequestID}) // it may have been cancelled
				}
			}()
		}
	})
	if err != nil {
		return err
	}
	images := &fetch.RequestPattern{ResourceType: network.ResourceTypeImage, RequestStage: fetch.RequestStageResponse}
	_, err = chromedp.Call(ctx, fetch.Enable, fetch.EnableParams{Patterns: []*fetch.RequestPattern{images}})
	return err
}

// replaceSVG answers a paused request if it is for an SVG with animations.
func replaceSVG(ctx context.Context, e *fetch.EventRequestPaused) bool {
	isSVG := func(h *fetch.HeaderEntry) bool {
		return strings.EqualFold(h.Name, "Content-Type") && strings.HasPrefix(h.Value, "image/svg+xml")
	}
	if e.ResponseStatusCode != http.StatusOK || !slices.ContainsFunc(e.ResponseHeaders, isSVG) {
		return false
	}
	response, err := chromedp.Call(ctx, fetch.GetResponseBody, fetch.GetResponseBodyParams{RequestID: e.RequestID})
	svg := response.Body
	end := bytes.LastIndex(svg, []byte("</svg"))
	if err != nil || end < 0 || !bytes.Contains(svg, []byte("keyframes")) {
		return false
	}
	_, err = chromedp.Call(ctx, fetch.FulfillRequest, fetch.FulfillRequestParams{
		RequestID: e.RequestID, ResponseCode: http.StatusOK, ResponseHeaders: e.ResponseHeaders,
		Body: slices.Insert(svg, end, []byte(stillStyle)...),
	})
	return err == nil
}
