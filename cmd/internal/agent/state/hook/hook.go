// Package hook reduces what Claude Code and Codex report to messages that are
// safe to send on: small, and free of prompts, arguments and outputs.
package hook

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/tidwall/gjson"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
)

// errIgnored is returned for a payload that is in order but says nothing about
// the agent the user is watching.
var errIgnored = errors.New("hook: nothing to report")

// Reduce turns a hook's payload, or the argument of Codex's notify command,
// into a message. The source is [state.SourceClaude] or [state.SourceCodex].
//
// The agent waits while its hook runs, so the payload is skimmed for a few
// fields rather than decoded: its size hardly matters.
func Reduce(source string, payload []byte) (state.Message, error) {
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
	if source == state.SourceCodex {
		h.Turn = fields["turn_id"].Str
		if fields["type"].Str == "agent-turn-complete" {
			session, h.Name, h.Turn = fields["thread-id"].Str, "Stop", fields["turn-id"].Str
		}
		// The automatic reviewer sends a prompt and never a Stop.
		if fields["model"].Str == "codex-auto-review" {
			return state.Message{}, errIgnored
		}
	}
	if h.Name == "" || session == "" || len(session) > state.MaxIDBytes {
		return state.Message{}, errors.New("hook: the payload is not a JSON object with hook_event_name and session_id")
	}

	// Each field is taken only from the hook in which it is a plain word:
	// "error" is a code in StopFailure but a tool's output in PostToolUseFailure.
	switch h.Name {
	case "SessionStart":
		h.Detail = fields["source"].Str
	case "Notification":
		h.Detail = fields["notification_type"].Str
	case "StopFailure":
		h.Detail = fields["error"].Str
	case "Elicitation", "ElicitationResult":
		h.Detail = fields["mcp_server_name"].Str
	case "PreToolUse", "PermissionRequest":
		h.Input = digest([]byte(fields["tool_input"].Raw))
	case "PostToolUseFailure":
		h.Interrupt = fields["is_interrupt"].Type == gjson.True
	case "PostToolBatch":
		for _, call := range fields["tool_calls"].Array() {
			h.Batch = append(h.Batch, call.Get("tool_use_id").Str)
		}
	}
	return state.Message{Session: source + ":" + session, Type: state.AgentHook, Data: h.Trimmed()}, nil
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
