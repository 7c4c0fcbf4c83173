package mcp

import (
	"os"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/cards"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
)

// How long a call may last, a little under each client's limit.
const (
	claudeWait = 110 * time.Second // it moves a call to the background after 120 s
	codexWait  = 280 * time.Second // it cancels a call after codexLimit
	otherWait  = 50 * time.Second  // the official SDK for TypeScript gives up after 60 s
	// An unknown client may give up far sooner, and not say so. An answer sent after
	// that would be lost, unless the model already has the id to ask for it again.
	otherFirstWait = 4 * time.Second

	codexLimit = 300 * time.Second
)

// identify returns who is asking, as a request that lacks only its card, and how long that client waits.
func identify(r *sdk.CallToolRequest) (cards.Request, time.Duration) {
	var name string
	if info := r.ClientInfo(); info != nil {
		name = info.Name
	}
	var request cards.Request
	request.Dir, _ = os.Getwd() // without one the session is ungrouped
	from := func(source, session string) cards.Request {
		if request.Source = source; session != "" {
			request.Session = source + ":" + session
		}
		return request
	}
	// By name first, since a client that Claude Code has started inherits its variable.
	switch {
	case name == "claude-code":
		request.Call, _ = r.Params.Meta["claudecode/toolUseId"].(string)
		return from(state.SourceClaude, os.Getenv("CLAUDE_CODE_SESSION_ID")), claudeWait
	case strings.HasPrefix(name, "codex"):
		session, _ := r.Params.Meta["sessionId"].(string)
		request.Call, _ = r.Params.Meta["callId"].(string)
		return from(state.SourceCodex, session), codexWait
	case resumeID(r.Params.Arguments) == "":
		return from(state.SourceAsk, ""), otherFirstWait
	}
	return from(state.SourceAsk, ""), otherWait
}
