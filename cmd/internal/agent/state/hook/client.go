package hook

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/shirou/gopsutil/v4/process"
	"github.com/tidwall/gjson"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
)

// configDir returns the folder that a variable names, or else a client's usual one, or "".
func configDir(getenv func(string) string, variable, usual string) string {
	dir := getenv(variable)
	if home := cmp.Or(getenv("HOME"), getenv("USERPROFILE")); dir == "" && home != "" {
		dir = filepath.Join(home, usual)
	}
	if dir != "" {
		dir, _ = filepath.Abs(dir) // without one there is no status to read
	}
	return dir
}

func claudeClient(getenv func(string) string) *state.Client {
	pid, err := strconv.Atoi(getenv("CLAUDE_PID"))
	if err != nil {
		return nil
	}
	return &state.Client{Dir: configDir(getenv, "CLAUDE_CONFIG_DIR", ".claude"), PID: pid, Host: state.ThisHost()}
}

func codexHome(getenv func(string) string) string { return configDir(getenv, "CODEX_HOME", ".codex") }

// codexPID returns the Codex that has run this process, perhaps through a shell, or 0.
func codexPID() int {
	p := &process.Process{Pid: int32(os.Getppid())}
	for range 2 {
		if name, _ := p.Name(); strings.HasPrefix(name, "codex") { // one that cannot be read has none
			return int(p.Pid)
		}
		parent, _ := p.Ppid()
		p = &process.Process{Pid: parent}
	}
	return 0
}

// isUsersThread reports whether Codex's notify is about a conversation, rather
// than the hidden thread that writes its title, or a subagent.
func isUsersThread(fields map[string]gjson.Result, codexHome string) bool {
	if strings.HasPrefix(fields["input-messages"].Get("0").Str, "Generate a concise, single-line task title") {
		return false
	}
	// A subagent has no client, but nor has any thread of an early release. The start of its transcript tells.
	if fields["client"].Str != "" || codexHome == "" {
		return true
	}
	sessions := os.DirFS(filepath.Join(codexHome, "sessions"))
	names, _ := fs.Glob(sessions, "*/*/*/rollout-*-"+fields["thread-id"].Str+".jsonl") // an id that is no pattern has no file
	if len(names) == 0 {
		return true
	}
	file, err := sessions.Open(names[0])
	if err != nil {
		return true
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, 4<<10))
	return !gjson.GetBytes(head, "payload.source.subagent").Exists()
}
