package mcp

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/clienttest"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
)

// Each client gets the printed settings, and a second server, "short", whose
// calls it cuts off sooner than buddy expects, as a user's own limit would.
func TestRealClientsAskByCard(t *testing.T) {
	clienttest.Run(t, func(m *clienttest.Machine) {
		settings := m.Exec(clienttest.Buddy, "mcp", "config", "claude")
		m.Write("/tmp/mcp.json", settings)
		m.Write("/tmp/short.json", strings.Replace(settings, `"buddy": {`, `"short": {"timeout": 2000,`, 1))
		claude := m.Claude("--mcp-config", "/tmp/mcp.json", "/tmp/short.json", "--allowedTools", "mcp__buddy", "mcp__short")
		claude.Submit("claude may ship")
		// Claude Code describes a tool only once the model has asked for it.
		m.Asked("claude may ship").Call("claude-search", "ToolSearch", object{"query": "select:mcp__buddy__buddy_card,mcp__short__buddy_card"}).End()
		converse(m, claude, m.Asked("claude-search"), state.SourceClaude, "__")

		settings = m.Exec(clienttest.Buddy, "mcp", "config", "codex")
		codex := m.Codex(settings + strings.NewReplacer("servers.buddy", "servers.short", "= 300", "= 2").Replace(settings))
		codex.Submit("codex may ship")
		converse(m, codex, m.Asked("codex may ship"), state.SourceCodex, ".")
	})
}

// converse plays the model of a client, which joins the names of a server and a tool by a separator.
func converse(m *clienttest.Machine, terminal *clienttest.Terminal, q *clienttest.Request, source, separator string) {
	user := &client{T: m.T}
	call := func(id, server, tool string, arguments object) {
		q.Call(source+id, "mcp__"+server+separator+tool, arguments).End()
	}
	result := func(id string) string {
		m.Helper()
		q = m.Asked(source + id)
		return q.News
	}
	phase := func(want state.Phase) (id string) {
		m.Helper()
		var rows []state.Row
		m.Until(func() bool {
			rows = nil
			for _, row := range m.Rows() {
				if row.Source == source {
					rows = append(rows, row)
				}
			}
			return len(rows) == 1 && rows[0].Phase == want
		}, func() string { return "one row of " + source + " that is " + string(want) })
		return rows[0].ID
	}
	ask := func(id, server string) gjson.Result {
		m.Helper()
		call(id, server, "buddy_card", question)
		card := user.open(1)[0]
		if row := phase(state.Waiting); card.Get("session").Str != row {
			m.Errorf("the card %s is not on the row %s", card.Raw, row)
		}
		return card
	}

	user.answer(ask("-first", "buddy"), "ship-it")
	user.has(result("-first"), "ship-it")
	user.has(q.Body, "Show the user an interactive card")
	user.has(q.Body, "buddy_card asks the user")
	phase(state.Thinking)

	call("-vitals", "buddy", "buddy_vitals", object{"scope": "mem"})
	user.has(result("-vitals"), "% used")

	card := ask("-slow", "short")
	user.has(result("-slow"), "timed out")
	user.answer(card, "worth-it")
	call("-again", "short", "buddy_card", question)
	user.has(result("-again"), "worth-it")

	// Esc takes the question back.
	ask("-stopped", "buddy")
	terminal.Press("Escape")
	user.open(0)
}
