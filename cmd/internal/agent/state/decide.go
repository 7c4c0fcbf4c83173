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
	return Verdict{phase, s.petStatus(phase, now), rule, s.turn.retrying(now)}
}

// phase is the decision table: the first matching row wins. Silence can only
// ever lead to idle; done and blocked take the agent's own word.
func (s *Session) phase(now int64) (Phase, string) {
	t := &s.turn
	quiet := now - s.lastActivity
	switch {
	case t.completed() && now-t.ending.at <= doneLimit:
		return Done, "terminal-completed"
	case t.completed():
		return Idle, "completion-expired"
	case t.stopped():
		return Blocked, "stop:"
	case t.ending != nil:
		return Idle, "terminal-interrupted"
	case s.runnerLost(now):
		return Idle, "runner-lost"
	case len(t.waits) > 0:
		return Waiting, "pending:"
	case len(t.calls) > 0 && s.mayVanish() && quiet > toolLease:
		return Idle, "stale-tool"
	case len(t.calls) > 0:
		return Working, "tool:"
	case !t.open() && !s.running:
		return Idle, "no-open-turn"
	case t.retrying(now):
		return Thinking, "retry"
	case quiet > silenceLimit:
		return Idle, "silent-turn"
	}
	return Thinking, "model"
}

func (t *turn) completed() bool         { return t.ending != nil && t.ending.kind == EndCompleted }
func (t *turn) retrying(now int64) bool { return t.retry != nil && now <= t.retry.deadline }

func (s *Session) runnerLost(now int64) bool { return s.leaseEnd != nil && now > *s.leaseEnd }

// mayVanish reports whether the agent could be gone without a word: hooks do
// not fire on Ctrl-C. Heartbeats remove the doubt.
func (s *Session) mayVanish() bool {
	return (s.source == SourceClaude || s.source == SourceCodex) && s.leaseEnd == nil
}

// expired reports whether the session should be forgotten.
func (s *Session) expired(phase Phase, now int64) bool {
	if s.closedAt != nil && now-*s.closedAt > doneLimit {
		return true
	}
	if s.source == SourceRun && phase == Blocked {
		return now-s.updatedAt > runRetention
	}
	return now-s.updatedAt > retention && (phase == Idle || s.mayVanish() && phase != Blocked)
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
	t := &s.turn
	holdsUntil(s.updatedAt + retention)
	holdsUntil(s.updatedAt + runRetention)
	holdsUntil(s.lastActivity + silenceLimit)
	holdsUntil(s.lastActivity + toolLease)
	holdsUntil(t.startedAt + s.longTask - 1)
	if t.ending != nil {
		holdsUntil(t.ending.at + doneLimit)
	}
	if t.retry != nil {
		holdsUntil(t.retry.deadline)
	}
	if s.closedAt != nil {
		holdsUntil(*s.closedAt + doneLimit)
	}
	if s.leaseEnd != nil {
		holdsUntil(*s.leaseEnd)
	}
	return next
}
