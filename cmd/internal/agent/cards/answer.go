package cards

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// Timeout is the action of a card whose deadline has passed.
const Timeout = "timeout"

const (
	cancelled    = "cancelled"
	handBackHTML = "done"
	handBackFlow = "flow"
)

var reserved = []string{handBackHTML, handBackFlow, Timeout, cancelled}

// An Answer is how a card ended.
type Answer struct {
	Action   string                     `json:"action"`
	Payload  map[string]json.RawMessage `json:"payload"` // fields, flow and the card's extras
	State    json.RawMessage            `json:"state"`
	Comments []comment                  `json:"comments"`
	Message  *string                    `json:"message,omitempty"`
	Invalid  []string                   `json:"invalid,omitempty"` // fields that the user sent although they break their rules
}

type comment struct {
	Selector string `json:"selector"`
	Label    string `json:"label"`
	Text     string `json:"text"`
}

// A Result is what the asker gets: an answer, or an error if the server stopped first.
type Result struct {
	OK     bool    `json:"ok"`
	Answer *Answer `json:"answer,omitempty"`
	Error  string  `json:"error,omitempty"`
}

// newAnswer returns one that carries no input.
func newAnswer(action string) *Answer {
	return &Answer{Action: action, Payload: map[string]json.RawMessage{"fields": []byte("{}")}, Comments: []comment{}}
}

// A longAnswerError is the one fault in an answer that its user can mend.
type longAnswerError struct{ error }

// parseAnswer reads what a page has sent for c.
func (c *Card) parseAnswer(text []byte) (*Answer, error) {
	var sent Answer
	if err := decode(text, "answer", &sent); err != nil {
		return nil, err
	}
	handBack := handBackHTML
	if c.Flow != nil {
		handBack = handBackFlow
	}
	if sent.Action == "" {
		return nil, errors.New(`an answer needs an "action"`)
	}
	if sent.Action != handBack && slices.Contains(reserved, sent.Action) {
		return nil, fmt.Errorf("the action %q is reserved", sent.Action)
	}

	a := newAnswer(sent.Action)
	a.State, a.Message, a.Invalid, a.Comments = sent.State, sent.Message, sent.Invalid, append(a.Comments, sent.Comments...)
	for name, value := range sent.Payload {
		if name == "fields" && value[0] != '{' {
			return nil, errors.New(`"payload.fields" must be an object`)
		}
		if name != "flow" {
			a.Payload[name] = value
		}
	}
	if c.Flow != nil {
		var edited flow
		if err := decode(sent.Payload["flow"], "payload.flow", &edited); err != nil {
			return nil, err
		}
		if err := edited.check(); err != nil {
			return nil, err
		}
		if slices.ContainsFunc(edited.Nodes, func(n node) bool { return n.X == nil || n.Y == nil }) {
			return nil, errors.New(`each node of "payload.flow" needs "x" and "y"`)
		}
		a.Payload["flow"] = Encode(edited)
	}
	if size := len(Encode(Result{OK: true, Answer: a})); size > maxResultBytes {
		return nil, longAnswerError{tooLong("answer", size, maxResultBytes)}
	}
	return a, nil
}
