package live

import (
	"encoding/json"
	"net/http"
	"sync"
	"time"
)

// In milliseconds.
const (
	maxProbeWindow = 60_000
	staleSample    = 10_000
)

// A probe lets a page report what it drew, for a short while after it is armed.
type probe struct {
	mu         sync.Mutex
	endsAt     int64 // 0 while the window is closed
	sample     map[string]any
	receivedAt int64
	rejection  *string
	armed      chan struct{} // closed and replaced each time a window opens
}

type probeReport struct {
	OK            bool           `json:"ok"`
	WindowOpen    bool           `json:"windowOpen"`
	WindowEndsAt  *int64         `json:"windowEndsAt"`
	Probe         map[string]any `json:"probe"`
	Age           *int64         `json:"ageMs"`
	Stale         *bool          `json:"stale"`
	LastRejection *string        `json:"lastRejection"`
}

// lock also closes a window that has run out, and returns the time.
func (p *probe) lock() (now int64) {
	p.mu.Lock()
	if now = time.Now().UnixMilli(); now >= p.endsAt {
		p.endsAt, p.sample = 0, nil
	}
	return now
}

// watch reports whether the window is open, and gives a channel that is closed
// when the next one opens.
func (p *probe) watch() (open bool, armed <-chan struct{}) {
	p.lock()
	defer p.mu.Unlock()
	return p.endsAt != 0, p.armed
}

func (p *probe) report(now int64) probeReport {
	r := probeReport{OK: true, Probe: p.sample, LastRejection: p.rejection}
	if p.endsAt != 0 {
		r.WindowOpen, r.WindowEndsAt = true, new(p.endsAt)
	}
	if p.sample != nil {
		r.Age, r.Stale = new(now-p.receivedAt), new(now-p.receivedAt > staleSample)
	}
	return r
}

func (p *probe) get(*http.Request) (any, error) {
	now := p.lock()
	defer p.mu.Unlock()
	return p.report(now), nil
}

func (p *probe) control(r *http.Request) (any, error) {
	order := struct {
		Action string
		MS     *float64
	}{MS: new(float64(maxProbeWindow))}
	if err := ReadObject(r, maxControlBytes, &order); err != nil {
		return nil, err
	}
	now := p.lock()
	defer p.mu.Unlock()
	switch {
	case order.Action == "disarm":
		p.endsAt, p.sample, p.rejection = 0, nil, nil
	case order.Action != "arm":
		return nil, Refuse(http.StatusBadRequest, `bad body: "action" must be "arm" or "disarm"`)
	case order.MS == nil || *order.MS <= 0:
		return nil, Refuse(http.StatusBadRequest, `bad body: "ms" must be a positive number`)
	default:
		p.endsAt = now + int64(min(max(*order.MS, 1), maxProbeWindow))
		close(p.armed)
		p.armed = make(chan struct{})
	}
	return p.report(now), nil
}

func (p *probe) post(r *http.Request) (any, error) {
	var sent map[string]any
	if err := ReadObject(r, maxSampleBytes, &sent); err != nil {
		return nil, err
	}
	now := p.lock()
	defer p.mu.Unlock()
	if p.endsAt == 0 {
		p.rejection = new("sampling-window-closed")
		return nil, Refuse(http.StatusConflict, "%s", *p.rejection)
	}
	p.sample, p.receivedAt, p.rejection = trimSample(sent, now), now, nil
	return map[string]any{"ok": true, "accepted": true, "windowEndsAt": p.endsAt}, nil
}

// trimSample keeps the fields that cannot hold a title, a path or other free text.
func trimSample(sent map[string]any, now int64) map[string]any {
	sample := scalars(sent, "build", "pageId", "at", "dark", "reduced", "visible", "stateRows", "rowCount", "mounted")
	sample["receivedAt"], sample["sampledAt"] = now, now
	if at, ok := sent["at"].(json.Number); ok {
		sample["sampledAt"] = at
	}
	rows := []map[string]any{}
	sentRows, _ := sent["rows"].([]any)
	for _, item := range sentRows {
		sentRow, ok := item.(map[string]any)
		if !ok || len(rows) == maxSampleRows {
			continue
		}
		row := scalars(sentRow, "sessionId", "selected", "rawPhase", "phase", "reason", "tone", "motion",
			"completionKey", "consumed", "completedAt", "display", "visibility", "opacity", "animating")
		if rect, ok := sentRow["rect"].(map[string]any); ok {
			row["rect"] = scalars(rect, "width", "height", "top", "left")
		}
		rows = append(rows, row)
	}
	sample["rows"] = rows
	return sample
}

func scalars(object map[string]any, names ...string) map[string]any {
	kept := map[string]any{}
	for _, name := range names {
		switch value, present := object[name]; value.(type) {
		case string, bool, json.Number, nil:
			if present {
				kept[name] = value
			}
		}
	}
	return kept
}
