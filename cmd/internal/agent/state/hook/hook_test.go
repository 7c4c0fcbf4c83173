package hook

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
)

func noEnvironment(string) string { return "" }

func encode(t *testing.T, v any) string {
	t.Helper()
	data, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestNothingPrivateLeavesAHook(t *testing.T) {
	secret := strings.Repeat("SECRET", 200_000)
	for _, name := range []string{"UserPromptSubmit", "PreToolUse", "PermissionRequest", "PostToolUse", "PostToolUseFailure", "PostToolBatch", "Notification", "Elicitation", "Stop"} {
		call := map[string]any{"tool_use_id": "u", "tool_input": map[string]any{"command": secret}, "tool_response": secret}
		payload := encode(t, map[string]any{
			"hook_event_name": name, "session_id": "c", "tool_input": call["tool_input"], "tool_calls": []any{call},
			"prompt": secret, "error": secret, "message": secret, "last_assistant_message": secret, "transcript_path": "SECRET",
		})
		message, err := Reduce(state.SourceClaude, []byte(payload), noEnvironment)
		if sent := encode(t, message); err != nil || strings.Contains(sent, "SECRET") || len(sent) > 200 {
			t.Errorf("%s sends %.300s (error %v)", name, sent, err)
		}
	}
}

func TestNothingPrivateLeavesCodexExec(t *testing.T) {
	var x Exec
	var sent []state.Message
	for _, line := range []string{
		`a banner: SECRET`,
		`{"type":"thread.started","thread_id":"x"}`,
		`{"type":"item.completed","item":{"id":"0","type":"agent_message","text":"SECRET"}}`,
		`{"type":"item.completed","item":{"id":"1","type":"command_execution","command":"SECRET","aggregated_output":"SECRET"}}`,
		`{"type":"turn.failed","error":{"message":"SECRET"}}`,
	} {
		sent = append(sent, x.Line([]byte(line))...)
	}
	if text := encode(t, sent); len(sent) != 6 || strings.Contains(text, "SECRET") {
		t.Errorf("sent %s, want six messages with nothing private", text)
	}
}

func TestEqualInputsHaveEqualDigests(t *testing.T) {
	want := digest([]byte(`{"a":1,"b":["é"]}`))
	if got := digest([]byte(`{ "b": ["\u00e9"], "a": 1.0 }`)); got != want {
		t.Errorf("another spelling has the digest %s, want %s", got, want)
	}
	if digest([]byte(`{"a":2,"b":["é"]}`)) == want {
		t.Error("another value has the same digest")
	}
}

func TestPayloadsThatSayNothingAreErrors(t *testing.T) {
	for _, payload := range []string{``, `hello`, `[]`, `{"session_id":"c"}`, `{"hook_event_name":"Stop","session_id":7}`} {
		if message, err := Reduce(state.SourceClaude, []byte(payload), noEnvironment); err == nil {
			t.Errorf("%q gave %+v", payload, message)
		}
	}
	review := []byte(`{"hook_event_name":"Stop","session_id":"x","model":"codex-auto-review"}`)
	if _, err := Reduce(state.SourceCodex, review, noEnvironment); !errors.Is(err, errIgnored) {
		t.Errorf("the automatic reviewer gave %v, want errIgnored", err)
	}
	if _, err := Reduce("gemini", review, noEnvironment); err == nil {
		t.Error("an unknown agent was accepted")
	}
}

func FuzzReduce(f *testing.F) {
	f.Add([]byte("\uFEFF" + `{"hook_event_name":"PreToolUse","session_id":"c","tool_input":{"a":[1]},"agent_id":"k"}`))
	f.Add([]byte(`{"hook_event_name":"PostToolBatch","session_id":"c","tool_calls":[{"tool_use_id":"u"},3]}`))
	f.Add([]byte(`{"type":"agent-turn-complete","thread-id":"x","turn-id":"t"}`))
	f.Add([]byte(`{"type":"item.completed","item":{"id":"1","type":"web_search"}}`))
	f.Fuzz(func(t *testing.T, payload []byte) {
		messages := (&Exec{session: "codex:x"}).Line(payload)
		if message, err := Reduce(state.SourceCodex, payload, noEnvironment); err == nil {
			messages = append(messages, message)
		}
		for _, message := range messages {
			if _, err := state.ParseEvent([]byte(encode(t, message))); err != nil {
				t.Errorf("the server refuses %+v: %v", message, err)
			}
		}
	})
}
