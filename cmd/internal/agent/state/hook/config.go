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

// Config returns the settings that make an agent run "PROGRAM hook", and
// what to do with them. The agent is a source or [Notify].
func Config(agent, program string) (text, advice string, err error) {
	names := []string{
		"SessionStart", "SessionEnd", "UserPromptSubmit", "PreToolUse", "PermissionRequest", "PostToolUse",
		"Stop", "SubagentStart", "SubagentStop", "PreCompact", "PostCompact",
	}
	switch agent {
	case state.SourceClaude:
		advice = "merge this into ~/.claude/settings.json"
		names = append(names, "PostToolUseFailure", "PermissionDenied", "PostToolBatch",
			"Elicitation", "ElicitationResult", "Notification", "StopFailure")
	case state.SourceCodex:
		advice = `merge this into ~/.codex/hooks.json. Then start codex, and trust the hooks at "Hooks need review" (or in /hooks): ` +
			`until then none runs, and "codex exec" does not say so`
		names = append(names, "Interrupt")
	case Notify:
		list, err := json.Marshal([]string{program, "hook", Notify}) // which is also TOML
		return "notify = " + string(list), "merge this into ~/.codex/config.toml, above any [table]", err
	default:
		return "", "", fmt.Errorf("unknown agent %q (want claude, codex or notify)", agent)
	}

	type object = map[string]any
	command := object{"type": "command", "command": shellWord(filepath.ToSlash(program)) + " hook " + agent}
	hooks := object{}
	for _, name := range names {
		hooks[name] = []object{{"hooks": []object{command}}}
	}
	if agent == state.SourceClaude { // it comes for each line of text, only as a sign of life
		hooks["MessageDisplay"] = []object{{"hooks": []object{{"type": "command", "command": command["command"], "async": true}}}}
	}
	settings, err := json.MarshalIndent(object{"hooks": hooks}, "", "  ")
	return string(settings), advice, err
}

func shellWord(text string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:@"
	if strings.Trim(text, plain) == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
