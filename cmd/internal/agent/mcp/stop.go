package mcp

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/home"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
)

const pollInterval = 500 * time.Millisecond

// stoppedByUser reports whether a card's call was cancelled by its user, rather
// than by the client's limit. Codex gives one reason for both, so there it waits
// to see how the turn ends. In doubt it reports false, since an open card loses nothing.
func stoppedByUser(ctx context.Context, cause error, h *heldCard) bool {
	_, reason, _ := strings.Cut(strings.ToLower(cause.Error()), ": ")
	has := func(word string) bool { return strings.Contains(reason, word) }
	if has("time") {
		return false
	}
	if slices.ContainsFunc([]string{"user", "abort", "interrupt"}, has) {
		return true
	}
	for tick := time.Tick(pollInterval); h.session != "" && !h.hasEnded(); <-tick {
		if row := rowOf(ctx, h.session); !row.TurnOpen {
			return row.TerminalKind == state.EndInterrupted
		}
	}
	return false
}

// rowOf returns the zero row if the server does not know the session, or does not answer.
func rowOf(ctx context.Context, session string) state.Row {
	response, err := home.Request(ctx, http.MethodGet, "/state.json", nil)
	if err != nil {
		return state.Row{}
	}
	defer response.Body.Close()
	var snapshot state.Snapshot
	_ = json.NewDecoder(response.Body).Decode(&snapshot) // it then lists no session
	for _, row := range snapshot.Sessions {
		if row.ID == session {
			return row
		}
	}
	return state.Row{}
}
