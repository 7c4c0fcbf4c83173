package state

import (
	"cmp"
	"slices"
)

// A Session is the facts known about one agent. Only events change them; time
// alone changes just what is decided from them.
type Session struct {
	id       string
	longTask int64

	title, workspace, dir, parent, source, job string

	seq          int64 // -1 before the first
	lastEvent    string
	updatedAt    int64
	lastActivity int64
	running      bool
	closedAt     *int64
	leaseEnd     *int64 // set by heartbeats
	turnsSeen    int
	callsSeen    int

	turn turn
}

// turn holds the facts that a new turn clears. Events may arrive before any
// turn has begun, so calls and waits do not imply that there is one.
type turn struct {
	number    int64 // noTurn before the first
	startedAt int64
	ending    *ending
	calls     []call
	waits     []wait
	retry     *retry
	stop      *stop
	errorCode string
	calledAt  *int64 // the last call of a tool other than a question
	mood      mood
}

const noTurn = -1

type ending struct {
	kind string
	at   int64
}

type call struct {
	id, tool string
	input    string // a digest, from hooks only
}

type retry struct {
	id       string
	deadline int64
}

// A stop is a failure that halted the agent.
type stop struct {
	code   string
	source string // what confirmed it; empty while it is only suspected
}

// NewSession returns a session that has had no events.
func NewSession(id string, now int64) *Session {
	return &Session{
		id:           id,
		longTask:     DefaultLongTask.Milliseconds(),
		source:       SourceDSH,
		seq:          -1,
		updatedAt:    now,
		lastActivity: now,
		turn:         turn{number: noTurn, mood: mood{status: PetThinking}},
	}
}

func (t *turn) open() bool    { return t.number != noTurn && t.ending == nil }
func (t *turn) stopped() bool { return t.stop != nil && t.stop.source != "" }

func (t *turn) callIndex(id string) int {
	return slices.IndexFunc(t.calls, func(c call) bool { return c.id == id })
}

// Fold applies an event that arrived at now. Stale, repeated and unknown events
// are not errors; the only error is a limit reached.
func (s *Session) Fold(e *Event, now int64) error {
	if e.Seq != nil {
		if *e.Seq <= s.seq {
			return nil
		}
		s.seq = *e.Seq
	}
	if e.Type == Heartbeat {
		// Not news: it must not move the session up a list sorted by updatedAt.
		s.leaseEnd = new(now + runnerLease)
		return nil
	}
	s.updatedAt, s.lastEvent = now, e.Type
	if e.Rewrite {
		return nil
	}

	switch e.Type {
	case TurnStart:
		s.startTurn(e, now)
	case SessionTitle:
		s.title = cmp.Or(e.Title, s.title)
	case SessionMeta:
		s.describe(e.Meta)
	case SessionClosed:
		s.close(e, now)
	case AgentStatus:
		s.setStatus(e.Status)
	case AgentError:
		s.suspect(e, now)
	case QuestionsSnapshot:
		if e.Questions != nil && s.turn.ending == nil && (e.Turn == nil || *e.Turn == s.turn.number) {
			return s.turn.replaceQuestions(e.Questions)
		}
	default:
		if isTurnEvent(e) && s.enterTurn(e.Turn, now) {
			return s.foldIntoTurn(e, now)
		}
	}
	return nil
}

func (s *Session) describe(m *Meta) {
	if m.Workspace != nil {
		s.workspace = *m.Workspace
	}
	s.dir = cmp.Or(s.dir, m.Dir) // the first: an agent that changes directory keeps its colour
	s.parent = cmp.Or(m.Parent, s.parent)
	s.source, s.job = cmp.Or(m.Source, s.source), cmp.Or(m.Job, s.job)
}

// endedJob returns the session's job once its turn has ended.
func (s *Session) endedJob() string {
	if s.turn.ending == nil {
		return ""
	}
	return s.job
}

func (s *Session) close(e *Event, now int64) {
	if s.turn.open() {
		s.turn.end(&Event{Ending: EndAborted, Time: e.Time}, now)
	}
	s.turn.calls, s.turn.waits = nil, nil
	s.running, s.leaseEnd = false, nil
	s.closedAt = cmp.Or(s.closedAt, &now)
}

// suspect notes an agent's error, which is a stop only if the agent then goes
// idle without ending its turn.
func (s *Session) suspect(e *Event, now int64) {
	t := &s.turn
	if t.ending != nil || e.Turn != nil && *e.Turn != t.number {
		return
	}
	t.errorCode = cmp.Or(e.Code, "ERROR")
	if e.Turn == nil {
		return
	}
	s.lastActivity = now
	if !e.Aborted && !t.stopped() {
		t.stop = &stop{code: t.errorCode}
	}
}

func (s *Session) setStatus(status string) {
	switch status {
	case "running":
		s.running = true
	case "idle":
		s.running = false
		if t := &s.turn; t.stop != nil && !t.stopped() {
			t.stop.source = "agent/error+agent/status:idle"
			t.abandonWork()
		}
	}
}
