package state

import (
	"fmt"
	"hash/crc32"
	"os"
	"sync"
)

// A Client says where Claude Code or Codex keeps a session's status. Their hooks
// are silent on Esc, on a permission's answer and on some failures, and the status is not.
type Client struct {
	Dir        string `json:"dir"`                 // of its configuration
	PID        int    `json:"pid,omitzero"`        // of the process that runs the hooks
	Transcript string `json:"transcript,omitzero"` // of Codex
	Host       string `json:"host,omitzero"`       // where the PID has its meaning, as [ThisHost] gives it
}

// ThisHost is a checksum that is equal for processes which see the same process ids.
// A container has its own, even if it shares the machine's name and files.
var ThisHost = sync.OnceValue(func() string {
	name, _ := os.Hostname()                         // either tells most hosts apart
	namespace, _ := os.Readlink("/proc/self/ns/pid") // only Linux has one
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(name+namespace)))
})

// A ClientStatus is what a client says of a session.
type ClientStatus uint8

// The statuses. The last four are ways in which a turn is over.
const (
	ClientUnknown ClientStatus = iota
	ClientMidTurn              // with no word of what it is doing, as in a transcript, which outlives a kill
	ClientBusy
	ClientWaiting
	ClientIdle
	ClientCompleted
	ClientFailed
	ClientCrashed
)

func (c ClientStatus) alive() bool { return c == ClientBusy || c == ClientWaiting }

// A Watch is a session whose client should be consulted.
type Watch struct {
	Client
	Session, Source string
	Turn            string // the client's id for it
	// Found says that the client has been seen running, so its absence is news.
	Found bool
}

// A Reading is a client's status, and when that began.
type Reading struct {
	Status ClientStatus
	Since  int64
}

// Watches lists the sessions whose hooks have told of a turn that their client has yet to finish.
func (t *Table) Watches() (watches []Watch) {
	for s := range t.watched {
		watches = append(watches, Watch{*s.Client, s.ID, s.Source, s.Turn.ClientID, s.Turn.ClientFound})
	}
	return watches
}

// Observe corrects a session by its client's status.
func (t *Table) Observe(w Watch, r Reading, now int64) {
	t.Advance(now)
	s := t.entries[w.Session]
	if s == nil || s.Client == nil || *s.Client != w.Client || s.Turn.ClientID != w.Turn {
		return // a hook came while the status was read
	}
	d := delivery{Hook: &Hook{}, table: t, id: s.ID, now: now}
	agents := []*entry{s}
	if s.Source == SourceClaude { // which has one status for all of a session's agents
		agents = d.family()
	}
	if r.Status.alive() && !s.Turn.ClientFound {
		s.Turn.ClientFound = true
		t.markChanged(s)
	}
	d.correct(s, agents, r)

	for _, agent := range agents {
		status, end := r.Status, agent.Turn.Ending
		if end != nil && (agent != s || agent.ClosedAt != nil) {
			status = ClientUnknown
		} else if end != nil && now <= end.At+statusLag {
			continue // it has yet to follow
		}
		if agent.client != status {
			if agent.client = status; status.alive() || status == ClientMidTurn {
				agent.confirmBy = nil
			}
			t.update(agent, now)
		}
	}
	switch end := s.Turn.Ending; {
	case end != nil && now <= end.At+lateStatus: // the client may yet go on, or write how the turn ended
	case s.ClosedAt != nil, !r.Status.alive() && (!s.Turn.open() || s.Phase == Idle):
		delete(t.watched, s)
	}
}

// correct sends the events that the hooks have left out. Hooks and status are
// written at about the same moments, in either order, so a status counts against
// a hook only if it is newer, or has had time to follow.
func (d *delivery) correct(s *entry, agents []*entry, r Reading) {
	follows := func(hook int64) bool { return r.Since > hook || d.now > hook+statusLag }
	settled := d.now > r.Since+statusLag/2
	switch turn := &s.Turn; {
	case s.closedInMidTurn() && (r.Status == ClientFailed || r.Status == ClientCompleted): // as "codex exec" does after a failure
		turn.Ending = nil
		d.end(r.Status.ending())
	case r.Status == ClientBusy:
		for _, agent := range agents {
			if follows(agent.Turn.AskedAt) {
				d.to(agent).decideApprovals()
			}
		}
	case r.Status == ClientWaiting && settled: // its hook says more, and may be on its way
		d.askUnlessWaiting(agents)
	case r.Status < ClientIdle || !follows(turn.StartedAt):
	case r.Status == ClientIdle && turn.callIndex(backgroundCall) >= 0:
		if settled { // the next turn, about a subagent's result, may be about to begin
			d.end(EndCompleted, "")
			d.endAll(agents, EndAborted)
		}
	case r.Status == ClientIdle && r.Since < turn.StartedAt-statusLag: // a client that keeps no status up to date
	default:
		d.end(r.Status.ending())
		d.endAll(agents, EndAborted)
	}
}

func (s *Session) closedInMidTurn() bool {
	return s.ClosedAt != nil && s.Turn.Ending != nil && s.Turn.Ending.Kind == EndAborted
}

func (c ClientStatus) ending() (kind, code string) {
	switch c {
	case ClientCompleted:
		return EndCompleted, ""
	case ClientFailed:
		return EndError, ""
	case ClientCrashed:
		return EndError, "CRASHED"
	}
	return EndAborted, ""
}

// watch notes where a hook says that its session's status is.
func (t *Table) watch(s *entry, c *Client) {
	if s.Client == nil || *s.Client != *c {
		s.Client, s.Turn.ClientFound = c, false
		t.markChanged(s)
	}
	t.watched[s] = true
}

// Watches is [Table.Watches] now.
func (s *Store) Watches() (watches []Watch) {
	s.locked(func(int64) { watches = s.table.Watches() })
	return watches
}

// Observe is [Table.Observe] now.
func (s *Store) Observe(w Watch, r Reading) {
	s.locked(func(now int64) { s.table.Observe(w, r, now) })
}
