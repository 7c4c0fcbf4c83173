package clienttest

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// A Terminal is a client's window in tmux.
type Terminal struct {
	machine *Machine
	name    string
}

// Open runs a command in a terminal of its own.
func (m *Machine) Open(command ...string) *Terminal {
	m.Helper()
	t := &Terminal{m, rand.Text()}
	m.Exec("tmux", append([]string{"-f", "/tmp/tmux.conf", "new-session", "-d", "-x", "120", "-y", "50", "-c", Project, "-s", t.name, "env"}, command...)...)
	m.Cleanup(func() {
		if m.Failed() {
			m.Log("the screen:\n", t.Screen())
		}
	})
	return t
}

// Screen returns the text that is on screen.
func (t *Terminal) Screen() string {
	return strings.TrimSpace(t.machine.Exec("tmux", "capture-pane", "-p", "-t", t.name))
}

// Await returns once a text is on screen.
func (t *Terminal) Await(text string) {
	t.machine.Helper()
	t.machine.Until(func() bool { return strings.Contains(t.Screen(), text) }, func() string { return fmt.Sprintf("%q on screen", text) })
}

// Press sends keys by the names that tmux has for them.
func (t *Terminal) Press(keys ...string) {
	t.machine.Exec("tmux", append([]string{"send-keys", "-t", t.name}, keys...)...)
}

// Submit types a line and presses Enter. The line is pasted, since both clients
// take an Enter that follows fast typing for part of a paste.
func (t *Terminal) Submit(line string) {
	t.machine.Helper()
	before := strings.Count(t.Screen(), line)
	t.machine.Exec("tmux", "set-buffer", "--", line, ";", "paste-buffer", "-p", "-t", t.name)
	t.machine.Until(func() bool { return strings.Count(t.Screen(), line) > before }, func() string { return "the typed " + line })
	t.Press("Enter")
}

func (m *Machine) program(pattern string) string {
	m.Helper()
	paths, _ := filepath.Glob(clientsDir + "/node_modules/" + pattern) // the patterns are well formed
	if len(paths) == 0 {
		m.Fatalf("%s has no %s", clientsVariable, pattern)
	}
	return paths[0]
}

// Claude starts Claude Code with buddy's hooks, and returns when it takes a prompt.
func (m *Machine) Claude(args ...string) *Terminal {
	m.Helper()
	const config = homeDir + "/claude"
	var settings map[string]any
	m.check(json.Unmarshal([]byte(m.Exec(Buddy, "hook", "config", "claude")), &settings))
	settings["permissions"] = map[string]any{"defaultMode": "default"}
	text, err := json.Marshal(settings)
	m.check(err)
	m.Write(config+"/settings.json", string(text))
	m.Write(config+"/.claude.json", `{"hasCompletedOnboarding": true, "theme": "dark", "customApiKeyResponses": {"approved": ["dummy"]},
		"projects": {"`+Project+`": {"hasTrustDialogAccepted": true}}}`)

	t := m.Open(append([]string{
		"CLAUDE_CONFIG_DIR=" + config, "ANTHROPIC_API_KEY=dummy", "ANTHROPIC_BASE_URL=" + m.modelURL, "CLAUDE_CODE_MAX_RETRIES=2",
		"DISABLE_TELEMETRY=1", "DISABLE_AUTOUPDATER=1", "DISABLE_ERROR_REPORTING=1", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
		m.program("@anthropic-ai/claude-code-linux-*/claude"),
	}, args...)...)
	t.Await("❯")
	t.awaitInput()
	return t
}

// awaitInput returns once keys arrive, which is a while after the prompt is drawn.
func (t *Terminal) awaitInput() {
	t.machine.Helper()
	const probe = "§"
	t.machine.Until(func() bool { t.Press("-l", probe); return strings.Contains(t.Screen(), probe) }, func() string { return "keys to arrive" })
	t.machine.Until(func() bool { t.Press("C-u"); return !strings.Contains(t.Screen(), probe) }, func() string { return "an empty prompt" })
}

// CodexCommand sets Codex up with buddy's hooks, and returns the command that
// runs it. Config is TOML to add to its settings, such as an [mcp_servers.NAME] table.
func (m *Machine) CodexCommand(config string) []string {
	m.Helper()
	const dir = homeDir + "/codex"
	if _, err := os.Stat(dir); err != nil { // later starts keep the trust that Codex has saved
		m.Write(dir+"/hooks.json", m.Exec(Buddy, "hook", "config", "codex"))
		m.Write(dir+"/config.toml", fmt.Sprintf(`model = "mock-model"
model_provider = "mock"
approval_policy = "on-request"
sandbox_mode = "workspace-write"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
%s
[model_providers.mock]
name = "mock"
base_url = %q
env_key = "MOCK_KEY"
wire_api = "responses"
request_max_retries = 1
stream_max_retries = 1
[projects.%q]
trust_level = "trusted"
`, config, m.modelURL+"/v1", Project))
	}
	return []string{"env", "CODEX_HOME=" + dir, "MOCK_KEY=dummy", m.program("@openai/codex-linux-*/vendor/*/bin/codex")}
}

// Codex starts [Machine.CodexCommand] for the first time, trusts the hooks, and returns when it takes a prompt.
func (m *Machine) Codex(config string) *Terminal {
	m.Helper()
	t := m.Open(m.CodexCommand(config)...)
	t.Await("Hooks need review")
	// Codex drops the keys that come just after the question. Unlike Down, the choice's number can be repeated.
	m.Until(func() bool { t.Press("2"); return !strings.Contains(t.Screen(), "› 1. Review hooks") }, func() string { return "a choice" })
	if strings.Contains(t.Screen(), "› 2. Trust all") {
		t.Press("Enter")
	}
	t.Await("mock-model")
	t.awaitInput()
	return t
}
