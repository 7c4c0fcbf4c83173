//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"strings"
)

func init() { suites["hook"] = suite{"The time that a hook adds to each tool call", benchHook} }

func benchHook(b *bench) error {
	server, err := b.serve()
	if err != nil {
		return err
	}
	defer server.stop()

	if err := os.MkdirAll(b.path("stopped"), 0o700); err != nil { // a home in which hooks wait for a server
		return err
	}

	// A hook succeeds whatever happens, so each must also have the wanted complaint.
	hook := func(agent, home, name string, outputBytes int, complaint string) contender {
		payload := fmt.Sprintf(`{"hook_event_name":%q,"session_id":"bench","cwd":"/src/app","tool_name":"Bash",`+
			`"tool_input":{"command":"make test"},"tool_response":%q,"tool_use_id":"call","transcript_path":%q}`,
			name, strings.Repeat("x", outputBytes), b.path("codex/transcript"))
		return func() (cost, error) {
			var stderr bytes.Buffer
			cmd := b.inHome(home, "hook", agent, "--verbose")
			cmd.Env = append(cmd.Env, "CODEX_HOME="+b.path("codex"))
			cmd.Stdin, cmd.Stderr = strings.NewReader(payload), &stderr
			c, err := measure(cmd)
			if got := stderr.String(); err == nil && ((got == "") != (complaint == "") || !strings.Contains(got, complaint)) {
				err = fmt.Errorf("the hook said %q, want %q", got, complaint)
			}
			return c, err
		}
	}
	costs, err := race(101, command("node", "-e", "0"),
		hook("claude", "home", "PreToolUse", 0, ""), hook("codex", "home", "PreToolUse", 0, ""),
		hook("claude", "home", "PostToolUse", 1<<20, ""), hook("claude", "stopped", "PreToolUse", 0, "no server"))
	if err != nil {
		return err
	}
	table("Whole process", "wall ms", "CPU ms", "share of node's wall time")
	for i, name := range []string{"node -e 0", "buddy hook claude", "buddy hook codex", "buddy hook, 1 MB of tool output", "buddy hook, no server"} {
		row("%s | %.1f | %.1f | %.2f", name, ms(costs[i].wall), ms(costs[i].cpu), ratio(costs[i].wall, costs[0].wall))
	}
	return nil
}
