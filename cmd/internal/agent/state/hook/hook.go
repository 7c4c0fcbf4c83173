// Package hook reduces what Claude Code and Codex report to messages that are
// safe to send on: small, and free of prompts, arguments and outputs.
package hook

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
)

// errIgnored is returned for a payload that is in order but says nothing about
// the agent the user is watching.
var errIgnored = errors.New("hook: nothing to report")

// Reduce turns a hook's payload, or the argument of Codex's notify command,
// into a message. The source is [state.SourceClaude] or [state.SourceCodex], and
// getenv reads the environment that it gave the hook.
//
// The agent waits while its hook runs, so the payload is skimmed for a few
// fields rather than decoded: its size hardly matters.
func Reduce(source string, payload []byte, getenv func(string) string) (state.Message, error) {
	if source != state.SourceClaude && source != state.SourceCodex {
		return state.Message{}, fmt.Errorf("hook: unknown agent %q (want claude or codex)", source)
	}
	fields := skim(payload)
	session := fields["session_id"].Str
	h := state.Hook{
		Source: source,
		Name:   fields["hook_event_name"].Str,
		Child:  fields["agent_id"].Str,
		Dir:    fields["cwd"].Str,
		Tool:   fields["tool_name"].Str,
		Call:   fields["tool_use_id"].Str,
	}
	switch notify := fields["type"].Str == "agent-turn-complete"; {
	case source == state.SourceClaude:
		h.Turn, h.Client = fields["prompt_id"].Str, claudeClient(getenv)
	case fields["model"].Str == "codex-auto-review", // it sends a prompt and never a Stop
		notify && !isUsersThread(fields, codexHome(getenv)):
		return state.Message{}, errIgnored
	case notify:
		session, h.Name, h.Turn = fields["thread-id"].Str, "Stop", fields["turn-id"].Str
	default:
		h.Turn = fields["turn_id"].Str
		if path := fields["transcript_path"].Str; path != "" {
			h.Client = &state.Client{Dir: codexHome(getenv), PID: codexPID(), Transcript: path, Host: state.ThisHost()}
		}
	}
	if h.Name == "" || session == "" || len(session) > state.MaxIDBytes {
		return state.Message{}, errors.New("hook: the payload is not a JSON object with hook_event_name and session_id")
	}

	readParticulars(&h, fields)
	return state.Message{Session: source + ":" + session, Type: state.AgentHook, Data: h.Trimmed()}, nil
}

// Subject groups the messages from [Reduce] of which a server that was away needs
// only the last. It is "" for one that says nothing without those before it.
func Subject(m state.Message) string {
	switch h := m.Data.(state.Hook); h.Name {
	case "UserPromptSubmit", "PreToolUse", "PermissionRequest", "Stop", "StopFailure", "SubagentStop", "Interrupt":
		return m.Session + "/" + h.Child
	case "PostToolUse", "PostToolUseFailure":
		return m.Session + "/" + h.Child + " result"
	case "SessionEnd":
		return m.Session + " end"
	}
	return ""
}

// taskNotice begins the prompt by which Claude Code tells its model that a background task has ended.
var taskNotice = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)^<task-notification>\s*<task-id>([\w-]+)</task-id>.*?<status>(\w+)</status>`)
})

// readParticulars takes each field only from the hook in which it is a plain
// word: "error" is a code in StopFailure but a tool's output in PostToolUseFailure.
func readParticulars(h *state.Hook, fields map[string]gjson.Result) {
	switch h.Name {
	case "SessionStart":
		h.Detail = fields["source"].Str
	case "SessionEnd":
		h.Detail = fields["reason"].Str
	case "Notification":
		h.Detail = fields["notification_type"].Str
	case "StopFailure":
		h.Detail = fields["error"].Str
	case "PreCompact", "PostCompact":
		h.Detail = fields["trigger"].Str
	case "Elicitation", "ElicitationResult":
		h.Detail = fields["mcp_server_name"].Str
	case "UserPromptSubmit":
		if match := taskNotice().FindStringSubmatch(fields["prompt"].Str); match != nil {
			h.Task, h.Detail = match[1], match[2]
		}
	case "PreToolUse", "PermissionRequest":
		input := fields["tool_input"]
		// Codex adds a description when it asks about a command.
		h.Input = digest([]byte(cmp.Or(input.Get("command").Raw, input.Raw)))
	case "PostToolUse":
		if h.Tool == "TaskStop" {
			h.Task, h.Detail = fields["tool_input"].Get("task_id").Str, "killed"
		}
	case "PostToolUseFailure":
		h.Interrupt = fields["is_interrupt"].Type == gjson.True
	case "PostToolBatch":
		for _, call := range fields["tool_calls"].Array() {
			h.Batch = append(h.Batch, call.Get("tool_use_id").Str)
		}
	case "Stop":
		if tasks := fields["background_tasks"]; tasks.IsArray() {
			h.Background = []string{}
			for _, task := range tasks.Array() {
				// A shell or a monitor, such as a development server, may never end, and the agent does not wait for it.
				if kind := task.Get("type").Str; task.Get("status").Str == "running" && kind != "shell" && kind != "monitor" {
					h.Background = append(h.Background, task.Get("id").Str)
				}
			}
		}
	}
}

// skim returns an object's fields, unchecked and undecoded below the top level.
func skim(object []byte) map[string]gjson.Result {
	// PowerShell puts a byte order mark before text that it pipes.
	return gjson.ParseBytes(bytes.TrimPrefix(object, []byte("\uFEFF"))).Map()
}

// digest identifies a JSON value. Spacing and the order of keys do not count,
// except in values so large that decoding them would delay the agent.
func digest(value []byte) string {
	const maxDecoded = 1 << 20
	var decoded any
	if len(value) <= maxDecoded && json.Unmarshal(value, &decoded) == nil {
		value, _ = json.Marshal(decoded) // what was just decoded encodes
	}
	sum := sha256.Sum256(value)
	return hex.EncodeToString(sum[:8])
}
