package live

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"time"
)

// stream has no queue. Whenever its reader is ready it asks what has changed
// since the last frame, so a slow reader gets fewer frames and holds up nobody.
func (l *Routes) stream(w http.ResponseWriter, r *http.Request) {
	select {
	case l.streams <- struct{}{}:
		defer func() { <-l.streams }()
	default:
		w.Header().Set("Retry-After", "5")
		writeError(w, Refuse(http.StatusServiceUnavailable, "more than %d streams are open", maxStreams))
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // for nginx
	if r.Method == http.MethodHead {
		return
	}
	out := &eventWriter{w: w, control: http.NewResponseController(w)}
	ctx, release := l.untilStopping(r.Context(), out.control)
	defer release()
	ping := time.NewTicker(pingInterval)
	defer ping.Stop()

	var shown choices
	var version uint64
	var announced <-chan struct{}
	sent := map[*topic]uint64{}
	for l.palette.reload(); ; time.Sleep(frameGap) {
		chosen := l.palette.current()
		recoloured := chosen.colors != shown.colors
		if recoloured {
			version = 0 // any row's ink may be another now
		}
		snapshot, rows, changed := l.store.SharedChanges(version)
		if recoloured || snapshot.Version != version {
			out.data(func(w io.Writer) error { return l.writeSnapshot(w, snapshot, rows, chosen.colors) })
		}
		if recoloured {
			out.event("colors", l.palette.colorsBody(chosen.colors))
		}
		if chosen.settings != shown.settings {
			out.event("settings", settingsBody{true, chosen.settings})
		}
		probing, armed := l.probe.watch()
		if probing && armed != announced {
			out.event("probe", map[string]bool{"windowOpen": true})
		}
		fresh, published := l.topics.changedSince(sent)
		for _, t := range fresh {
			out.event(t.name, t.read())
		}
		if shown.colors == nil {
			out.write("retry: 1000\n\n")
		}
		if out.flush() != nil {
			return
		}
		shown, version, announced = chosen, snapshot.Version, armed

		select {
		case <-changed:
		case <-chosen.outdated:
		case <-armed:
		case <-published:
		case <-ping.C:
			out.event("ping", struct{}{}) // a comment would not reach the page's script
		case <-ctx.Done():
			return
		}
	}
}

// untilStopping returns a context that also ends when the server stops. That
// cuts short a write to a stalled reader, which would hold up the shutdown.
func (l *Routes) untilStopping(parent context.Context, control *http.ResponseController) (_ context.Context, release func()) {
	ctx, cancel := context.WithCancel(parent)
	released, gone := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(gone)
		select {
		case <-l.server.Stopping():
			cancel()
		case <-released:
			return
		}
		select {
		case <-time.After(250 * time.Millisecond):
			_ = control.SetWriteDeadline(time.Now())
		case <-released:
		}
	}()
	return ctx, func() {
		cancel()
		close(released)
		<-gone // the controller must not be used once its handler has returned
	}
}

// An eventWriter writes server-sent events. Its first error sticks.
type eventWriter struct {
	w       io.Writer
	control *http.ResponseController
	err     error
}

func (e *eventWriter) write(text string) {
	if e.err == nil {
		_ = e.control.SetWriteDeadline(time.Now().Add(frameTimeout)) // a writer without deadlines needs none extended
		_, e.err = io.WriteString(e.w, text)
	}
}

func (e *eventWriter) event(name string, value any) {
	e.write("event: " + name + "\n")
	e.data(func(w io.Writer) error { return json.NewEncoder(w).Encode(value) })
}

// data ends an event with what writeLine writes: one line, and its end.
func (e *eventWriter) data(writeLine func(io.Writer) error) {
	if e.write("data: "); e.err == nil {
		e.err = writeLine(e.w)
	}
	e.write("\n")
}

func (e *eventWriter) flush() error {
	if e.err == nil {
		e.err = e.control.Flush()
	}
	return e.err
}
