package dshtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// A model answers chat completions as its scripts say.
type model struct {
	mu      sync.Mutex
	scripts []*Script
}

// A Script is the model's side of one turn. Each request waits for the next
// reply, so the agent is thinking until it is given one. Replies may be given ahead.
type Script struct {
	title   string
	prompt  string
	replies chan reply

	mu      sync.Mutex
	results []string
	asked   bool
}

type object = map[string]any

type reply struct {
	status int    // of a refusal
	delta  object // without a finish, it is repeated until the next reply
	finish string
}

// Say completes the turn.
func (s *Script) Say(text string) { s.replies <- reply{delta: object{"content": text}, finish: "stop"} }

// CutShort ends the turn for lack of tokens.
func (s *Script) CutShort() { s.replies <- reply{delta: object{"content": "And"}, finish: "length"} }

// Refuse answers with an HTTP error. DSH retries a 503 five times, and a 400 never.
func (s *Script) Refuse(status int) { s.replies <- reply{status: status} }

// Ramble streams 20 words a second until the next reply, which cannot be a refusal.
func (s *Script) Ramble() { s.replies <- reply{delta: object{"content": "word "}} }

// Call calls a tool once for each set of arguments, which are JSON, in one step.
func (s *Script) Call(tool string, arguments ...string) {
	var calls []object
	for i, each := range arguments {
		calls = append(calls, object{
			"index": i, "id": "call_" + strconv.FormatInt(time.Now().UnixNano(), 36) + strconv.Itoa(i), "type": "function",
			"function": object{"name": tool, "arguments": each},
		})
	}
	s.replies <- reply{delta: object{"tool_calls": calls}, finish: "tool_calls"}
}

// Prompt returns the text that selects the script.
func (s *Script) Prompt() string { return s.prompt }

// Asked reports whether DSH has called the model in this turn.
func (s *Script) Asked() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.asked
}

// Results returns what the turn's tools have told the model so far.
func (s *Script) Results() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.results
}

func (m *model) newScript(title string) *Script {
	m.mu.Lock()
	defer m.mu.Unlock()
	s := &Script{title: title, prompt: fmt.Sprintf("Follow script %d.", len(m.scripts)), replies: make(chan reply, 16)}
	m.scripts = append(m.scripts, s)
	return s
}

type message struct {
	Role    string
	Content any
}

// scriptFor searches from the end, since DSH adds user messages of its own.
func (m *model) scriptFor(messages []message) (_ *Script, results []string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, message := range slices.Backward(messages) {
		text := fmt.Sprint(message.Content)
		if message.Role == "tool" {
			results = slices.Insert(results, 0, text)
		}
		for _, s := range m.scripts {
			if message.Role == "user" && strings.Contains(text, s.prompt) {
				return s, results
			}
		}
	}
	return nil, nil
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request struct {
		Messages []message
		Tools    []any
	}
	err := json.NewDecoder(r.Body).Decode(&request)
	s, results := m.scriptFor(request.Messages)
	switch {
	case err != nil || s == nil:
		reply{status: http.StatusBadRequest}.write(w)
	case len(request.Tools) == 0: // DSH is asking for a title
		reply{delta: object{"content": s.title}, finish: "stop"}.write(w)
	default:
		s.mu.Lock()
		s.results, s.asked = results, true
		s.mu.Unlock()
		s.play(w, r)
	}
}

func (s *Script) play(w http.ResponseWriter, r *http.Request) {
	var next reply
	var again <-chan time.Time
	for {
		select {
		case next = <-s.replies:
		case <-again:
		case <-r.Context().Done():
			return
		}
		if next.write(w); next.status != 0 || next.finish != "" {
			return
		}
		again = time.After(50 * time.Millisecond)
	}
}

// write ignores errors: DSH hangs up when a turn is cancelled.
func (r reply) write(w http.ResponseWriter) {
	if r.status != 0 {
		http.Error(w, `{"error": {"message": "refused by the script"}}`, r.status)
		return
	}
	send := func(chunk object) {
		text, _ := json.Marshal(chunk)
		fmt.Fprintf(w, "data: %s\n\n", text)
	}
	w.Header().Set("Content-Type", "text/event-stream")
	send(object{"choices": []object{{"index": 0, "delta": r.delta}}})
	if r.finish != "" {
		send(object{
			"choices": []object{{"index": 0, "delta": object{}, "finish_reason": r.finish}},
			"usage":   object{"prompt_tokens": 10, "completion_tokens": 1, "total_tokens": 11},
		})
		fmt.Fprint(w, "data: [DONE]\n\n")
	}
	_ = http.NewResponseController(w).Flush()
}
