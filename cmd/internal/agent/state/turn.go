package state

import (
	"cmp"
	"slices"
)

// isTurnEvent reports whether e tells of progress within a turn, and says
// enough to be acted on.
func isTurnEvent(e *Event) bool {
	switch e.Type {
	case TurnEnd:
		return e.Turn != nil
	case ToolCall:
		return e.ID != ""
	case StepStart, StepEnd, AssistantChunk, AssistantMessage, AssistantAttempt, Activity, ToolResult,
		ApprovalAsked, ApprovalDecided, QuestionAsked, QuestionAnswered, Retry, RetryStarted:
		return true
	}
	return false
}

func (s *Session) startTurn(e *Event, now int64) {
	switch number := e.Turn; {
	case number == nil:
		s.beginTurn(max(s.turn.number, 0)+1, now)
	case *number > s.turn.number:
		s.beginTurn(*number, now)
	case *number == s.turn.number && s.turn.open():
		s.lastActivity = now
	default:
		e.Doubt = cmp.Or(e.Doubt, `this "turn" is over (want a higher number, or none)`)
	}
}

func (s *Session) beginTurn(number, now int64) {
	if s.runnerLost(now) || s.turn.ending != nil {
		s.leaseEnd = nil // something else may have taken the session over
	}
	s.turn = turn{number: number, startedAt: now, mood: mood{status: PetThinking, setAt: now}}
	s.turnsSeen++
	s.lastActivity, s.closedAt = now, nil
}

// enterTurn moves on to an event's turn if its start was missed, and reports
// whether the event may act: not if its turn is past or has ended.
func (s *Session) enterTurn(number *int64, now int64) bool {
	switch {
	case number == nil || *number == s.turn.number:
		return s.turn.ending == nil
	case *number < s.turn.number:
		return false
	}
	previous := s.turn
	s.beginTurn(*number, now)
	if previous.number == noTurn {
		s.turn.calls, s.turn.waits = previous.calls, previous.waits
	}
	return true
}

func (s *Session) foldIntoTurn(e *Event, now int64) error {
	t := &s.turn
	s.lastActivity = now
	if t.stop != nil && disproves(e, t.stopped()) {
		t.stop = nil
	}
	switch e.Type {
	case AssistantMessage, StepEnd:
		t.retry = nil
	case ToolCall:
		t.retry = nil
		return s.openCall(e, now)
	case ToolResult:
		t.closeCall(e, now)
	case ApprovalAsked:
		return t.addWait(wait{waitKey{fromApproval, e.ID}, "approval", e.Tool})
	case ApprovalDecided:
		t.removeWait(waitKey{fromApproval, e.ID})
	case QuestionAsked:
		return t.addWait(wait{waitKey{fromQuestion, e.ID}, "question", ""})
	case QuestionAnswered:
		t.removeWait(waitKey{fromQuestion, e.ID})
	case Retry:
		delay := int64(retryInFlight)
		if e.Delay != nil && *e.Delay >= 0 {
			delay = *e.Delay
		}
		t.retry = &retry{e.ID, now + delay + retryGrace}
		t.errorCode = cmp.Or(e.Code, "RETRY")
	case RetryStarted:
		if t.retry != nil && (e.ID == "" || e.ID == t.retry.id) {
			t.retry.deadline = now + retryInFlight
		}
	case TurnEnd:
		t.end(e, now)
	}
	return nil
}

// disproves reports whether e shows that the agent has not stopped. Output may
// trail in after a real stop, so a confirmed one takes the start of new work.
func disproves(e *Event, confirmed bool) bool {
	switch e.Type {
	case ToolCall:
		return true
	case StepStart, AssistantAttempt, Retry, RetryStarted:
		return !confirmed || e.Turn != nil
	case ToolResult, AssistantChunk, AssistantMessage:
		return !confirmed
	}
	return false
}

func (s *Session) openCall(e *Event, now int64) error {
	t := &s.turn
	if t.callIndex(e.ID) >= 0 {
		return nil
	}
	if len(t.calls) == MaxOpenCalls {
		return errCalls
	}
	t.calls = append(t.calls, call{id: e.ID, tool: e.Tool})
	t.mood.called(e.Tool, now)
	if kind := questionKind(e.Tool); kind != "" {
		t.waits = append(t.waits, wait{waitKey{fromTool, e.ID}, kind, e.Tool})
	} else {
		s.callsSeen++
		t.calledAt = &now
	}
	return nil
}

func (t *turn) closeCall(e *Event, now int64) {
	i := t.callIndex(e.ID)
	if i < 0 {
		return
	}
	switch {
	case e.Aborted: // neither a success nor a failure
	case e.Failed:
		t.errorCode = cmp.Or(e.Code, "TOOL_ERROR")
		t.mood.failed(t.calls[i].tool, now)
	default:
		t.errorCode = ""
		t.mood.succeeded(now)
	}
	t.calls = slices.Delete(t.calls, i, i+1)
	t.removeWait(waitKey{fromTool, e.ID})
}

func (t *turn) end(e *Event, now int64) {
	t.ending = &ending{e.Ending, now}
	if e.Time != nil {
		t.ending.at = min(*e.Time, now)
	}
	t.abandonWork()
	t.calledAt, t.stop, t.errorCode = nil, nil, ""
	if e.Ending == EndError {
		t.errorCode = cmp.Or(e.Code, "ERROR")
		t.stop = &stop{t.errorCode, "turn/end:error"}
	}
}

func (t *turn) abandonWork() {
	t.calls, t.waits, t.retry = nil, nil, nil
}
