package hook

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
)

// Exec follows the output of one "codex exec --json".
type Exec struct {
	// Dir is where Codex runs, which its output does not say.
	Dir string

	session string
	open    bool // a turn is
	failed  bool // the last turn did
	ending  []state.Message
	calls   []call
}

type call struct {
	ID   string `json:"callId"`
	Tool string `json:"name"`
}

// Session returns the session's id, or "" until the output has given one.
func (x *Exec) Session() string { return x.session }

// Line returns the messages for the next line of output, which may be anything.
func (x *Exec) Line(line []byte) []state.Message {
	if len(bytes.TrimSpace(line)) == 0 {
		return nil
	}
	fields := skim(line)
	kind := fields["type"].Str
	if id := fields["thread_id"].Str; kind == "thread.started" && id != "" {
		x.session = state.SourceCodex + ":" + id
	}
	if x.session == "" {
		return nil
	}

	meta := x.message(state.SessionMeta, state.Meta{Dir: x.Dir, Source: state.SourceCodex})
	switch kind {
	case "thread.started":
		return []state.Message{meta}
	case "turn.started":
		x.open, x.calls = true, nil
		return []state.Message{meta, x.message(state.TurnStart, nil)}
	case "turn.completed":
		return x.end(state.EndCompleted, "")
	case "turn.failed":
		x.open = true // it may fail before it starts
		return x.end(state.EndError, "")
	case "item.started", "item.completed":
		item := fields["item"]
		id, tool, status := item.Get("id").Str, item.Get("type").Str, item.Get("status").Str
		if !isTool(tool) {
			break
		}
		// Some items complete without having started.
		c := call{strings.Clone(id), strings.Clone(tool)}
		x.calls = slices.DeleteFunc(x.calls, func(open call) bool { return open == c })
		if kind == "item.started" {
			x.calls = append(x.calls[:min(len(x.calls), state.MaxOpenCalls-1)], c)
			return []state.Message{x.message(state.ToolCall, c)}
		}
		failed := status == "failed" || status == "declined"
		return []state.Message{x.message(state.ToolCall, c), x.message(state.ToolResult, map[string]any{"callId": c.ID, "isError": failed})}
	}
	return []state.Message{x.message(state.Activity, nil)}
}

// Recap returns messages that tell a server of the turn under way, if there is
// one. They change nothing on a server that knows of it already.
func (x *Exec) Recap() []state.Message {
	if !x.open {
		return nil
	}
	recap := []state.Message{x.ensure()}
	for _, c := range x.calls {
		recap = append(recap, x.message(state.ToolCall, c))
	}
	return append(recap, x.message(state.Heartbeat, nil))
}

func (x *Exec) ensure() state.Message {
	return x.message(state.AgentHook, state.Hook{Source: state.SourceCodex, Name: state.HookEnsure, Dir: x.Dir})
}

// End returns the messages for the end of Codex, whose process ended with a kind
// and code. A turn left open has failed, unless the user stopped it.
func (x *Exec) End(kind, code string) []state.Message {
	if x.session == "" {
		return nil
	}
	if kind == state.EndError && !x.open && !x.failed { // before its turn began, or after it
		x.open = true
	}
	if kind != state.EndAborted {
		kind, code = state.EndError, cmp.Or(code, "CUT_OFF")
	}
	return x.end(kind, code)
}

// Ending returns the messages that tell a server which knows nothing how the last turn ended.
func (x *Exec) Ending() []state.Message { return x.ending }

func (x *Exec) end(kind, code string) []state.Message {
	if !x.open {
		return nil
	}
	x.open, x.calls, x.failed = false, nil, kind == state.EndError
	end := x.message(state.AgentHook, state.Hook{Source: state.SourceCodex, Name: state.HookEnd, Detail: kind, Code: code})
	x.ending = []state.Message{x.ensure(), end} // the server may not have heard it begin
	return x.ending
}

func (x *Exec) message(kind string, data any) state.Message {
	return state.Message{Session: x.session, Type: kind, Data: data}
}

func isTool(item string) bool {
	switch item {
	case "command_execution", "file_change", "mcp_tool_call", "web_search", "collab_tool_call":
		return true
	}
	return false
}
