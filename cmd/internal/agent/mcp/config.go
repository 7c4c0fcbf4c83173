package mcp

import (
	"encoding/json"
	"fmt"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/cards"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
)

// Config returns the settings that make a client run "PROGRAM mcp", and what to
// do with them. They name buddy's home, since clients do not pass their environment on.
func Config(client, program, home string) (text, use string, err error) {
	switch client {
	case state.SourceCodex:
		// A string in JSON is one in TOML too.
		return fmt.Sprintf("[mcp_servers.buddy]\ncommand = %s\nargs = [\"mcp\"]\nenv = { BUDDY_HOME = %s }\n"+
			"env_vars = [\"BUDDY_URL\", \"BUDDY_TOKEN\"]\ntool_timeout_sec = %.0f",
			cards.Encode(program), cards.Encode(home), codexLimit.Seconds()), "add this to ~/.codex/config.toml", nil
	case state.SourceClaude:
		use = fmt.Sprintf("save this as a project's .mcp.json or a file for --mcp-config; for all projects, run: claude mcp add --scope user buddy -- %q mcp", program)
	case "other":
		use = "merge this into the client's list of MCP servers"
	default:
		return "", "", fmt.Errorf("unknown client %q (want claude, codex or other)", client)
	}
	server := object{"command": program, "args": []string{"mcp"}, "env": object{"BUDDY_HOME": home}}
	settings, err := json.MarshalIndent(object{"mcpServers": object{"buddy": server}}, "", "  ")
	return string(settings), use, err
}
