package chrome

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// A watcher follows a tab's frames and downloads, and dismisses its dialogs.
type watcher struct {
	mu       sync.Mutex
	frames   map[runtime.ExecutionContextID]bool
	loading  map[network.RequestID]request
	failures []string
	events   int // that may have changed the page
}

type request struct {
	url string
	// byScript is set if it may be a poll, which the server never answers.
	byScript bool
}

func watch(ctx context.Context) (*watcher, error) {
	w := &watcher{frames: map[runtime.ExecutionContextID]bool{}, loading: map[network.RequestID]request{}}
	return w, chromedp.Listen(ctx, func(event any) {
		if dialog, ok := event.(*page.EventJavascriptDialogOpening); ok {
			answer := page.HandleJavaScriptDialogParams{Accept: dialog.Type == page.DialogTypeBeforeunload}
			go chromedp.Call(ctx, page.HandleJavaScriptDialog, answer) //nolint:errcheck // one left open times the shot out
		}
		w.note(event)
	})
}

func (w *watcher) note(event any) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch e := event.(type) {
	case *runtime.EventExecutionContextCreated:
		var kind struct{ IsDefault bool }
		if json.Unmarshal(e.Context.AuxData, &kind) == nil && kind.IsDefault {
			w.frames[e.Context.ID] = true
			w.events++
		}
	case *network.EventRequestWillBeSent:
		byScript := e.Type == network.ResourceTypeFetch || e.Type == network.ResourceTypeXHR
		drawn := []network.ResourceType{
			network.ResourceTypeDocument, network.ResourceTypeStylesheet, network.ResourceTypeScript, network.ResourceTypeImage, network.ResourceTypeFont,
		}
		// A worker's script has no loader, and its end is reported to the worker.
		if e.LoaderID != "" && (byScript || slices.Contains(drawn, e.Type)) {
			w.loading[e.RequestID] = request{e.Request.URL, byScript}
			w.events++
		}
	case *network.EventResponseReceived:
		if e.Response.Status >= 400 {
			w.end(e.RequestID, fmt.Sprint("HTTP status ", e.Response.Status))
		} else if e.Response.MimeType == "text/event-stream" {
			w.end(e.RequestID, "")
		}
	case *network.EventLoadingFinished:
		w.end(e.RequestID, "")
	case *network.EventLoadingFailed:
		if e.Canceled {
			e.ErrorText = ""
		}
		w.end(e.RequestID, e.ErrorText)
	}
}

func (w *watcher) end(id network.RequestID, failure string) {
	r, ok := w.loading[id]
	if !ok {
		return
	}
	delete(w.loading, id)
	w.events++
	if failure != "" {
		w.failures = append(w.failures, fmt.Sprintf("%.200q did not load: %s", r.url, failure))
	}
}

// forget drops a frame that has gone.
func (w *watcher) forget(frame runtime.ExecutionContextID) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.frames, frame)
}

// A snapshot is what a watcher knows at one time.
type snapshot struct {
	frames   []runtime.ExecutionContextID
	loading  []request
	failures []string
	events   int
}

func (w *watcher) snapshot() snapshot {
	w.mu.Lock()
	defer w.mu.Unlock()
	return snapshot{slices.Sorted(maps.Keys(w.frames)), slices.Collect(maps.Values(w.loading)), slices.Clone(w.failures), w.events}
}
