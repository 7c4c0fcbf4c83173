// Package demo plays scripted sessions that between them show every phase.
package demo

import (
	"context"
	"maps"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
)

type data = map[string]any

// A beat is an event, and the seconds that pass after it.
type beat struct {
	kind    string
	data    data
	seconds int
}

// A part is a session that plays its beats as one turn, again and again.
type part struct {
	id, title, project, source, parent string
	beats                              []beat
}

func think(seconds int) beat { return beat{state.StepStart, nil, seconds} }

func call(tool string, seconds int) beat {
	return beat{state.ToolCall, data{"callId": tool, "name": tool}, seconds}
}

func result(tool string, seconds int) beat {
	return beat{state.ToolResult, data{"callId": tool}, seconds}
}

func end(kind string, seconds int) beat {
	return beat{state.TurnEnd, data{"reason": data{"kind": kind}}, seconds}
}

func script() []part {
	return []part{
		{"demo:checkout", "Fix the flaky checkout test", "storefront", state.SourceClaude, "", []beat{
			call("Bash", 5), result("Bash", 3), call("Agent", 9), result("Agent", 2), call("Edit", 3), result("Edit", 2),
			end(state.EndCompleted, 12),
		}},
		{"demo:checkout/search", "Find where carts expire", "storefront", state.SourceClaude, "demo:checkout", []beat{
			think(8), call("Grep", 4), result("Grep", 1), call("Read", 2), result("Read", 2), end(state.EndCompleted, 19),
		}},
		{"demo:orders", "Migrate the orders table", "storefront", state.SourceCodex, "", []beat{
			call("Bash", 0), {state.ApprovalAsked, data{"id": "run", "toolName": "Bash"}, 14},
			{state.ApprovalDecided, data{"id": "run"}, 6}, result("Bash", 3), end(state.EndCompleted, 8),
		}},
		{"demo:notes", "Draft the release notes", "handbook", state.SourceDSH, "", []beat{
			end(state.EndCompleted, 15),
		}},
		{"demo:links", "Check the outside links", "handbook", state.SourceDSH, "", []beat{
			think(9), call("web_fetch", 6), result("web_fetch", 4), call("ask_user_question", 8), result("ask_user_question", 2),
			end(state.EndAborted, 10),
		}},
		{"demo:forecast", "Backfill last month's forecasts", "pipeline", state.SourceDSH, "", []beat{
			think(1), {state.TurnEnd, data{"reason": data{"kind": state.EndError, "error": data{"code": "RATE_LIMIT"}}}, 25},
		}},
		{"demo:profile", "Profile the nightly import", "pipeline", state.SourceDSH, "", []beat{
			end(state.EndAborted, 20),
		}},
	}
}

// Play feeds the script to the store as JSON lines, as a request would, until ctx ends.
func Play(ctx context.Context, store *state.Store) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, p := range script() {
		group.Go(func() error { return p.play(ctx, store) })
	}
	return group.Wait()
}

func (p part) play(ctx context.Context, store *state.Store) error {
	for turn := 1; ; turn++ {
		opening := []beat{
			{state.SessionMeta, data{"workspaceId": p.project, "source": p.source, "parent": p.parent}, 0},
			{state.SessionTitle, data{"title": p.title}, 0},
			{state.TurnStart, nil, 1},
		}
		for _, b := range append(opening, p.beats...) {
			if err := p.send(store, b, turn); err != nil {
				return err
			}
			select {
			case <-time.After(time.Duration(b.seconds) * time.Second):
			case <-ctx.Done():
				return nil
			}
		}
	}
}

func (p part) send(store *state.Store, b beat, turn int) error {
	fields := data{"turn": turn}
	maps.Copy(fields, b.data)
	return store.Send(state.Message{Session: p.id, Type: b.kind, Data: fields})
}
