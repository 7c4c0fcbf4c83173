package state

import (
	"cmp"
	"slices"
	"strconv"
)

// A Row is a session as state.json shows it. Strings that do not apply are empty.
type Row struct {
	ID      string `json:"id"`
	Source  string `json:"source"`
	Parent  string `json:"parent"`
	Title   string `json:"title"`
	Project string `json:"project"` // the workspace's id, else Dir
	Dir     string `json:"cwd"`

	Phase  Phase     `json:"phase"`
	Reason string    `json:"reason"` // the rule that gave the phase
	Detail string    `json:"detail"` // for people: the tool, wait or error
	Pet    PetStatus `json:"pet"`
	Since  int64     `json:"since"` // when a [Table] first saw this phase

	UpdatedAt int64  `json:"updatedAt"`
	LastEvent string `json:"lastEvent"`
	SampledAt int64  `json:"sampledAt"`

	TurnKey      string `json:"turnKey"`
	TurnOpen     bool   `json:"turnOpen"`
	TurnsSeen    int    `json:"turnsSeen"`
	AgentRunning bool   `json:"agentRunning"`
	ToolCount    int    `json:"toolCount"`
	PendingKind  string `json:"pendingKind"`

	TerminalKind  string `json:"terminalKind"`
	CompletionKey string `json:"completionKey"`
	CompletedAt   *int64 `json:"completedAt,omitempty"`

	Retrying  bool   `json:"retrying"`
	RetryID   string `json:"retryId"`
	ErrorCode string `json:"errorCode"`

	StopCertain bool   `json:"stopCertain"`
	StopCause   string `json:"stopCause"`
	StopSource  string `json:"stopSource"`
	StopCode    string `json:"stopCode"`
	StopTurnKey string `json:"stopTurnKey"`

	// The last tool call, so that a viewer can show one too short to be seen open.
	ToolActivityKey     string `json:"toolActivityKey"`
	ToolActivityAt      *int64 `json:"toolActivityAt,omitempty"`
	ToolActivityTurnKey string `json:"toolActivityTurnKey"`
}

// Row describes the session at a moment.
func (s *Session) Row(now int64) Row {
	t, v := &s.turn, s.Decide(now)
	r := Row{
		ID: s.id, Source: s.source, Parent: s.parent, Title: s.title,
		Project: cmp.Or(s.workspace, s.dir), Dir: s.dir,
		Phase: v.Phase, Reason: v.rule, Pet: v.Pet,
		UpdatedAt: s.updatedAt, LastEvent: s.lastEvent, SampledAt: now,
		TurnOpen: t.open(), TurnsSeen: s.turnsSeen, AgentRunning: s.running,
		ToolCount: len(t.calls), Retrying: v.retrying, ErrorCode: t.errorCode,
	}
	if t.number != noTurn {
		r.TurnKey = s.id + "#" + strconv.FormatInt(t.number, 10)
	}
	if v.retrying {
		r.RetryID = t.retry.id
	}
	if t.calledAt != nil {
		r.ToolActivityKey = s.id + ":tool:" + strconv.Itoa(s.callsSeen)
		r.ToolActivityAt, r.ToolActivityTurnKey = new(*t.calledAt), r.TurnKey
	}

	switch {
	case t.ending == nil:
	case t.completed():
		r.TerminalKind, r.CompletionKey, r.CompletedAt = EndCompleted, r.TurnKey, new(t.ending.at)
	case t.ending.kind == EndError:
		r.TerminalKind = EndError
	default:
		r.TerminalKind = EndInterrupted
	}

	switch v.Phase {
	case Blocked:
		r.Reason += t.stop.code
		r.Detail = t.stop.code
		r.StopCertain, r.StopCause, r.StopTurnKey = true, "error", r.TurnKey
		r.StopSource, r.StopCode = t.stop.source, t.stop.code
	case Waiting:
		waits := t.distinctWaits()
		r.PendingKind = waits[0].kind
		r.Reason += r.PendingKind
		if len(waits) > 1 {
			r.Reason += " x" + strconv.Itoa(len(waits))
		}
		r.Detail = firstOf(cmp.Or(waits[0].tool, r.PendingKind), len(waits))
	case Working:
		r.Reason += t.calls[0].tool
		r.Detail = firstOf(t.calls[0].tool, t.distinctTools())
	}
	return r
}

// firstOf names the first of n things and counts the rest: "read +2".
func firstOf(first string, n int) string {
	if n == 1 {
		return first
	}
	return first + " +" + strconv.Itoa(n-1)
}

func (t *turn) distinctTools() int {
	tools := make([]string, len(t.calls))
	for i, c := range t.calls {
		tools[i] = c.tool
	}
	slices.Sort(tools)
	return len(slices.Compact(tools))
}
