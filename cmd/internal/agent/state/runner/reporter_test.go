package runner

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
)

// A server is a store that can be restarted. While it has none it is out of reach.
type server struct {
	*testing.T
	store atomic.Pointer[state.Store]
}

func (s *server) restart() { s.store.Store(state.NewStore(state.Options{})) }

func (s *server) send(_ context.Context, messages ...state.Message) error {
	if store := s.store.Load(); store != nil {
		return store.Send(messages...)
	}
	return errors.New("no server")
}

func (s *server) shows(reason string) {
	s.Helper()
	synctest.Wait()
	if snapshot, _ := s.store.Load().Changes(0); len(snapshot.Sessions) != 1 || snapshot.Sessions[0].Reason != reason {
		s.Errorf("want one session with reason %s, got %+v", reason, snapshot.Sessions)
	}
}

func TestALongCommandOutlivesRestartsAndAKilledOneGoesIdle(t *testing.T) {
	for _, codex := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			s := &server{T: t}
			s.restart()
			r, working := newReporter(Job{Args: []string{"/bin/make", "all"}, Send: s.send, Grace: time.Second}, codex), "tool:make"
			if codex {
				r.line([]byte(`{"type":"thread.started","thread_id":"t"}`))
				r.line([]byte(`{"type":"turn.started"}`))
				r.line([]byte(`{"type":"item.started","item":{"id":"1","type":"web_search"}}`))
				working = "tool:web_search"
			}
			time.Sleep(time.Hour)
			s.shows(working)
			s.restart()
			time.Sleep(state.HeartbeatInterval)
			s.shows(working)

			unheard := s.store.Swap(nil)
			time.Sleep(time.Minute)
			if snapshot, _ := unheard.Changes(0); snapshot.Sessions[0].Phase != state.Idle {
				t.Errorf("a minute without heartbeats left %+v", snapshot.Sessions)
			}

			s.restart()
			if codex {
				r.line([]byte(`{"type":"turn.completed"}`))
			}
			r.finish(outcome{ending: state.EndCompleted})
			s.shows("terminal-completed")
		})
	}
}

func TestAnEndingThatNoServerHearsIsLeftForTheNext(t *testing.T) {
	for want, lines := range map[string][]string{
		"stop:EXIT_3": nil,
		"stop:ERROR":  {`{"type":"thread.started","thread_id":"t"}`, `{"type":"turn.started"}`, `{"type":"turn.failed"}`},
	} {
		synctest.Test(t, func(t *testing.T) {
			s := &server{T: t}
			var left []state.Message
			leave := func(_ string, ending ...state.Message) error { left = ending; return nil }
			r := newReporter(Job{Args: []string{"make"}, Send: s.send, Leave: leave, Grace: time.Second}, lines != nil)
			for _, line := range lines {
				r.line([]byte(line))
				synctest.Wait()
			}
			r.finish(outcome{ending: state.EndError, code: "EXIT_3"})
			ended := time.Now().UnixMilli()
			time.Sleep(time.Hour)
			s.restart()
			if err := s.send(t.Context(), left...); err != nil {
				t.Fatal(err)
			}
			s.shows(want)
			if snapshot, _ := s.store.Load().Changes(0); snapshot.Sessions[0].Since != ended {
				t.Errorf("blocked since %d, want %d", snapshot.Sessions[0].Since, ended)
			}
		})
	}
}

func TestAThreadResumedByHandNeedsNoHeartbeat(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &server{T: t}
		s.restart()
		r := newReporter(Job{Args: []string{"codex"}, Send: s.send, Grace: time.Second}, true)
		r.line([]byte(`{"type":"thread.started","thread_id":"t"}`))
		r.line([]byte(`{"type":"turn.started"}`))
		s.shows("model")
		r.finish(outcome{ending: state.EndAborted})
		s.shows("terminal-interrupted")
		if err := s.send(t.Context(), state.Message{Session: "codex:t", Type: state.TurnStart}); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Minute)
		s.shows("model")
	})
}

func TestRunningACommandAgainReplacesOnlyItsOwnEndedRuns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &server{T: t}
		s.restart()
		start := func(target string) *reporter {
			defer time.Sleep(time.Second)
			return newReporter(Job{Args: []string{"make", target}, Send: s.send, Grace: time.Second}, false)
		}
		start("lint").finish(outcome{ending: state.EndError, code: "EXIT_1"})
		start("test").finish(outcome{ending: state.EndError, code: "EXIT_2"})
		slow := start("test")
		start("test").finish(outcome{ending: state.EndCompleted})
		slow.finish(outcome{ending: state.EndError, code: "EXIT_3"})

		snapshot, _ := s.store.Load().Changes(0)
		var reasons []string
		for _, row := range snapshot.Sessions {
			reasons = append(reasons, row.Reason)
		}
		if slices.Sort(reasons); !slices.Equal(reasons, []string{"stop:EXIT_1", "stop:EXIT_3", "terminal-completed"}) {
			t.Errorf("the sessions show %q", reasons)
		}
	})
}

func TestAStalledServerCostsBoundedTimeAndMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		stall := func(ctx context.Context, _ ...state.Message) error { <-ctx.Done(); return ctx.Err() }
		start, r := time.Now(), newReporter(Job{Args: []string{"codex"}, Send: stall, Grace: time.Second}, true)
		for range 3 * maxQueued {
			r.line([]byte(`{"type":"thread.started","thread_id":"t"}`))
		}
		synctest.Wait()
		queued := len(r.queue)
		r.finish(outcome{})
		if took := time.Since(start); took > time.Second || queued > maxQueued {
			t.Errorf("it took %v of simulated time and queued %d messages", took, queued)
		}
	})
}

func TestCodexExecIsRecognised(t *testing.T) {
	for command, want := range map[string]bool{
		"codex exec --json hi": true, "/opt/codex.exe -m x e --json": true, "npx @openai/codex@latest exec --json": true,
		"codex exec hi": false, "codex mcp list --json": false, "docker exec --json": false,
	} {
		if isCodexExec(strings.Fields(command)) != want {
			t.Errorf("isCodexExec(%s) is not %v", command, want)
		}
	}
}
