package mcp

import (
	"testing"

	"github.com/tidwall/gjson"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/clienttest"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
)

func TestRealClientsAskByCard(t *testing.T) {
	clienttest.Run(t, func(m *clienttest.Machine) {
		config := func(name string) string { return m.Exec(clienttest.Buddy, "mcp", "config", name) }
		m.Write("/tmp/mcp.json", config("claude"))
		claude := m.Claude("--mcp-config", "/tmp/mcp.json", "--allowedTools", "mcp__buddy")
		converse(m, claude, state.SourceClaude, "mcp__buddy__")
		converse(m, m.Codex(config("codex")), state.SourceCodex, "mcp__buddy.")

		// A user may have set a lower limit than the printed one.
		impatient := append(m.CodexCommand(""), "-c", "mcp_servers.buddy.tool_timeout_sec=1", "exec", "take your time")
		m.Open(impatient...)
		user := &client{T: m.T}
		m.Asked("take your time").Call("slow", "mcp__buddy.buddy_card", question).End()
		q := m.Asked("timed out")
		user.answer(user.open(1)[0], "worth-it")
		q.Call("again", "mcp__buddy.buddy_card", question).End()
		user.has(m.Asked("again").News, "worth-it")
	})
}

// converse has a client ask by card, whose tools' names have a prefix.
func converse(m *clienttest.Machine, terminal *clienttest.Terminal, source, prefix string) {
	user := &client{T: m.T}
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
	ask := func(q *clienttest.Request, call string) gjson.Result {
		m.Helper()
		q.Call(source+call, prefix+"buddy_card", object{"title": call, "html": "<input name=note>"}).End()
		card := user.open(1)[0]
		if id := phase(state.Waiting); card.Get("session").Str != id {
			m.Errorf("the card %s is not on the row %s", card.Raw, id)
		}
		return card
	}

	terminal.Submit(source + " may ship")
	user.answer(ask(m.Asked(source+" may ship"), "-first"), "ship-it")
	q := m.Asked(source + "-first")
	user.has(q.Body, "Show the user an interactive card")
	user.has(q.News, "ship-it")
	phase(state.Thinking)

	q.Call(source+"-vitals", prefix+"buddy_vitals", object{"scope": "mem"}).End()
	q = m.Asked(source + "-vitals")
	user.has(q.News, "% used")

	// Esc takes the question back.
	ask(q, "-stopped")
	terminal.Press("Escape")
	user.open(0)
}
