package cards

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
)

var plain = object{"html": "<p>Well?"}

func TestInvalidCardsAreRefusedByNameAndLeaveNothingWaiting(t *testing.T) {
	s := start(t)
	many := func(n int, format string) string {
		items := make([]string, n)
		for i := range items {
			items[i] = fmt.Sprintf(format, i)
		}
		return strings.Join(items, ",")
	}
	long := strings.Repeat("<", 256<<10+1)
	for card, want := range map[string]string{
		`{}`:                                     `exactly one of "html" and "flow"`,
		`{"html": " "}`:                          `exactly one of "html" and "flow"`,
		`{"html": "x", "flow": {"nodes": []}}`:   `exactly one of "html" and "flow"`,
		`"<p>"`:                                  `"card" has a JSON string where an object belongs`,
		`{"html": 1}`:                            `"html" has a JSON number where a string belongs`,
		`{"html": "` + long + `"}`:               `"html" has 262145 bytes (at most 262144)`,
		`{"html": "x", "title": "` + long + `"}`: `"title" has 262145 bytes`,
		`{"html": "x", "data": {"a": "` + long + `"}}`:               `"data" has`,
		`{"html": "x", "data": [1]}`:                                 `"data" must be an object`,
		`{"html": "x", "height": "tall"}`:                            `"height" has a JSON string where a number belongs`,
		`{"html": "x", "timeoutMs": true}`:                           `"timeoutMs"`,
		`{"html": "x", "actions": {}}`:                               `"actions" has a JSON object where a list belongs`,
		`{"html": "x", "actions": [{"label": "A"}]}`:                 `"actions[0]" needs an "id"`,
		`{"html": "x", "actions": [{"id": "done"}]}`:                 `"actions[0]" has the reserved id "done"`,
		`{"html": "x", "actions": [{"id": "a"}, {"id": "a"}]}`:       `"actions[1]" repeats the id "a"`,
		`{"html": "x", "actions": [` + many(9, `{"id":"%d"}`) + `]}`: `"actions" lists 9 (at most 8)`,
		`{"flow": {}}`:                                                            `"flow.nodes" must be a list`,
		`{"flow": {"nodes": [{"id": 1}]}}`:                                        `.id" has a JSON number where a string belongs`, // Go 1.27 adds the index to the path
		`{"flow": {"nodes": [{}]}}`:                                               `"flow.nodes[0]" needs an "id"`,
		`{"flow": {"nodes": [{"id": "a"}, {"id": "a"}]}}`:                         `"flow.nodes[1]" repeats the id "a"`,
		`{"flow": {"nodes": [{"id": "a", "x": 1e9}]}}`:                            `"flow.nodes[0]" is at 1e+09`,
		`{"flow": {"nodes": [{"id": "a"}], "edges": [{"from": "a", "to": "b"}]}}`: `"flow.edges[0]" names the unknown node "b"`,
		`{"flow": {"nodes": [` + many(201, `{"id":"%d"}`) + `]}}`:                 `"flow.nodes" lists 201 (at most 200)`,
		`{"flow": {"nodes": [{"id": "` + long + `"}]}}`:                           `"flow" has`,
	} {
		if got := s.call(400, "POST", AskPath, `{"session": "s", "card": `+card+`}`).Get("error").Str; !strings.Contains(got, want) {
			t.Errorf("%.80s: got %q, want %q", card, got, want)
		}
	}
	s.call(400, "POST", AskPath, `{}`).has("error", `"\"card\" is missing"`)
	s.call(400, "POST", AskPath, object{"session": long, "card": plain})
	s.call(200, "GET", "/cards.json", "").has("open", "[]")
	s.call(200, "GET", "/state.json", "").has("sessions", "[]")
}

func TestNumbersAreFilledInAndClamped(t *testing.T) {
	s := start(t)
	for card, want := range map[string]string{
		`{"html": "x", "flow": null, "data": null, "unknown": 1}`: "[320,600000]",
		`{"flow": {"nodes": []}}`:                                 "[380,600000]",
		`{"html": "x", "height": 0, "timeoutMs": -1}`:             "[160,1000]",
		`{"html": "x", "height": 1e9, "timeoutMs": 1e30}`:         "[900,3600000]",
	} {
		s.call(200, "POST", "/cards/check.json", `{"card": `+card+`}`).has("card.[height,timeoutMs]", want)
	}
}

func TestEveryRouteNeedsTheToken(t *testing.T) {
	s := start(t)
	for _, route := range []string{"POST " + AskPath, "POST /cards/check.json", "POST /cards/answer.json", "GET /cards/card.json", "GET /cards.json"} {
		method, path, _ := strings.Cut(route, " ")
		request, err := http.NewRequest(method, s.url+path, nil)
		s.must(err)
		response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
		s.must(err)
		if response.Body.Close(); response.StatusCode != http.StatusUnauthorized {
			t.Errorf("%s: %s", route, response.Status)
		}
	}
}

func TestTheFirstEndingWins(t *testing.T) {
	s := start(t)
	a := s.ask("c", plain)
	s.call(409, "POST", AskPath, object{"session": "s", "call": "c", "card": plain})
	s.answer(404, "other", object{"action": "x"})
	var accepted atomic.Int32
	var winner atomic.Value
	var racers sync.WaitGroup
	for i := range 16 {
		racers.Go(func() {
			action := strconv.Itoa(i)
			switch status := s.send("POST", "/cards/answer.json", object{"session": "s", "call": "c", "answer": object{"action": action}}).StatusCode; status {
			case http.StatusOK:
				accepted.Add(1)
				winner.Store(action)
			case http.StatusConflict:
			default:
				t.Error("status", status)
			}
		})
	}
	if racers.Wait(); accepted.Load() != 1 {
		t.Fatal(accepted.Load(), "answers were accepted")
	}
	a.result().has("@this", fmt.Sprintf(`{"ok":true,"answer":{"action":%q,"payload":{"fields":{}},"state":null,"comments":[]}}`, winner.Load())+"\n")

	// An answer to the first card must not fall on the next with its call id.
	s.ask("c", plain)
	s.call(409, "POST", "/cards/answer.json", object{"session": "s", "call": "c", "deadline": 1, "answer": object{"action": "late"}})
	s.answer(200, "c", object{"action": "again"})
}

func TestABadAnswerLeavesTheCardOpen(t *testing.T) {
	s := start(t)
	html, graph := s.ask("html", plain), s.ask("flow", json.RawMessage(`{"flow": {"nodes": [{"id": "a"}]}}`))
	for _, answer := range []string{`{}`, `{"action": "timeout"}`, `{"action": "cancelled"}`, `{"action": "flow"}`,
		`{"action": "a", "payload": {"fields": null}}`, `{"action": "a", "comments": [1]}`} {
		s.answer(400, "html", json.RawMessage(answer))
	}
	for _, flow := range []string{`null`, `{"nodes": [{"id": "a"}]}`, `{"nodes": [], "edges": [{"from": "a", "to": "a"}]}`} {
		s.answer(400, "flow", json.RawMessage(`{"action": "flow", "payload": {"flow": `+flow+`}}`))
	}
	s.answer(200, "flow", json.RawMessage(`{"action": "flow", "payload": {"flow": {"nodes": [{"id": "a", "x": -0.2, "y": 1.5}]}}}`))
	graph.result().has("answer.payload.flow", `{"nodes":[{"id":"a","x":0,"y":2}],"edges":[]}`)

	fits := strings.Repeat("<", 48_000-len(`{"ok":true,"answer":{"action":"a","payload":{"fields":{}},"state":"","comments":[]}}`))
	s.answer(413, "html", object{"action": "a", "state": fits + "<"}).has("error", `"\"answer\" has 48001 bytes (at most 48000)"`)
	s.answer(200, "html", object{"action": "a", "state": fits, "payload": object{"flow": "an extra"}})
	html.result().has("answer.payload", `{"fields":{}}`)
}

func TestASessionWaitsUntilItsLastCardEnds(t *testing.T) {
	s := start(t)
	s.call(200, "POST", "/events", `{"session": "s", "type": "turn/start"}`)
	first, second := s.ask("1", plain), s.ask("2", object{"html": "x", "timeoutMs": 1})
	second.result().has("answer.action", `"timeout"`)
	s.answer(409, "2", object{"action": "late"})
	s.awaitPhase("s", state.Waiting)
	first.cancel()
	s.awaitPhase("s", state.Thinking)
	s.call(200, "GET", "/cards/card.json?session=s&call=1", "").has("answer.action", `"cancelled"`, "card", "null")
}

func TestACardWaitsOnASessionWhoseTurnHasEnded(t *testing.T) {
	s := start(t)
	s.call(200, "POST", "/events", `{"session": "s", "type": "turn/end", "data": {"turn": 1, "reason": {"kind": "completed"}}}`)
	a := s.ask("c", plain)
	s.awaitPhase("s", state.Waiting)
	s.call(200, "POST", "/events", `{"session": "s", "type": "turn/start"}`)
	s.call(200, "GET", "/state.json", "").has("sessions.0.phase", `"waiting"`)
	a.cancel()
	s.awaitPhase("s", state.Thinking)
}

func TestAnAgentsCardGoesToTheSessionThatMadeItsCall(t *testing.T) {
	s := start(t)
	s.call(200, "POST", "/events", `{"session": "claude:new", "type": "tool/call", "data": {"callId": "c", "name": "buddy_card"}}`)
	s.send("POST", AskPath, object{"session": "claude:cleared", "source": "claude", "call": "c", "card": plain})
	s.call(200, "GET", "/state.json", "").has("sessions.#.[id,phase]", `[["claude:new","waiting"]]`)
}

func TestACardWithNoSessionGetsItsOwn(t *testing.T) {
	s := start(t)
	s.send("POST", AskPath, object{"cwd": "/project", "card": object{"html": "x", "title": "Ship?"}})
	s.call(200, "GET", "/state.json", "").has("sessions.0.[phase,title,project]", `["waiting","Ship?","/project"]`)
	open := s.call(200, "GET", "/cards.json", "").Get("open.0")
	s.call(200, "POST", "/cards/answer.json", object{"session": open.Get("session").Str, "call": open.Get("call").Str, "answer": object{"action": "done"}})
	s.awaitPhase(open.Get("session").Str, state.Done)
}

func TestOpenAndEndedCardsAreBounded(t *testing.T) {
	var held int64
	b := &registry{store: state.NewStore(state.Options{}), changed: func() {}, held: func(bytes int64) { held += bytes }, byKey: map[key]*entry{}}
	c, _ := Parse(Encode(plain))
	for i := range maxOpen + 1 {
		if _, err := b.add(Request{Session: "s", Call: strconv.Itoa(i)}, c); (err != nil) != (i == maxOpen) {
			t.Fatalf("card %d: %v", i+1, err)
		}
	}
	for len(b.open) > 0 {
		if row, _ := b.store.Row("s"); row.Phase != state.Waiting {
			t.Fatalf("with %d cards open the session is %s", len(b.open), row.Phase)
		}
		b.end(b.open[0], newAnswer(Timeout))
	}
	if row, _ := b.store.Row("s"); row.Phase == state.Waiting || len(b.byKey) != maxEnded || held != 0 {
		t.Errorf("the session is %s, %d cards are remembered and %d bytes held", row.Phase, len(b.byKey), held)
	}
}

func FuzzAValidCardSurvivesBeingSentOn(f *testing.F) {
	f.Add([]byte(`{"html": "<p>", "data": {"a": 1}, "actions": [{"id": "a"}], "height": 5}`), []byte(`{"action": "a", "payload": {"fields": {}}}`))
	f.Add([]byte(`{"flow": {"nodes": [{"id": "a", "x": 0.5}], "edges": [{"from": "a", "to": "a"}]}}`), []byte(`{"action": "flow", "payload": {"flow": {"nodes": []}}}`))
	f.Fuzz(func(t *testing.T, card, answer []byte) {
		c, err := Parse(card)
		if err != nil {
			return
		}
		if again, err := Parse(Encode(c)); err != nil || string(Encode(again)) != string(Encode(c)) {
			t.Errorf("%s became %s (%v)", Encode(c), Encode(again), err)
		}
		if a, err := c.parseAnswer(answer); err == nil && !json.Valid(Encode(a)) {
			t.Errorf("%s gives no JSON", answer)
		}
	})
}
