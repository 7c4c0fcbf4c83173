package state

// A Client says where Claude Code or Codex keeps a session's status. Their hooks
// are silent on Esc, on a permission's answer and on some failures, and the status is not.
type Client struct {
	Dir        string `json:"dir"`                 // of its configuration
	PID        int    `json:"pid,omitzero"`        // of Claude Code
	Transcript string `json:"transcript,omitzero"` // of Codex
}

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

// Observe corrects a session by its client's status. Hooks and status are written
// at about the same moments, in either order, so a status counts against a hook
// only if it is newer, or has had time to follow.
func (t *Table) Observe(w Watch, r Reading, now int64) {
	t.Advance(now)
	s := t.entries[w.Session]
	if s == nil || s.Client == nil || *s.Client != w.Client || s.Turn.ClientID != w.Turn {
		return // a hook came while the status was read
	}
	follows := func(hook int64) bool { return r.Since > hook || now > hook+statusLag }
	d := delivery{Hook: &Hook{}, table: t, id: s.ID, now: now}
	covered := []*entry{s}
	if s.Source == SourceClaude { // which has one status for all of a session's agents
		covered = d.family()
	}
	if r.Status.alive() && !s.Turn.ClientFound {
		s.Turn.ClientFound = true
		t.markChanged(s)
	}

	switch turn := &s.Turn; {
	case r.Status == ClientBusy:
		for _, member := range covered {
			if follows(member.Turn.AskedAt) {
				d.to(member).decideApprovals()
			}
		}
	case r.Status == ClientWaiting && now > r.Since+statusLag/2: // its hook says more, and may be on its way
		d.askUnlessWaiting(covered)
	case r.Status < ClientIdle || !follows(turn.StartedAt):
	case r.Status == ClientIdle && turn.callIndex(backgroundCall) >= 0:
		if now > r.Since+statusLag/2 { // the next turn, about a subagent's result, may be about to begin
			d.end(EndCompleted, "")
			d.endAll(covered, EndAborted)
		}
	case r.Status == ClientIdle && r.Since < turn.StartedAt-statusLag: // a client that keeps no status up to date
	default:
		kind, code := r.Status.ending()
		d.end(kind, code)
		d.endAll(covered, EndAborted)
	}

	for _, member := range covered {
		status := r.Status
		if end := member.Turn.Ending; end != nil && (member != s || now <= end.At+statusLag) {
			status = ClientUnknown
		}
		if member.client != status {
			if member.client = status; status.alive() || status == ClientMidTurn {
				member.confirmBy = nil
			}
			t.update(member, now)
		}
	}
	if !r.Status.alive() && (!s.Turn.open() || s.Phase == Idle) {
		delete(t.watched, s)
	}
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

// Watches is [Table.Watches] now. The channel closes when the answer may have changed.
func (s *Store) Watches() (watches []Watch, changed <-chan struct{}) {
	changed = s.watch(func(int64) { watches = s.table.Watches() })
	return watches, changed
}

// Observe is [Table.Observe] now.
func (s *Store) Observe(w Watch, r Reading) {
	s.locked(func(now int64) { s.table.Observe(w, r, now) })
}
