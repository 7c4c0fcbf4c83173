package state

import (
	"cmp"
	"slices"
)

// foldTurnEvent applies an event that tells of progress within a turn, if it
// says enough to be acted on.
func (s *Session) foldTurnEvent(e *Event, now int64) error {
	changesPhase := true
	switch e.Type {
	case TurnEnd:
		if e.Turn == nil {
			return nil
		}
		changesPhase = s.Turn.Ending == nil || s.Turn.Ending.Kind != e.Ending
	case ToolCall:
		if e.ID == "" {
			return nil
		}
	case ApprovalAsked, QuestionAsked:
	case StepStart, StepEnd, AssistantChunk, AssistantMessage, AssistantAttempt, Activity, ToolResult,
		ApprovalDecided, QuestionAnswered, Retry, RetryStarted:
		changesPhase = false // these often trail in after an ending
	default:
		e.dropped(`this "type" is not one that buddy knows`)
		return nil
	}
	if s.enterTurn(e.Turn, now) {
		return s.foldIntoTurn(e, now)
	}
	if changesPhase {
		e.dropped(`its turn is over (want a higher "turn", or a turn/start first)`)
	}
	return nil
}

func (s *Session) startTurn(e *Event, now int64) {
	switch number := e.Turn; {
	case number == nil:
		s.beginTurn(max(s.Turn.Number, 0)+1, now)
	case *number > s.Turn.Number:
		s.beginTurn(*number, now)
	case *number == s.Turn.Number && s.Turn.open():
		s.LastActivity = now
	default:
		e.dropped(`this "turn" is over (want a higher number, or none)`)
	}
}

func (s *Session) beginTurn(number, now int64) {
	if s.runnerLost(now) || s.Turn.Ending != nil {
		s.LeaseEnd = nil // something else may have taken the session over
	}
	s.Turn = turn{Number: number, StartedAt: now, Mood: mood{Status: PetThinking, SetAt: now}}
	s.TurnsSeen++
	s.LastActivity, s.ClosedAt = now, nil
}

// enterTurn moves on to an event's turn if its start was missed, and reports
// whether the event may act: not if its turn is past or has ended.
func (s *Session) enterTurn(number *int64, now int64) bool {
	switch {
	case number == nil || *number == s.Turn.Number:
		return s.Turn.Ending == nil
	case *number < s.Turn.Number:
		return false
	}
	previous := s.Turn
	s.beginTurn(*number, now)
	if previous.Number == noTurn {
		s.Turn.Calls, s.Turn.Waits = previous.Calls, previous.Waits
	}
	return true
}

func (s *Session) foldIntoTurn(e *Event, now int64) error {
	t := &s.Turn
	s.LastActivity = now
	if t.Stop != nil && disproves(e, t.stopped()) {
		t.Stop, t.Seen = nil, false
	}
	switch e.Type {
	case AssistantMessage, StepEnd:
		t.Retry = nil
	case ToolCall:
		t.Retry = nil
		return s.openCall(e, now)
	case ToolResult:
		t.closeCall(e, now)
	case ApprovalAsked:
		t.AskedAt = now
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
		t.Retry = &retry{e.ID, now + delay + retryGrace}
		t.ErrorCode = cmp.Or(e.Code, "RETRY")
	case RetryStarted:
		if t.Retry != nil && (e.ID == "" || e.ID == t.Retry.ID) {
			t.Retry.Deadline = now + retryInFlight
		}
	case TurnEnd:
		if t.end(e, now); !t.Queued || !t.completed() { // else the client goes on with the next prompt
			s.client = ClientUnknown
		}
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
	t := &s.Turn
	if t.callIndex(e.ID) >= 0 {
		return nil
	}
	if len(t.Calls) == MaxOpenCalls {
		return errCalls
	}
	t.Calls = append(t.Calls, call{ID: e.ID, Tool: e.Tool})
	t.Mood.called(e.Tool, now)
	if kind := questionKind(e.Tool); kind != "" {
		t.Waits = append(t.Waits, wait{waitKey{fromTool, e.ID}, kind, e.Tool})
	} else {
		s.CallsSeen++
		t.CalledAt = &now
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
		t.ErrorCode = cmp.Or(e.Code, "TOOL_ERROR")
		t.Mood.failed(t.Calls[i].Tool, now)
	default:
		t.ErrorCode = ""
		t.Mood.succeeded(now)
	}
	t.Calls = slices.Delete(t.Calls, i, i+1)
	t.removeWait(waitKey{fromTool, e.ID})
}

func (t *turn) end(e *Event, now int64) {
	t.Ending = &ending{e.Ending, now}
	if e.Time != nil {
		t.Ending.At = min(*e.Time, now)
	}
	t.abandonWork()
	code, failed := failureCodes[e.Ending]
	t.Seen = t.Seen && failed // the failure that a confirmed stop has shown already
	t.CalledAt, t.Stop, t.ErrorCode = nil, nil, ""
	if failed {
		t.ErrorCode = cmp.Or(e.Code, code)
		t.Stop = &stop{t.ErrorCode, "turn/end:" + e.Ending}
	}
}

// failureCodes has the kinds of ending that are failures, with their default codes.
var failureCodes = map[string]string{EndError: "ERROR", EndMaxTokens: "MAX_TOKENS", EndTimeout: "TIMEOUT"}

func (t *turn) abandonWork() {
	t.Calls, t.Waits, t.Retry = nil, nil, nil
}
