package mcp

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/cards"
)

const resumeHelp = `

The card appears on the user's buddy dashboard. If they need longer than one call may last, the result is ` +
	`{pending: true, resume: ID} and the card stays open: call again with only that resume to get the answer. ` +
	`If a call times out, make the same call again: the answer is kept.`

// maxDelivered is how many answers are kept after the model has had them, in case it asks again.
const maxDelivered = 64

// An asker holds cards open for longer than the calls that opened them, since
// a person may take longer than a client waits.
type asker struct {
	lifetime context.Context //nolint:containedctx // of the cards, which outlive their calls
	wait     time.Duration

	mu   sync.Mutex
	held []*heldCard // the oldest first
}

type heldCard struct {
	id, session string
	card        []byte
	unseen      bool
	cancel      func()

	ended  chan struct{}
	result cards.Result // once it has ended, or else
	err    error

	// The asker's lock guards these.
	awaited, delivered bool
}

func (h *heldCard) hasEnded() bool {
	select {
	case <-h.ended:
		return true
	default:
		return false
	}
}

func (a *asker) call(ctx context.Context, r *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
	request, wait := identify(r)
	limit := time.NewTimer(cmp.Or(a.wait, wait))
	defer limit.Stop()
	h, err := a.cardFor(request, r.Params.Arguments)
	if err != nil {
		return nil, err
	}
	if token := r.Params.GetProgressToken(); token != nil && h.unseen {
		_ = r.Session.NotifyProgress(ctx, &sdk.ProgressNotificationParams{ProgressToken: token, Message: cards.NoPage}) // a courtesy
	}
	select {
	case <-h.ended:
	case <-limit.C:
	case <-ctx.Done():
	}

	a.mu.Lock()
	defer a.mu.Unlock()
	h.awaited = false
	if cause := context.Cause(ctx); cause != nil {
		go func() {
			if stoppedByUser(a.lifetime, cause, h) {
				h.cancel()
			}
		}()
		return nil, cause
	}
	var result any = h.pending()
	if h.hasEnded() {
		if h.delivered, result = true, h.result; h.err != nil {
			return nil, h.err
		}
	}
	return textResult(append([]string{string(cards.Encode(result))}, a.missed(h.session)...)...), nil
}

// pending is the result of a call that ends before its card.
func (h *heldCard) pending() object {
	note := "The user has not answered yet. Call buddy_card again with this resume to go on waiting, and again if that call times out."
	if h.unseen {
		note += " First tell them: " + cards.NoPage
	}
	return object{"ok": true, "pending": true, "resume": h.id, "note": note}
}

func resumeID(arguments []byte) string { return gjson.GetBytes(arguments, "resume").String() }

// cardFor returns the card that a call resumes or repeats, or else opens one.
func (a *asker) cardFor(request cards.Request, arguments []byte) (*heldCard, error) {
	if id := resumeID(arguments); id != "" {
		if h := a.await(func(h *heldCard) bool { return h.id == id }); h != nil {
			return h, nil
		}
		return nil, fmt.Errorf("no card to resume as %.80q (ask it again)", id)
	}
	card, err := cards.Parse(arguments)
	if err != nil {
		return nil, err
	}
	request.Card = cards.Encode(card)
	// A model whose call has timed out knows no id, and can only ask again.
	repeats := func(h *heldCard) bool {
		unanswered := h.hasEnded() && !h.wasAnswered()
		return !h.awaited && !h.delivered && !unanswered && h.session == request.Session && bytes.Equal(h.card, request.Card)
	}
	if h := a.await(repeats); h != nil {
		return h, nil
	}
	return a.open(request)
}

func (h *heldCard) wasAnswered() bool {
	return h.hasEnded() && h.err == nil && h.result.Answer.Action != cards.Timeout
}

func (a *asker) await(matches func(*heldCard) bool) *heldCard {
	a.mu.Lock()
	defer a.mu.Unlock()
	i := slices.IndexFunc(a.held, matches)
	if i < 0 {
		return nil
	}
	a.held[i].awaited = true
	return a.held[i]
}

func (a *asker) open(request cards.Request) (*heldCard, error) {
	ctx, cancel := context.WithCancel(a.lifetime)
	question, err := cards.Ask(ctx, request)
	if err != nil {
		cancel()
		return nil, err
	}
	h := &heldCard{
		id: strings.ToLower(rand.Text()[:8]), session: request.Session, card: request.Card, unseen: question.Unseen(),
		cancel: cancel, ended: make(chan struct{}), awaited: true,
	}
	go func() {
		defer cancel()
		defer close(h.ended)
		h.result, h.err = question.Wait()
	}()

	a.mu.Lock()
	defer a.mu.Unlock()
	spent := func(h *heldCard) bool { return h.delivered || h.hasEnded() && !h.wasAnswered() }
	if i := slices.IndexFunc(a.held, spent); i >= 0 && len(a.held) >= maxDelivered {
		a.held = slices.Delete(a.held, i, i+1)
	}
	a.held = append(a.held, h)
	return h, nil
}

// missed returns the answers to a session's cards that no call has fetched. The lock must be held.
func (a *asker) missed(session string) (texts []string) {
	for _, h := range a.held {
		if h.session == session && !h.awaited && !h.delivered && h.wasAnswered() {
			h.delivered = true
			texts = append(texts, fmt.Sprintf("The user has also answered your earlier card %q: %s", gjson.GetBytes(h.card, "title").Str, cards.Encode(h.result)))
		}
	}
	return texts
}
