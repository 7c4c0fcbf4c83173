// Package cards lets a waiting agent ask its user. The agent posts a card of
// HTML or a graph, and its request stays open until the card ends.
//
// The server decides what is valid, when time is up and which answer counts.
// The modules in the folder card only draw.
package cards

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"
)

// A Card is a question, with the parameters of the tool buddy_card. It has
// either HTML or a flow.
type Card struct {
	HTML      string          `json:"html,omitempty"`
	Flow      *flow           `json:"flow,omitempty"`
	Title     string          `json:"title,omitempty"` // the view has a default in each language
	Data      json.RawMessage `json:"data,omitempty"`
	Height    *float64        `json:"height,omitempty"`
	Actions   []action        `json:"actions,omitempty"`
	TimeoutMs *float64        `json:"timeoutMs,omitempty"`
}

type action struct {
	ID    string `json:"id"`
	Label string `json:"label"`
}

// Parse reads a card from JSON, and fills in and clamps its numbers. An error
// names the parameter at fault.
func Parse(text []byte) (*Card, error) {
	c := new(Card)
	if err := decode(text, "card", c); err != nil {
		return nil, err
	}
	if err := c.check(); err != nil {
		return nil, err
	}
	height := float64(htmlHeight)
	if c.Flow != nil {
		c.HTML, height = "", flowHeight
	}
	c.Height = clamp(c.Height, height, minHeight, maxHeight)
	c.TimeoutMs = clamp(c.TimeoutMs, millis(defaultTimeout), millis(MinTimeout), millis(MaxTimeout))
	return c, nil
}

func (c *Card) check() error {
	switch blank := strings.TrimSpace(c.HTML) == ""; {
	case blank == (c.Flow == nil):
		return errors.New(`a card needs exactly one of "html" and "flow"`)
	case len(c.HTML) > maxHTMLBytes:
		return tooLong("html", len(c.HTML), maxHTMLBytes)
	case len(c.Title) > maxTextBytes:
		return tooLong("title", len(c.Title), maxTextBytes)
	case len(c.Data) > maxDataBytes:
		return tooLong("data", len(c.Data), maxDataBytes)
	case len(c.Data) > 0 && c.Data[0] != '{' && string(c.Data) != "null":
		return errors.New(`"data" must be an object`)
	case len(c.Actions) > maxActions:
		return fmt.Errorf(`"actions" lists %d (at most %d)`, len(c.Actions), maxActions)
	}
	for i, a := range c.Actions {
		switch name := fmt.Sprintf("actions[%d]", i); {
		case len(a.ID) > maxTextBytes || len(a.Label) > maxTextBytes:
			return tooLong(name, max(len(a.ID), len(a.Label)), maxTextBytes)
		case strings.TrimSpace(a.ID) == "":
			return fmt.Errorf(`%q needs an "id"`, name)
		case slices.Contains(reserved, a.ID):
			return fmt.Errorf("%q has the reserved id %q (want none of %s)", name, a.ID, strings.Join(reserved, ", "))
		case slices.ContainsFunc(c.Actions[:i], func(b action) bool { return b.ID == a.ID }):
			return fmt.Errorf("%q repeats the id %q", name, a.ID)
		}
	}
	if c.Flow == nil {
		return nil
	}
	if size := len(Encode(c.Flow)); size > maxFlowBytes {
		return tooLong("flow", size, maxFlowBytes)
	}
	return c.Flow.check()
}

func (c *Card) timeout() time.Duration { return time.Duration(*c.TimeoutMs) * time.Millisecond }

// size is about how many bytes of memory a card takes while it waits.
func (c *Card) size() int64 {
	const connection = 32 << 10 // measured, with its goroutines
	return int64(connection + len(c.HTML) + len(c.Data))
}

func millis(d time.Duration) float64 { return float64(d.Milliseconds()) }

func clamp(given *float64, usual, low, high float64) *float64 {
	if given == nil {
		return &usual
	}
	return new(min(max(*given, low), high))
}

func tooLong(name string, size, limit int) error {
	return fmt.Errorf("%q has %d bytes (at most %d)", name, size, limit)
}

// decode is [json.Unmarshal] with errors in the sender's terms. The whole value goes by name.
func decode(text []byte, name string, into any) error {
	if len(text) == 0 {
		return fmt.Errorf("%q is missing", name)
	}
	err := json.Unmarshal(text, into)
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return err
	}
	if wrong.Field != "" {
		name = wrong.Field
	}
	want := "an object"
	switch wrong.Type.Kind() {
	case reflect.String:
		want = "a string"
	case reflect.Float64:
		want = "a number"
	case reflect.Slice:
		want = "a list"
	}
	return fmt.Errorf("%q has a JSON %s where %s belongs", name, wrong.Value, want)
}

// Encode returns a card, request or result as JSON. It spends no bytes on
// escaping HTML, since limits count them.
func Encode(value any) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // all that comes here was decoded from JSON
	return bytes.TrimSpace(text.Bytes())
}
