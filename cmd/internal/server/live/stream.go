package live

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/state"
	"github.com/buddy-avatar/buddy/cmd/internal/state/prefs"
)

// A view is a snapshot and the inks of the projects that it names.
type view struct {
	state.Snapshot
	Inks map[string]projectInk `json:"inks"`
}

func newView(s state.Snapshot, colors *prefs.Colors) view {
	v := view{s, map[string]projectInk{}}
	for i := range s.Sessions {
		if project := s.Sessions[i].Project; v.Inks[project] == (projectInk{}) {
			v.Inks[project] = inkOf(colors, project)
		}
	}
	return v
}

func (l *Routes) getState(*http.Request) (any, error) {
	snapshot, _ := l.store.Changes(0)
	return newView(snapshot, l.palette.reload().colors), nil
}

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
	for l.palette.reload(); ; time.Sleep(frameGap) {
		chosen := l.palette.current()
		recoloured := chosen.colors != shown.colors
		if recoloured {
			version = 0 // any row's ink may be another now
		}
		snapshot, changed := l.store.Changes(version)
		if recoloured || snapshot.Version != version {
			out.event("", newView(snapshot, chosen.colors))
		}
		if recoloured {
			out.event("colors", newColorsBody(chosen.colors))
		}
		if chosen.settings != shown.settings {
			out.event("settings", settingsBody{true, chosen.settings})
		}
		if shown.colors == nil {
			out.write("retry: 1000\n\n")
		}
		if out.flush() != nil {
			return
		}
		shown, version = chosen, snapshot.Version

		select {
		case <-changed:
		case <-chosen.outdated:
		case <-ping.C:
			out.write(":\n\n")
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

// event sends a value under a name, or with none as a plain message.
func (e *eventWriter) event(name string, value any) {
	if name != "" {
		e.write("event: " + name + "\n")
	}
	if e.write("data: "); e.err == nil {
		e.err = json.NewEncoder(e.w).Encode(value) // one line, and its end
	}
	e.write("\n")
}

func (e *eventWriter) flush() error {
	if e.err == nil {
		e.err = e.control.Flush()
	}
	return e.err
}
