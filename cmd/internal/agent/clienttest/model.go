package clienttest

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// A model holds each request until the test answers it, so the test decides
// how long the client thinks. It speaks Anthropic's and OpenAI's protocols.
type model struct {
	mu      sync.Mutex
	waiting []*Request
	failing map[string]bool // the texts of requests that have failed, and will again
}

// A Request is one turn of the model. Its methods stream the answer.
type Request struct {
	// Body is what the client sent. News is the JSON of the messages since the
	// model last spoke: a prompt, or the results of tools.
	Body, News string

	model  *model
	text   string // that it was found by
	claude bool
	chunks chan string
	gone   <-chan struct{}
	blocks int
	called bool
}

type object = map[string]any

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	text, _ := io.ReadAll(r.Body) // a client that has left needs no answer
	body := gjson.ParseBytes(text)
	q := &Request{model: m, Body: body.Raw, claude: r.URL.Path == "/v1/messages", chunks: make(chan string, 256), gone: r.Context().Done()}
	if !q.claude && r.URL.Path != "/v1/responses" {
		http.NotFound(w, r)
		return
	}
	for _, message := range append(body.Get("messages").Array(), body.Get("input").Array()...) {
		if q.News += message.Raw; message.Get("role").Str == "assistant" || message.Get("type").Str == "function_call" {
			q.News = ""
		}
	}
	if body.Get("text.format").Exists() || q.claude && len(body.Get("tools").Array()) == 0 { // such as for a title
		q.Say(`{"title": "A task"}`).End()
	} else if !m.hold(q) {
		q.refuse()
	}

	w.Header().Set("Content-Type", "text/event-stream")
	for {
		select {
		case <-q.gone:
			return
		case chunk, open := <-q.chunks:
			if !open {
				return
			}
			if strings.HasPrefix(chunk, "{") {
				w.Header().Set("Content-Type", "application/json")
				w.WriteHeader(http.StatusBadRequest)
			}
			_, _ = io.WriteString(w, chunk)
			_ = http.NewResponseController(w).Flush()
		}
	}
}

// hold reports false for a new try at a request that has failed.
func (m *model) hold(q *Request) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	for text := range m.failing {
		if strings.Contains(q.News, text) {
			return false
		}
	}
	m.waiting = append(m.waiting, q)
	return true
}

// Asked returns the first unanswered request with a text in its [Request.News].
func (m *Machine) Asked(text string) (q *Request) {
	m.Helper()
	var others []string
	m.Until(func() bool {
		m.model.mu.Lock()
		defer m.model.mu.Unlock()
		others = nil
		clear(m.model.failing)
		for i, waiting := range m.model.waiting {
			if strings.Contains(waiting.News, text) {
				q, m.model.waiting = waiting, slices.Delete(m.model.waiting, i, i+1)
				break
			}
			others = append(others, waiting.News[max(0, len(waiting.News)-500):])
		}
		return q != nil
	}, func() string { return fmt.Sprintf("the model to be asked %q; it was asked %q", text, others) })
	q.text = text
	return q
}

func (q *Request) event(kind string, fields object) {
	fields["type"] = kind
	data, _ := json.Marshal(fields) // tests give plain values
	q.chunks <- fmt.Sprintf("event: %s\ndata: %s\n\n", kind, data)
}

// block sends a part of the answer, in the form for this client.
func (q *Request) block(claudeStart, claudeDelta, codexItem object) {
	usage := object{"input_tokens": 1, "output_tokens": 1}
	switch {
	case q.blocks > 0:
	case q.claude:
		q.event("message_start", object{"message": object{"id": "msg_" + rand.Text(), "type": "message", "role": "assistant", "model": "mock-model", "content": []any{}, "usage": usage}})
	default:
		q.event("response.created", object{"response": object{"id": "response"}})
	}
	if q.claude {
		q.event("content_block_start", object{"index": q.blocks, "content_block": claudeStart})
		q.event("content_block_delta", object{"index": q.blocks, "delta": claudeDelta})
		q.event("content_block_stop", object{"index": q.blocks})
	} else {
		q.event("response.output_item.done", object{"item": codexItem})
	}
	q.blocks++
}

// Say adds text to the answer.
func (q *Request) Say(text string) *Request {
	q.block(object{"type": "text", "text": ""}, object{"type": "text_delta", "text": text},
		object{"type": "message", "role": "assistant", "id": "msg_" + rand.Text(), "content": []object{{"type": "output_text", "text": text}}})
	return q
}

// Call adds a call of any tool. Its result comes in a request whose news has
// the id. Codex's tools may be named NAMESPACE.NAME.
func (q *Request) Call(id, tool string, input map[string]any) *Request {
	arguments, _ := json.Marshal(input) // tests give plain values
	item := object{"type": "function_call", "call_id": id, "name": tool, "arguments": string(arguments)}
	if namespace, name, ok := strings.Cut(tool, "."); ok {
		item["namespace"], item["name"] = namespace, name
	}
	q.block(object{"type": "tool_use", "id": id, "name": tool, "input": object{}}, object{"type": "input_json_delta", "partial_json": string(arguments)}, item)
	q.called = true
	return q
}

// End completes an answer that has at least one part.
func (q *Request) End() {
	if q.claude {
		reason := map[bool]string{false: "end_turn", true: "tool_use"}[q.called]
		q.event("message_delta", object{"delta": object{"stop_reason": reason}, "usage": object{"output_tokens": 1}})
		q.event("message_stop", object{})
	} else {
		q.event("response.completed", object{"response": object{"id": "response"}})
	}
	close(q.chunks)
}

// Fail refuses the request, and each new try at it until the next [Machine.Asked].
func (q *Request) Fail() {
	q.model.mu.Lock()
	defer q.model.mu.Unlock()
	q.model.failing = map[string]bool{q.text: true}
	q.refuse()
}

func (q *Request) refuse() {
	q.chunks <- `{"type": "error", "error": {"type": "invalid_request_error", "message": "the model refuses"}}`
	close(q.chunks)
}
