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

	// Outcome is done or blocked for a turn that came to either, also once its phase is idle.
	Outcome Phase `json:"outcome"`
	Unread  bool  `json:"unread"`
	Seen    bool  `json:"seen"`

	Order     int64  `json:"order"` // of creation in a [Table], for rows with the same CreatedAt
	CreatedAt int64  `json:"createdAt"`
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
	t, v := &s.Turn, s.Decide(now)
	r := Row{
		ID: s.ID, Source: s.Source, Parent: s.Parent, Title: s.Title,
		Project: cmp.Or(s.Workspace, s.Dir), Dir: s.Dir,
		Phase: v.Phase, Reason: v.rule, Pet: v.Pet,
		Outcome: t.outcome(), Unread: s.unread(), Seen: t.Seen,
		CreatedAt: s.CreatedAt, UpdatedAt: s.UpdatedAt, LastEvent: s.LastEvent, SampledAt: now,
		TurnOpen: t.open(), TurnsSeen: s.TurnsSeen, AgentRunning: s.Running,
		ToolCount: len(t.Calls), Retrying: v.retrying, ErrorCode: t.ErrorCode,
	}
	if t.Number != noTurn {
		r.TurnKey = s.ID + "#" + strconv.FormatInt(t.Number, 10)
	}
	if v.retrying {
		r.RetryID = t.Retry.ID
	}
	if t.CalledAt != nil {
		r.ToolActivityKey = s.ID + ":tool:" + strconv.Itoa(s.CallsSeen)
		r.ToolActivityAt, r.ToolActivityTurnKey = new(*t.CalledAt), r.TurnKey
	}

	switch {
	case t.Ending == nil:
	case t.completed():
		r.TerminalKind, r.CompletionKey, r.CompletedAt = EndCompleted, r.TurnKey, new(t.Ending.At)
	case t.stopped():
		r.TerminalKind = EndError
	default:
		r.TerminalKind = EndInterrupted
	}

	switch v.Phase {
	case Blocked:
		r.Reason += t.Stop.Code
		r.Detail = t.Stop.Code
		r.StopCertain, r.StopCause, r.StopTurnKey = true, "error", r.TurnKey
		r.StopSource, r.StopCode = t.Stop.Source, t.Stop.Code
	case Waiting:
		waits := s.pending()
		r.PendingKind = waits[0].Kind
		r.Reason += r.PendingKind
		if len(waits) > 1 {
			r.Reason += " x" + strconv.Itoa(len(waits))
		}
		r.Detail = firstOf(cmp.Or(waits[0].Tool, r.PendingKind), len(waits))
	case Working:
		r.Reason += t.Calls[0].Tool
		r.Detail = firstOf(t.Calls[0].Tool, t.distinctTools())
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
	tools := make([]string, len(t.Calls))
	for i, c := range t.Calls {
		tools[i] = c.Tool
	}
	slices.Sort(tools)
	return len(slices.Compact(tools))
}
