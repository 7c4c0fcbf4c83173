// Package statetest plays scripted scenarios through the state package, for its
// own tests and for those of the viewers built on it.
package statetest

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"slices"
	"testing"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/hook"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
)

// The expected values are model-labelled, and the hook payloads are built from
// their vendors' documentation.
//
//go:embed testdata/*.jsonl
var own embed.FS

// A Case is one scenario, starting from an empty table.
type Case struct {
	Name    string `json:"name"`
	Session string `json:"session"` // for steps that name none
	Steps   []Step `json:"steps"`
}

// A Step is one action at a moment.
type Step struct {
	At      int64  `json:"at"`
	Session string `json:"session,omitempty"`

	Event     json.RawMessage `json:"event,omitempty"`
	Claude    json.RawMessage `json:"claude,omitempty"`    // a hook's payload
	Codex     json.RawMessage `json:"codex,omitempty"`     // a hook's or notify's payload
	CodexExec json.RawMessage `json:"codexExec,omitempty"` // a line; null ends the output

	Select  json.RawMessage `json:"select,omitempty"` // a session's id, or null
	Visible *bool           `json:"visible,omitempty"`
	// Expect holds fields of the session's row, "exists", "petFile", and the
	// viewer's "display", "active" and "cue".
	Expect map[string]any `json:"expect,omitempty"`
}

// A Sync is a step at which a viewer looks, with what the server then shows.
// It encodes as JSON, for viewers written in JavaScript.
type Sync struct {
	Step
	Snapshot state.Snapshot  `json:"snapshot"`
	PetFile  state.PetStatus `json:"petFile"`
}

// Cases returns the project's own scenarios.
func Cases(t testing.TB) []Case {
	t.Helper()
	return load(t, own, "testdata/*.jsonl")
}

// overturned names the reference scenarios that buddy answers otherwise, and why.
// Its own scenarios have the answer that it gives.
var overturned = map[string]string{
	"ending: token limit is idle for the avatar and error for the pet": "no failure shows as idle",
	"claude: manual compaction opens nothing":                          "Claude Code is busy while it compacts",
	"codex: denied call is closed by the next call":                    "a second call streams in during a prompt; a denial sends Interrupt",
	"codex: exec stream is cut off":                                    "no failure shows as idle",
	"time: done boundary":                                              "an unread turn stays active",
	"time: idle rows are evicted, blocked rows are not":                "an unread turn is kept",
	"time: closed session lingers five minutes":                        "an unread failure is kept",
	"claude: done survives the end of the process":                     "an unread turn is kept",
}

// ReferenceCases returns the scenarios in the reference folder, or skips the test.
func ReferenceCases(t testing.TB) []Case {
	t.Helper()
	return slices.DeleteFunc(load(t, os.DirFS(testenv.ReferenceDir(t)), "cases/*.jsonl"), func(c Case) bool { return overturned[c.Name] != "" })
}

func load(t testing.TB, files fs.FS, pattern string) []Case {
	t.Helper()
	var cases []Case
	names, _ := fs.Glob(files, pattern) // the patterns are well formed
	for _, name := range names {
		data, err := fs.ReadFile(files, name)
		if err != nil {
			t.Fatal(err)
		}
		for in := json.NewDecoder(bytes.NewReader(data)); in.More(); {
			var c Case
			if err := in.Decode(&c); err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			cases = append(cases, c)
		}
	}
	if len(cases) == 0 {
		t.Fatalf("no cases match %s", pattern)
	}
	return cases
}

// Play runs the case and returns its select, visible and expect steps, each
// with its Session filled in. Hooks take their real path: reduced, encoded and parsed.
func (c Case) Play(t testing.TB) []Sync {
	t.Helper()
	var (
		table state.Table
		exec  hook.Exec
		syncs []Sync
	)
	for _, step := range c.Steps {
		if step.Session == "" {
			step.Session = c.Session
		}
		if step.Select != nil || step.Visible != nil || step.Expect != nil {
			syncs = append(syncs, Sync{step, table.Changes(0, step.At), table.Pet(step.At).Status})
			continue
		}
		events, err := step.events(&exec)
		for _, e := range events {
			err = errors.Join(err, table.Apply(&e, step.At))
		}
		if err != nil {
			t.Fatalf("at %d: %v", step.At, err)
		}
	}
	return syncs
}

func (s Step) events(exec *hook.Exec) ([]state.Event, error) {
	switch {
	case s.Event != nil:
		e, err := state.ParseEvent(s.Event)
		e.Session = s.Session
		return []state.Event{e}, err
	case s.Claude != nil:
		return reduce(state.SourceClaude, s.Claude)
	case s.Codex != nil:
		return reduce(state.SourceCodex, s.Codex)
	case string(s.CodexExec) == "null":
		return deliver(exec.End(state.EndCompleted, "")...)
	case s.CodexExec != nil:
		return deliver(exec.Line(s.CodexExec)...)
	}
	return nil, errors.New("the step has no known action")
}

func reduce(source string, payload []byte) ([]state.Event, error) {
	message, err := hook.Reduce(source, payload, func(string) string { return "" })
	if err != nil {
		return nil, nil // the hook command, too, sends nothing and succeeds
	}
	return deliver(message)
}

func deliver(messages ...state.Message) ([]state.Event, error) {
	events := make([]state.Event, len(messages))
	for i, message := range messages {
		line, err := json.Marshal(message)
		if err == nil {
			events[i], err = state.ParseEvent(line)
		}
		if err != nil {
			return nil, err
		}
	}
	return events, nil
}
