package state

import (
	"testing"
	"time"
)

// A watched session is one whose client is read five times a second, as in a server.
type watched struct {
	*testing.T
	table   *Table
	source  string
	reading Reading
	now     int64
}

// watch starts a turn, and has its client say that it is busy.
func watch(t *testing.T, source string) *watched {
	w := &watched{T: t, table: new(Table), source: source, now: 1_000_000}
	w.hook(Hook{Name: "UserPromptSubmit"})
	w.says(ClientBusy)
	w.after(2*time.Second, Thinking)
	return w
}

func (w *watched) hook(h Hook) {
	w.Helper()
	h.Source, h.Turn, h.Client = w.source, "turn", &Client{Dir: "/config"}
	w.now++
	if err := w.table.Apply(&Event{Session: "s", Hook: &h}, w.now); err != nil {
		w.Fatal(err)
	}
}

func (w *watched) ask() {
	w.hook(Hook{Name: "PreToolUse", Call: "1", Tool: "Bash"})
	w.hook(Hook{Name: "PermissionRequest", Tool: "Bash"})
}

func (w *watched) says(status ClientStatus) { w.now++; w.reading = Reading{status, w.now} }

// after lets time pass, and checks the phase.
func (w *watched) after(d time.Duration, want Phase) {
	w.Helper()
	for end := w.now + d.Milliseconds(); w.now < end; {
		w.now += 200
		for _, watch := range w.table.Watches() {
			w.table.Observe(watch, w.reading, w.now)
		}
	}
	if row, _ := w.table.Row("s", w.now); row.Phase != want {
		w.Errorf("the session is %q (%s), want %s", row.Phase, row.Reason, want)
	}
}

const nextReading = time.Millisecond

func TestTheClientsStatusAnswersAPermission(t *testing.T) {
	for status, want := range map[ClientStatus]Phase{ClientBusy: Working, ClientIdle: Idle, ClientFailed: Blocked, ClientCrashed: Blocked, ClientUnknown: Waiting} {
		w := watch(t, SourceClaude)
		w.ask()
		w.after(400*time.Millisecond, Waiting) // while the status has yet to follow
		w.says(ClientWaiting)
		w.after(time.Minute, Waiting)
		w.says(status)
		w.after(nextReading, want)
	}
}

func TestASilentModelThinksForAsLongAsItsClientIsBusy(t *testing.T) {
	w := watch(t, SourceCodex)
	w.after(time.Hour, Thinking)
	w.says(ClientUnknown)
	w.after(nextReading, Idle)
	if watches := w.table.Watches(); watches != nil {
		t.Errorf("still watching %v", watches)
	}
}

func TestAStopIsDoneUnlessAPromptIsQueued(t *testing.T) {
	w := watch(t, SourceClaude)
	w.hook(Hook{Name: "UserPromptSubmit"})
	w.hook(Hook{Name: "Stop"})
	w.after(0, Thinking)
	w.says(ClientIdle) // for a moment, between the two
	w.after(nextReading, Thinking)
	w.says(ClientBusy)
	w.after(time.Minute, Thinking)
	w.hook(Hook{Name: "Stop"})
	w.after(400*time.Millisecond, Done)
	w.says(ClientIdle)
	w.after(time.Minute, Done)
}

func TestACodexSubagentsPromptIsNotAQueuedOne(t *testing.T) {
	w := &watched{T: t, table: new(Table), source: SourceCodex}
	w.hook(Hook{Name: "SubagentStart", Child: "c"})
	w.hook(Hook{Name: "UserPromptSubmit", Child: "c"})
	w.says(ClientBusy)
	w.after(nextReading, "")
	w.hook(Hook{Name: "SubagentStop", Child: "c"})
	if row, _ := w.table.Row("s/c", w.now); row.Phase != Done {
		t.Errorf("the subagent is %q, want done", row.Phase)
	}
}

func TestAClientThatGoesOnSoonAfterItsStopIsThinking(t *testing.T) {
	w := watch(t, SourceClaude)
	w.hook(Hook{Name: "Stop"})
	w.says(ClientIdle)
	w.after(2*time.Second, Done)
	w.says(ClientBusy)
	w.after(nextReading, Thinking)
}

func TestAFailureThatIsReadAfterTheExitIsBlocked(t *testing.T) {
	for status, want := range map[ClientStatus]Phase{ClientFailed: Blocked, ClientCrashed: Idle, ClientBusy: Idle} {
		w := watch(t, SourceCodex)
		w.says(ClientMidTurn)
		w.hook(Hook{Name: "SessionEnd"})
		w.after(nextReading, Idle)
		w.says(status)
		w.after(time.Minute, want)
		if watches := w.table.Watches(); watches != nil {
			t.Errorf("still watching %v", watches)
		}
	}
}

func TestAWaitOfADaySurvivesARestart(t *testing.T) {
	for status, want := range map[ClientStatus]Phase{ClientWaiting: Waiting, ClientUnknown: ""} {
		w := watch(t, SourceClaude)
		w.ask()
		records, _, _ := w.table.records(0)
		s, err := decodeRecord(records[0])
		if err != nil {
			t.Fatal(err)
		}
		w.table, w.now = new(Table), w.now+(24*time.Hour).Milliseconds()
		w.table.restore(s, w.now)
		w.says(status)
		w.after(time.Second, want)
	}
}
