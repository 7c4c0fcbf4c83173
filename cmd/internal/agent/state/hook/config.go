package hook

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
)

// Notify names Codex's notify setting, the only source that its early releases have.
const Notify = "notify"

// Config returns the settings that make an agent run "PROGRAM hook", and the
// file they belong in. The agent is a source or [Notify].
func Config(agent, program string) (text, file string, err error) {
	names := []string{
		"SessionStart", "SessionEnd", "UserPromptSubmit", "PreToolUse", "PermissionRequest", "PostToolUse",
		"Stop", "SubagentStart", "SubagentStop", "PreCompact", "PostCompact",
	}
	switch agent {
	case state.SourceClaude:
		file = "~/.claude/settings.json"
		names = append(names, "PostToolUseFailure", "PermissionDenied", "PostToolBatch",
			"Elicitation", "ElicitationResult", "Notification", "StopFailure")
	case state.SourceCodex:
		file = "~/.codex/hooks.json"
		names = append(names, "Interrupt")
	case Notify:
		list, err := json.Marshal([]string{program, "hook", Notify}) // which is also TOML
		return "notify = " + string(list), "~/.codex/config.toml, above any [table]", err
	default:
		return "", "", fmt.Errorf("unknown agent %q (want claude, codex or notify)", agent)
	}

	type object = map[string]any
	command := object{"type": "command", "command": shellWord(filepath.ToSlash(program)) + " hook " + agent}
	hooks := object{}
	for _, name := range names {
		hooks[name] = []object{{"hooks": []object{command}}}
	}
	settings, err := json.MarshalIndent(object{"hooks": hooks}, "", "  ")
	return string(settings), file, err
}

func shellWord(text string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:@"
	if strings.Trim(text, plain) == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
