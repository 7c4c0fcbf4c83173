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

// hookDelay is how long after a cancelled call a hook may still say that its turn was interrupted.
const hookDelay = 10 * time.Second

// stoppedByUser reports whether a call was cancelled by its user, rather than by
// the client's limit. Codex gives one reason for both, so there it takes a hook's
// word. In doubt it reports false, since a card that stays open loses nothing.
func stoppedByUser(ctx context.Context, cause error, session string) bool {
	_, reason, _ := strings.Cut(strings.ToLower(cause.Error()), ": ")
	has := func(word string) bool { return strings.Contains(reason, word) }
	if has("time") {
		return false
	}
	if slices.ContainsFunc([]string{"user", "abort", "interrupt"}, has) {
		return true
	}
	ctx, cancel := context.WithTimeout(ctx, hookDelay)
	defer cancel()
	for tick := time.Tick(250 * time.Millisecond); session != "" && ctx.Err() == nil; <-tick {
		if isInterrupted(ctx, session) {
			return true
		}
	}
	return false
}

func isInterrupted(ctx context.Context, session string) bool {
	response, err := home.Request(ctx, http.MethodGet, "/state.json", nil)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	var snapshot state.Snapshot
	return json.NewDecoder(response.Body).Decode(&snapshot) == nil &&
		slices.ContainsFunc(snapshot.Sessions, func(row state.Row) bool { return row.ID == session && row.TerminalKind == state.EndInterrupted })
}
