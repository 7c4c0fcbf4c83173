package state

import (
	"cmp"
	"slices"
)

// A Session is the facts known about one agent. Only events change them; time
// alone changes just what is decided from them.
//
// Its JSON is the stored format, so a change of meaning needs a new [fileVersion].
type Session struct {
	ID        string `json:"id"`
	Title     string `json:"title,omitzero"`
	Workspace string `json:"workspace,omitzero"`
	Dir       string `json:"cwd,omitzero"`
	Parent    string `json:"parent,omitzero"`
	Source    string `json:"source"`
	Job       string `json:"job,omitzero"`

	Seq          int64  `json:"seq"`                 // -1 before the first
	SenderTime   int64  `json:"senderTime,omitzero"` // the latest time that an event has given
	LastEvent    string `json:"lastEvent"`
	CreatedAt    int64  `json:"createdAt"`
	UpdatedAt    int64  `json:"updatedAt"`
	LastActivity int64  `json:"lastActivity"`
	Running      bool   `json:"running,omitzero"`
	ClosedAt     *int64 `json:"closedAt,omitzero"`
	LeaseEnd     *int64 `json:"leaseEnd,omitzero"` // set by heartbeats
	TurnsSeen    int    `json:"turnsSeen,omitzero"`
	CallsSeen    int    `json:"callsSeen,omitzero"`

	Turn turn `json:"turn"`

	// The rest holds only while this server runs.
	options   Options
	client    ClientStatus
	cards     int    // that are open
	confirmBy *int64 // a restored turn is believed until then, unless its agent is heard from
}

// turn holds the facts that a new turn clears. Events may arrive before any
// turn has begun, so calls and waits do not imply that there is one.
type turn struct {
	Number      int64   `json:"number"`               // noTurn before the first
	ClientID    string  `json:"clientId,omitzero"`    // from hooks only
	ClientFound bool    `json:"clientFound,omitzero"` // its client has been seen at work on it
	Queued      bool    `json:"queued,omitzero"`      // a prompt was typed that the model has yet to be given
	AskedAt     int64   `json:"askedAt,omitzero"`     // the last request for approval
	StartedAt   int64   `json:"startedAt,omitzero"`
	Ending      *ending `json:"ending,omitzero"`
	Calls       []call  `json:"calls,omitempty"`
	Waits       []wait  `json:"waits,omitempty"`
	Retry       *retry  `json:"retry,omitzero"`
	Stop        *stop   `json:"stop,omitzero"`
	ErrorCode   string  `json:"errorCode,omitzero"`
	CalledAt    *int64  `json:"calledAt,omitzero"` // the last call of a tool other than a question
	Mood        mood    `json:"mood"`
	Seen        bool    `json:"seen,omitzero"` // the user has dealt with its outcome
}

const noTurn = -1

type ending struct {
	Kind string `json:"kind"`
	At   int64  `json:"at"`
}

type call struct {
	ID    string `json:"id"`
	Tool  string `json:"tool"`
	input string // a digest, from hooks only; not stored, since a short input could be guessed from it
}

type retry struct {
	ID       string `json:"id"`
	Deadline int64  `json:"deadline"`
}

// A stop is a failure that halted the agent.
type stop struct {
	Code   string `json:"code"`
	Source string `json:"source"` // what confirmed it; empty while it is only suspected
}

// NewSession returns a session that has had no events.
func NewSession(id string, now int64) *Session {
	return &Session{
		ID:           id,
		Source:       SourceDSH,
		Seq:          -1,
		CreatedAt:    now,
		UpdatedAt:    now,
		LastActivity: now,
		Turn:         turn{Number: noTurn, Mood: mood{Status: PetThinking}},
	}
}

func (t *turn) open() bool    { return t.Number != noTurn && t.Ending == nil }
func (t *turn) stopped() bool { return t.Stop != nil && t.Stop.Source != "" }

func (t *turn) callIndex(id string) int {
	return slices.IndexFunc(t.Calls, func(c call) bool { return c.ID == id })
}

// Fold applies an event that arrived at now. Stale, repeated and unknown events
// get an [Event.Warning]; the only error is a limit reached.
func (s *Session) Fold(e *Event, now int64) error {
	if !s.admit(e, now) {
		return nil
	}
	s.confirmBy = nil
	if e.Type == Heartbeat {
		// Not news: it must not move the session up a list sorted by updatedAt.
		s.LeaseEnd = new(now + runnerLease)
		return nil
	}
	s.UpdatedAt, s.LastEvent = now, e.Type
	if e.Rewrite {
		return nil
	}

	switch e.Type {
	case TurnStart:
		s.startTurn(e, now)
	case SessionTitle:
		s.Title = cmp.Or(e.Title, s.Title)
	case SessionMeta:
		s.describe(e.Meta)
	case SessionClosed:
		s.close(e, now)
	case AgentStatus:
		s.setStatus(e.Status)
	case AgentError:
		s.noteError(e, now)
	case QuestionsSnapshot:
		if e.Questions != nil && s.Turn.Ending == nil && (e.Turn == nil || *e.Turn == s.Turn.Number) {
			return s.Turn.replaceQuestions(e.Questions)
		}
	default:
		return s.foldTurnEvent(e, now)
	}
	return nil
}

// admit reports whether e is new by its seq. Its time, if it has one, tells an
// event sent twice from one whose sender has started to count again.
func (s *Session) admit(e *Event, now int64) bool {
	e.checkTime(now)
	later := e.Time != nil && *e.Time > s.SenderTime
	e.replayed = e.Time != nil && !later
	if e.Seq != nil {
		if restarted := later && s.SenderTime != 0; *e.Seq <= s.Seq && !restarted {
			e.dropped(`"seq" is not above the session's last (want a higher one, a later "time", or no "seq")`)
			return false
		}
		s.Seq = *e.Seq
	}
	if later {
		s.SenderTime = *e.Time
	}
	return true
}

func (s *Session) describe(m *Meta) {
	if m.Workspace != nil {
		s.Workspace = *m.Workspace
	}
	s.Dir = cmp.Or(s.Dir, m.Dir) // the first: an agent that changes directory keeps its colour
	s.Parent = cmp.Or(m.Parent, s.Parent)
	s.Source, s.Job = cmp.Or(m.Source, s.Source), cmp.Or(m.Job, s.Job)
}

// endedJob returns the session's job once its turn has ended.
func (s *Session) endedJob() string {
	if s.Turn.Ending == nil {
		return ""
	}
	return s.Job
}

func (s *Session) close(e *Event, now int64) {
	switch t := &s.Turn; {
	case t.open() && t.Stop != nil: // it never recovered from its error
		t.end(&Event{Ending: EndError, Code: t.Stop.Code, Time: e.Time}, now)
	case t.open():
		t.end(&Event{Ending: EndAborted, Time: e.Time}, now)
	}
	s.Turn.Calls, s.Turn.Waits = nil, nil
	s.Running, s.LeaseEnd, s.client = false, nil, ClientUnknown
	s.ClosedAt = cmp.Or(s.ClosedAt, &now)
}

// noteError notes an agent's error, which is a stop only if the agent then goes
// idle without ending its turn.
func (s *Session) noteError(e *Event, now int64) {
	t := &s.Turn
	if t.Ending != nil || e.Turn != nil && *e.Turn != t.Number {
		return
	}
	t.ErrorCode = cmp.Or(e.Code, "ERROR")
	if e.Turn == nil {
		e.require(e.Aborted || !t.open(), "turn")
		return
	}
	s.LastActivity = now
	if !e.Aborted && !t.stopped() {
		t.Stop = &stop{Code: t.ErrorCode}
	}
}

func (s *Session) setStatus(status string) {
	switch status {
	case "running":
		s.Running = true
	case "idle":
		s.Running = false
		if t := &s.Turn; t.Stop != nil && !t.stopped() {
			t.Stop.Source = "agent/error+agent/status:idle"
			t.abandonWork()
		}
	}
}
