package hook

import (
	"bytes"

	"github.com/buddy-avatar/buddy/cmd/internal/state"
)

// Exec follows the output of one "codex exec --json".
type Exec struct {
	// Dir is where Codex runs, which its output does not say.
	Dir string

	session string
	failing bool // the last line was an error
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
	x.failing = kind == "error" // also sent for a mere reconnect, so it counts only at the end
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
		return []state.Message{meta, x.message(state.TurnStart, nil)}
	case "turn.completed":
		return x.end(state.EndCompleted)
	case "turn.failed":
		return x.end(state.EndError)
	case "item.started", "item.completed":
		item := fields["item"]
		id, tool, status := item.Get("id").Str, item.Get("type").Str, item.Get("status").Str
		if !isTool(tool) {
			break
		}
		// Some items complete without having started.
		call := x.message(state.ToolCall, map[string]any{"callId": id, "name": tool})
		if kind == "item.started" {
			return []state.Message{call}
		}
		failed := status == "failed" || status == "declined"
		return []state.Message{call, x.message(state.ToolResult, map[string]any{"callId": id, "isError": failed})}
	}
	return []state.Message{x.message(state.Activity, nil)}
}

// End returns the messages for the end of the output. They end a turn left open.
func (x *Exec) End() []state.Message {
	switch {
	case x.session == "":
		return nil
	case x.failing:
		return x.end(state.EndError)
	}
	return x.end(state.EndInterrupted)
}

func (x *Exec) end(kind string) []state.Message {
	return []state.Message{x.message(state.AgentHook, state.Hook{Source: state.SourceCodex, Name: state.HookEnd, Detail: kind})}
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
