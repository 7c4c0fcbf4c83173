package mcp

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/clienttest"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
)

func TestRealClientsAskByCard(t *testing.T) {
	clienttest.Run(t, func(m *clienttest.Machine) {
		m.Write("/tmp/spy", "#!/bin/sh\ntee -a /tmp/spy.log | /opt/bin/buddy \"$@\"\n")
		defer func() { m.Log(m.Exec("cut", "-c1-900", "/tmp/spy.log")) }()
		config := func(name string) string {
			return strings.ReplaceAll(m.Exec(clienttest.Buddy, "mcp", "config", name), clienttest.Buddy, "/tmp/spy")
		}
		m.Write("/tmp/mcp.json", config("claude"))
		claude := m.Claude("--mcp-config", "/tmp/mcp.json", "--allowedTools", "mcp__buddy")
		converse(m, claude, state.SourceClaude, "mcp__buddy__")
		converse(m, m.Codex(config("codex")), state.SourceCodex, "mcp__buddy.")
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
	q := m.Asked(source + " may ship")
	if !strings.Contains(q.Body, "buddy_card") {
		m.Error("the model is not told of the tool")
	}
	user.answer(ask(q, "-first"), "ship-it")
	q = m.Asked(source + "-first")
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
