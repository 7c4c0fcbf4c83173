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

// A posting is a card on the board, and then how it ended.
type posting struct {
	key
	// Deadline is in milliseconds since the epoch. It also tells apart the cards
	// of a model that reuses its call ids.
	Deadline int64 `json:"deadline"`

	ownSession bool
	ended      chan struct{}
	card       *Card   // until it ends
	answer     *Answer // from then on
}

// A board holds the cards. It has no goroutine: each asker waits for its own.
type board struct {
	store   *state.Store
	changed func()
	held    func(bytes int64)

	mu          sync.Mutex
	byKey       map[key]*posting
	open, ended []*posting // the oldest first
}

// post opens a card and marks its session waiting. A card with no session gets one of its own.
func (b *board) post(r Request, c *Card) (*posting, error) {
	if r.Source != "" && r.Call != "" { // hooks know better than an MCP client, which may name a subagent's parent or a cleared session
		r.Session = cmp.Or(b.store.SessionOfCall(r.Call), r.Session)
	}
	p := &posting{ownSession: r.Session == "", ended: make(chan struct{}), card: c, Deadline: time.Now().Add(c.timeout()).UnixMilli()}
	id := strings.ToLower(rand.Text()[:12])
	p.key = key{cmp.Or(r.Session, "ask:"+id), cmp.Or(r.Call, id)}

	b.mu.Lock()
	defer b.mu.Unlock()
	if old := b.byKey[p.key]; old != nil && old.answer == nil {
		return nil, live.Refuse(http.StatusConflict, "this session already has an open card for the call %q", p.Call)
	}
	if len(b.open) == maxOpen {
		return nil, live.Refuse(http.StatusTooManyRequests, "too many cards are open (at most %d)", maxOpen)
	}
	b.byKey[p.key], b.open = p, append(b.open, p)
	b.held(c.size())
	if _, known := b.store.Row(p.Session); !known {
		b.tell(p, state.SessionMeta, state.Meta{Dir: r.Dir, Source: cmp.Or(r.Source, state.SourceAsk)})
	}
	if p.ownSession {
		b.tell(p, state.SessionTitle, object{"title": cmp.Or(c.Title, "Card")})
		b.tell(p, state.TurnStart, object{"turn": 1})
	}
	b.count(p.Session)
	b.changed()
	return p, nil
}

// interrupted ends the cards of a server that is stopping. To pages they are
// unknown from then on, as they will be to the next server.
var interrupted = &Answer{Action: cancelled}

// wait returns when a card has ended. The end of ctx cancels it.
func (b *board) wait(ctx context.Context, stopping <-chan struct{}, p *posting) Result {
	deadline := time.NewTimer(time.Until(time.UnixMilli(p.Deadline)))
	defer deadline.Stop()
	select {
	case <-p.ended:
	case <-deadline.C:
		b.end(p, newAnswer(Timeout))
	case <-ctx.Done():
		b.end(p, newAnswer(cancelled))
	case <-stopping:
		b.end(p, interrupted)
	}
	if p.answer == interrupted {
		return Result{Error: "the server stopped before the card was answered"}
	}
	return Result{OK: true, Answer: p.answer}
}

// end reports whether a is the card's first ending, which alone counts.
func (b *board) end(p *posting, a *Answer) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if p.answer != nil {
		return false
	}
	b.held(-p.card.size())
	p.card, p.answer = nil, a
	close(p.ended)
	b.open = slices.DeleteFunc(b.open, func(q *posting) bool { return q == p })
	if b.ended = append(b.ended, p); len(b.ended) > maxEnded {
		if oldest := b.ended[0]; b.byKey[oldest.key] == oldest {
			delete(b.byKey, oldest.key)
		}
		b.ended = slices.Delete(b.ended, 0, 1)
	}

	if p.ownSession {
		if a.Action != Timeout && a.Action != cancelled {
			b.tell(p, state.TurnEnd, object{"turn": 1, "reason": object{"kind": state.EndCompleted}})
		}
		b.tell(p, state.SessionClosed, nil)
	}
	b.count(p.Session)
	b.changed()
	return true
}

// find returns a posting, with its card if that is open and else its answer.
func (b *board) find(k key) (*posting, *Card, *Answer, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	p := b.byKey[k]
	if p == nil || p.answer == interrupted {
		return nil, nil, nil, live.Refuse(http.StatusNotFound, "no such card")
	}
	return p, p.card, p.answer, nil
}

func (b *board) list() any {
	b.mu.Lock()
	defer b.mu.Unlock()
	return object{"ok": true, "open": append([]*posting{}, b.open...)}
}

type object = map[string]any

// tell sends an event to a card's session. If a limit refuses it, the card still works.
func (b *board) tell(p *posting, kind string, data any) {
	_ = b.store.Send(state.Message{Session: p.Session, Type: kind, Data: data})
}

// count tells a session how many cards it is waiting on.
func (b *board) count(session string) {
	open := 0
	for _, p := range b.open {
		if p.Session == session {
			open++
		}
	}
	_ = b.store.SetCards(session, open) // as for tell
}
