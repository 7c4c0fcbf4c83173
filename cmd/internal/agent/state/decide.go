package state

import "math"

// A Phase is what an agent is doing. Each names one of the avatar's motions.
type Phase string

// The six phases.
const (
	Idle     Phase = "idle"
	Thinking Phase = "thinking"
	Working  Phase = "working"
	Waiting  Phase = "waiting"
	Blocked  Phase = "blocked"
	Done     Phase = "done"
)

// A Verdict is everything about a session that time alone can change.
type Verdict struct {
	Phase    Phase
	Pet      PetStatus
	rule     string // the reason, before its particulars are added
	retrying bool
}

// Decide reads the facts at a moment.
func (s *Session) Decide(now int64) Verdict {
	phase, rule := s.phase(now)
	return Verdict{phase, s.petStatus(phase, now), rule, s.Turn.retrying(now)}
}

// phase is the decision table: the first matching row wins. Silence can only
// ever lead to idle; done and blocked take the agent's own word.
func (s *Session) phase(now int64) (Phase, string) {
	t := &s.Turn
	quiet := now - s.LastActivity
	switch {
	case s.cards > 0:
		return Waiting, "pending:"
	case t.Ending != nil && s.client == ClientBusy: // with a queued prompt, or a Stop that another hook refused
		return Thinking, "client-busy"
	case t.Seen:
		return Idle, "seen"
	case t.completed() && now-t.Ending.At <= doneLimit:
		return Done, "terminal-completed"
	case t.completed():
		return Idle, "completion-expired"
	case t.stopped():
		return Blocked, "stop:"
	case t.Ending != nil:
		return Idle, "terminal-interrupted"
	case s.runnerLost(now):
		return Idle, "runner-lost"
	case s.confirmBy != nil && now > *s.confirmBy:
		return Idle, "unconfirmed"
	case len(t.Waits) > 0:
		return Waiting, "pending:"
	case len(t.Calls) > 0 && s.mayVanish() && quiet > toolLease:
		return Idle, "stale-tool"
	case len(t.Calls) > 0:
		return Working, "tool:"
	case !t.open() && !s.Running:
		return Idle, "no-open-turn"
	case t.retrying(now):
		return Thinking, "retry"
	case quiet > s.silenceLimit():
		return Idle, "silent-turn"
	}
	return Thinking, "model"
}

func (t *turn) completed() bool         { return t.Ending != nil && t.Ending.Kind == EndCompleted }
func (t *turn) retrying(now int64) bool { return t.Retry != nil && now <= t.Retry.Deadline }

func (s *Session) runnerLost(now int64) bool { return s.LeaseEnd != nil && now > *s.LeaseEnd }

// silenceLimit is how long a model may think without a sign of life.
func (s *Session) silenceLimit() int64 {
	switch {
	case s.options.Hosted || s.LeaseEnd != nil || s.client.alive():
		return never
	case s.client == ClientMidTurn:
		return toolLease
	}
	return silenceLimit
}

// mayVanish reports whether the agent could be gone without a word: hooks do
// not fire on Ctrl-C. Heartbeats, or the client's status, would tell.
func (s *Session) mayVanish() bool {
	return (s.Source == SourceClaude || s.Source == SourceCodex) && s.LeaseEnd == nil && !s.client.alive()
}

// outcome is done or blocked if the turn has come to either, however long ago.
func (t *turn) outcome() Phase {
	switch {
	case t.completed():
		return Done
	case t.stopped():
		return Blocked
	}
	return ""
}

// unread reports whether there is an outcome that the user has yet to see. A
// subagent's result is for its parent, and a card's is the user's own answer.
func (s *Session) unread() bool {
	t := &s.Turn
	return !t.Seen && (t.stopped() || t.completed() && s.Parent == "" && s.Source != SourceAsk)
}

// expired reports whether the session should be forgotten.
func (s *Session) expired(phase Phase, now int64) bool {
	switch age := now - s.UpdatedAt; {
	case s.cards > 0 || s.unread():
		return false
	case s.options.Hosted && s.Turn.Seen: // the host tells of the turn again whenever it opens the session
		return age > hostedRetention
	case s.ClosedAt != nil && now-*s.ClosedAt > doneLimit:
		return true
	default:
		return age > retention && (phase == Idle || s.mayVanish())
	}
}

const never = math.MaxInt64

// nextDeadline returns the first moment after now at which [Session.Decide] or
// expired could give another answer with no new event.
func (s *Session) nextDeadline(now int64) int64 {
	next := int64(never)
	holdsUntil := func(last int64) {
		if last >= now {
			next = min(next, last+1)
		}
	}
	t := &s.Turn
	holdsUntil(s.UpdatedAt + retention)
	holdsUntil(s.UpdatedAt + hostedRetention)
	holdsUntil(s.LastActivity + silenceLimit)
	holdsUntil(s.LastActivity + toolLease)
	holdsUntil(t.StartedAt + s.options.longTask() - 1)
	if t.Ending != nil {
		holdsUntil(t.Ending.At + doneLimit)
	}
	if t.Retry != nil {
		holdsUntil(t.Retry.Deadline)
	}
	if s.ClosedAt != nil {
		holdsUntil(*s.ClosedAt + doneLimit)
	}
	if s.confirmBy != nil {
		holdsUntil(*s.confirmBy)
	}
	if s.LeaseEnd != nil {
		holdsUntil(*s.LeaseEnd)
	}
	return next
}
