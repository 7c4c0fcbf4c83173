package state

import (
	"fmt"
	"maps"
	"reflect"
	"testing"

	"pgregory.net/rapid"
)

// events draws from few turns and ids, so that events often refer to one another.
func events(types ...string) *rapid.Generator[Event] {
	if types == nil {
		types = append(progress(), TurnEnd, AgentStatus, SessionClosed)
	}
	ids := rapid.SampledFrom([]string{"", "a", "b"})
	return rapid.Custom(func(t *rapid.T) Event {
		return Event{
			Session:   rapid.SampledFrom([]string{"s1", "s2", "s3"}).Draw(t, "session"),
			Type:      rapid.SampledFrom(types).Draw(t, "type"),
			Turn:      rapid.Ptr(rapid.Int64Range(0, 3), true).Draw(t, "turn"),
			ID:        ids.Draw(t, "id"),
			Tool:      rapid.SampledFrom([]string{"bash", "read", "ask_user_question"}).Draw(t, "tool"),
			Failed:    rapid.Bool().Draw(t, "failed"),
			Ending:    rapid.SampledFrom([]string{EndCompleted, EndError, EndAborted, ""}).Draw(t, "ending"),
			Status:    rapid.SampledFrom([]string{"idle", "running"}).Draw(t, "status"),
			Questions: rapid.SliceOfN(ids, 0, 2).Draw(t, "questions"),
			Meta:      &Meta{Source: rapid.SampledFrom([]string{SourceDSH, SourceClaude}).Draw(t, "source")},
		}
	})
}

// progress lists the types that do not say how a turn went.
func progress() []string {
	return []string{
		TurnStart, StepStart, StepEnd, AssistantChunk, AssistantMessage, ToolCall, ToolResult,
		ApprovalAsked, ApprovalDecided, QuestionAsked, QuestionAnswered, QuestionsSnapshot,
		Retry, RetryStarted, AgentError, SessionMeta, Heartbeat, "plugin/unknown",
	}
}

// pause draws a length of time, often on one side or the other of a limit.
func pause(t *rapid.T) int64 {
	limits := []int64{0, 0, runnerLease, DefaultLongTask.Milliseconds() - 1, silenceLimit, doneLimit, retryInFlight, toolLease, retention}
	return rapid.SampledFrom(limits).Draw(t, "pause") + rapid.Int64Range(0, 1).Draw(t, "past")
}

func fold(t *rapid.T, s *Session, e Event, now int64) {
	if err := s.Fold(&e, now); err != nil {
		t.Fatal(err)
	}
}

func TestRedeliveredEventsChangeNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		once, again, now := NewSession("s", 0), NewSession("s", 0), int64(0)
		log := rapid.SliceOf(events()).Draw(t, "log")
		for i := range log {
			log[i].Seq = new(int64(i))
			fold(t, once, log[i], now)
			fold(t, again, log[i], now)
			now += pause(t)
			fold(t, again, rapid.SampledFrom(log[:i+1]).Draw(t, "repeat"), now)
			if !reflect.DeepEqual(once, again) {
				t.Fatalf("a repeat changed %+v to %+v", once, again)
			}
		}
	})
}

func TestAnEventSentTwiceWithoutSeqCountsOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, now := NewSession("s", 0), int64(0)
		for _, e := range rapid.SliceOf(events()).Draw(t, "log") {
			now += pause(t)
			fold(t, s, e, now)
			if e.Type == TurnStart && e.Turn == nil {
				continue // which means "the next turn" each time
			}
			before := s.Row(now)
			fold(t, s, e, now)
			if after := s.Row(now); !reflect.DeepEqual(before, after) {
				t.Fatalf("repeating %s changed %+v to %+v", e.Type, before, after)
			}
		}
	})
}

func TestASealedTurnStaysSealed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := NewSession("s", 0)
		for _, e := range rapid.SliceOf(events()).Draw(t, "before") {
			fold(t, s, e, 0)
		}
		end := events(TurnEnd).Draw(t, "end")
		end.Turn = new(max(s.Turn.Number, 3))
		fold(t, s, end, 0)
		sealed := s.Row(1)
		for _, e := range rapid.SliceOf(events()).Draw(t, "late") {
			if e.Type == TurnStart && e.Turn == nil {
				continue
			}
			fold(t, s, e, 1)
			got := s.Row(1)
			// These belong to the session, not to the turn.
			got.UpdatedAt, got.LastEvent, got.AgentRunning, got.Source = sealed.UpdatedAt, sealed.LastEvent, sealed.AgentRunning, sealed.Source
			if !reflect.DeepEqual(got, sealed) {
				t.Fatalf("a late %s changed %+v to %+v", e.Type, sealed, got)
			}
		}
	})
}

func TestSilenceNeverGivesDoneOrBlocked(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, now := NewSession("s", 0), int64(0)
		for _, e := range rapid.SliceOf(events()).Draw(t, "log") {
			fold(t, s, e, now)
			before := s.Decide(now).Phase
			now += pause(t)
			if after := s.Decide(now).Phase; after != before && after != Idle {
				t.Fatalf("time alone turned %s into %s", before, after)
			}
		}
	})
}

func TestOnlyTheAgentsWordGivesDoneOrBlocked(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, now := NewSession("s", 0), int64(0)
		for _, e := range rapid.SliceOf(events(progress()...)).Draw(t, "log") {
			fold(t, s, e, now)
			now += pause(t)
			if phase := s.Decide(now).Phase; phase == Done || phase == Blocked {
				t.Fatalf("%s with no ending and no idle status", phase)
			}
		}
	})
}

// The oracle keeps plain sessions and looks at every one after every step.
func TestChangesKeepAReaderExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var (
			table   Table
			now     int64
			version uint64
			oracle  = map[string]*Session{}
			reader  = map[string]Row{}
		)
		for _, e := range rapid.SliceOfN(events(), 10, 60).Draw(t, "log") {
			if err := table.Apply(&e, now); err != nil {
				t.Fatal(err)
			}
			if oracle[e.Session] == nil {
				oracle[e.Session] = NewSession(e.Session, now)
			}
			fold(t, oracle[e.Session], e, now)
			now += pause(t)
			maps.DeleteFunc(oracle, func(_ string, s *Session) bool { return s.expired(s.Decide(now).Phase, now) })
			if rapid.Bool().Draw(t, "reader is busy") {
				continue
			}

			changes := table.Changes(version, now)
			version = changes.Version
			if changes.Full {
				clear(reader)
			}
			for _, id := range changes.Removed {
				delete(reader, id)
			}
			for _, row := range changes.Sessions {
				reader[row.ID] = row
			}
			if len(reader) != len(oracle) {
				t.Fatalf("the reader has %d sessions, want %d", len(reader), len(oracle))
			}
			for id, s := range oracle {
				got := reader[id]
				got.Since, got.Order, got.SampledAt = 0, 0, now
				if want := s.Row(now); !reflect.DeepEqual(got, want) {
					t.Fatalf("the reader has %+v, want %+v", got, want)
				}
			}
		}
	})
}

func TestAReaderThatMissedTooManyEvictionsStartsOver(t *testing.T) {
	for evicted, wantFull := range map[int]bool{maxEvictions: false, maxEvictions + 1: true} {
		var table Table
		for i := range evicted {
			if err := table.Apply(&Event{Session: fmt.Sprint(i), Type: Activity}, 0); err != nil {
				t.Fatal(err)
			}
		}
		got := table.Changes(table.Changes(0, 0).Version, retention+1)
		if got.Full != wantFull || len(got.Sessions) > 0 || !got.Full && len(got.Removed) != evicted {
			t.Errorf("after %d evictions: full %t, %d rows, %d removed", evicted, got.Full, len(got.Sessions), len(got.Removed))
		}
	}
}
