package cards

import (
	"encoding/json"
	"errors"
	"math"
	"net/http"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/live"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
	"github.com/buddy-avatar/buddy/cmd/internal/server"
)

// AskPath takes a [Request] by POST. It sends its header once the card is open,
// and a [Result] when the card ends. Hanging up cancels the card.
const AskPath = "/cards/ask"

// pagesHeader counts the browsers that follow the server, in the answer to [AskPath].
const pagesHeader = "Buddy-Pages"

// A Request opens a card. Only Card is required.
type Request struct {
	Session string          `json:"session,omitempty"`
	Call    string          `json:"call,omitempty"`
	Dir     string          `json:"cwd,omitempty"` // with Source, it describes a session that the server does not know
	Source  string          `json:"source,omitempty"`
	Card    json.RawMessage `json:"card"`
}

// Mount adds the routes of cards behind the token, and the view's files beside them.
// Held is told of the memory that each card takes and gives back, one at a time.
func Mount(s *server.Server, routes *live.Routes, store *state.Store, held func(bytes int64)) {
	reg := &registry{store: store, held: held, byKey: map[key]*entry{}}
	reg.changed = routes.Publish("cards", reg.list)
	freeMemory := time.AfterFunc(math.MaxInt64, debug.FreeOSMemory)
	routes.Handle("POST "+AskPath, routes.Confidential(askHandler{reg, routes, s.Stopping(), freeMemory}))
	routes.Handle("POST /cards/check.json", live.JSON(check))
	routes.Handle("GET /cards/card.json", routes.Confidential(live.JSON(reg.getCard)))
	routes.Handle("POST /cards/answer.json", routes.Confidential(live.JSON(reg.postAnswer)))
	mountView(s)
}

func readRequest(r *http.Request) (Request, *Card, error) {
	var request Request
	if err := live.ReadObject(r, MaxRequestBytes, &request); err != nil {
		return Request{}, nil, err
	}
	if max(len(request.Session), len(request.Call)) > state.MaxIDBytes {
		return Request{}, nil, live.Refuse(http.StatusBadRequest, `"session" and "call" may have %d bytes each`, state.MaxIDBytes)
	}
	c, err := Parse(request.Card)
	if err != nil {
		return Request{}, nil, live.Refuse(http.StatusBadRequest, "%w", err)
	}
	request.Card = nil // or a waiting card would be held twice
	return request, c, nil
}

type askHandler struct {
	registry *registry
	routes   *live.Routes
	stopping <-chan struct{}
	// freeMemory runs once cards stop arriving. Reading one leaves several times its
	// size in garbage, which a server that then only waits would keep for minutes.
	freeMemory *time.Timer
}

func (h askHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var e *entry
	request, c, err := readRequest(r)
	if err == nil {
		e, err = h.registry.add(request, c)
	}
	if err != nil {
		live.JSON(func(*http.Request) (any, error) { return nil, err }).ServeHTTP(w, r)
		return
	}
	h.freeMemory.Reset(freeMemoryDelay)
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set(pagesHeader, strconv.Itoa(h.routes.Streams()))
	// These fail only if the asker has left, which cancels the card.
	control := http.NewResponseController(w)
	_ = control.SetWriteDeadline(time.UnixMilli(e.Deadline).Add(time.Minute))
	_ = control.Flush()
	_, _ = w.Write(append(Encode(h.registry.wait(r.Context(), h.stopping, e)), '\n'))
}

// check returns a card as it would be opened. It lets a host draw a finished
// card from the arguments in its own history.
func check(r *http.Request) (any, error) {
	_, c, err := readRequest(r)
	return object{"ok": true, "card": c}, err
}

func (reg *registry) getCard(r *http.Request) (any, error) {
	query := r.URL.Query()
	e, c, a, err := reg.find(key{query.Get("session"), query.Get("call")})
	if err != nil {
		return nil, err
	}
	return object{"ok": true, "deadline": e.Deadline, "card": c, "answer": a}, nil
}

func (reg *registry) postAnswer(r *http.Request) (any, error) {
	var sent struct {
		key
		Deadline int64
		Answer   json.RawMessage
	}
	if err := live.ReadObject(r, MaxRequestBytes, &sent); err != nil {
		return nil, err
	}
	e, c, _, err := reg.find(sent.key)
	if err != nil {
		return nil, err
	}
	if c != nil && (sent.Deadline == 0 || sent.Deadline == e.Deadline) {
		a, err := c.parseAnswer(sent.Answer)
		if errors.As(err, new(longAnswerError)) {
			return nil, live.Refuse(http.StatusRequestEntityTooLarge, "%w", err)
		} else if err != nil {
			return nil, live.Refuse(http.StatusBadRequest, "%w", err)
		}
		if reg.end(e, a) {
			return Result{OK: true, Answer: a}, nil
		}
	}
	return nil, live.Refuse(http.StatusConflict, "this card has already ended")
}
