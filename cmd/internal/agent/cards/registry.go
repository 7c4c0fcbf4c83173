package cards

import (
	"cmp"
	"context"
	"crypto/rand"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/live"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
)

// A key names a card.
type key struct {
	Session string `json:"session"`
	Call    string `json:"call"`
}

// An entry is an open card, and then how it ended.
type entry struct {
	key
	// Deadline is in milliseconds since the epoch. It also tells apart the cards
	// of a model that reuses its call ids.
	Deadline int64 `json:"deadline"`

	ownSession bool
	ended      chan struct{}
	card       *Card   // until it ends
	answer     *Answer // from then on
}

// A registry holds the cards. It has no goroutine: each asker waits for its own.
type registry struct {
	store   *state.Store
	changed func()
	held    func(bytes int64)

	mu          sync.Mutex
	byKey       map[key]*entry
	open, ended []*entry // the oldest first
}

// add opens a card and marks its session waiting. A card with no session gets one of its own.
func (reg *registry) add(r Request, c *Card) (*entry, error) {
	if r.Source != "" && r.Call != "" { // hooks know better than an MCP client, which may name a subagent's parent or a cleared session
		r.Session = cmp.Or(reg.store.SessionOfCall(r.Call), r.Session)
	}
	e := &entry{ownSession: r.Session == "", ended: make(chan struct{}), card: c, Deadline: time.Now().Add(c.timeout()).UnixMilli()}
	id := strings.ToLower(rand.Text()[:12])
	e.key = key{cmp.Or(r.Session, state.CardPrefix+id), cmp.Or(r.Call, id)}

	reg.mu.Lock()
	defer reg.mu.Unlock()
	if old := reg.byKey[e.key]; old != nil && old.answer == nil {
		return nil, live.Refuse(http.StatusConflict, "this session already has an open card for the call %q", e.Call)
	}
	if len(reg.open) == maxOpen {
		return nil, live.Refuse(http.StatusTooManyRequests, "too many cards are open (at most %d)", maxOpen)
	}
	reg.byKey[e.key], reg.open = e, append(reg.open, e)
	reg.held(c.size())
	if _, known := reg.store.Row(e.Session); !known {
		reg.send(e, state.SessionMeta, state.Meta{Dir: r.Dir, Source: cmp.Or(r.Source, state.SourceAsk)})
	}
	if e.ownSession {
		reg.send(e, state.SessionTitle, object{"title": cmp.Or(c.Title, "Card")})
		reg.send(e, state.TurnStart, object{"turn": 1})
	}
	reg.count(e.Session)
	reg.changed()
	return e, nil
}

// interrupted ends the cards of a server that is stopping. To pages they are
// unknown from then on, as they will be to the next server.
var interrupted = &Answer{Action: cancelled}

// wait returns when a card has ended. The end of ctx cancels it.
func (reg *registry) wait(ctx context.Context, stopping <-chan struct{}, e *entry) Result {
	deadline := time.NewTimer(time.Until(time.UnixMilli(e.Deadline)))
	defer deadline.Stop()
	select {
	case <-e.ended:
	case <-deadline.C:
		reg.end(e, newAnswer(Timeout))
	case <-ctx.Done():
		reg.end(e, newAnswer(cancelled))
	case <-stopping:
		reg.end(e, interrupted)
	}
	if e.answer == interrupted {
		return Result{Error: "the server stopped before the card was answered"}
	}
	return Result{OK: true, Answer: e.answer}
}

// end reports whether a is the card's first ending, which alone counts.
func (reg *registry) end(e *entry, a *Answer) bool {
	reg.mu.Lock()
	defer reg.mu.Unlock()
	if e.answer != nil {
		return false
	}
	reg.held(-e.card.size())
	e.card, e.answer = nil, a
	close(e.ended)
	reg.open = slices.DeleteFunc(reg.open, func(q *entry) bool { return q == e })
	if reg.ended = append(reg.ended, e); len(reg.ended) > maxEnded {
		if oldest := reg.ended[0]; reg.byKey[oldest.key] == oldest {
			delete(reg.byKey, oldest.key)
		}
		reg.ended = slices.Delete(reg.ended, 0, 1)
	}

	if e.ownSession {
		if a.Action != Timeout && a.Action != cancelled {
			reg.send(e, state.TurnEnd, object{"turn": 1, "reason": object{"kind": state.EndCompleted}})
		}
		reg.send(e, state.SessionClosed, nil)
	}
	reg.count(e.Session)
	reg.changed()
	return true
}

// find returns an entry, with its card if that is open and else its answer.
func (reg *registry) find(k key) (*entry, *Card, *Answer, error) {
	reg.mu.Lock()
	defer reg.mu.Unlock()
	e := reg.byKey[k]
	if e == nil || e.answer == interrupted {
		return nil, nil, nil, live.Refuse(http.StatusNotFound, "no such card")
	}
	return e, e.card, e.answer, nil
}

func (reg *registry) list() any {
	reg.mu.Lock()
	defer reg.mu.Unlock()
	return object{"ok": true, "open": append([]*entry{}, reg.open...)}
}

type object = map[string]any

// send gives an event to a card's session. If a limit refuses it, the card still works.
func (reg *registry) send(e *entry, kind string, data any) {
	_ = reg.store.Send(state.Message{Session: e.Session, Type: kind, Data: data})
}

// count tells a session how many cards it is waiting on.
func (reg *registry) count(session string) {
	open := 0
	for _, e := range reg.open {
		if e.Session == session {
			open++
		}
	}
	_ = reg.store.SetCards(session, open) // as for send
}
