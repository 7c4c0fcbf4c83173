package state

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// ingest returns the store's complaints by line.
func ingest(t *testing.T, s *Store, batch string) map[int]string {
	t.Helper()
	rejected := map[int]string{}
	if _, err := s.Ingest(strings.NewReader(batch), func(line int, err error) { rejected[line] = err.Error() }, ignore); err != nil {
		t.Error(err)
	}
	return rejected
}

func ignore(int, string) {}

// repeat formats n lines, numbered from 0.
func repeat(n int, format string) string {
	var lines strings.Builder
	for i := range n {
		fmt.Fprintf(&lines, format+"\n", i)
	}
	return lines.String()
}

func TestBadLinesAreReportedByNumberWhileGoodOnesApply(t *testing.T) {
	s := NewStore(Options{})
	got := ingest(t, s, strings.Join([]string{
		`{"session":"s","type":"turn/start"}`,
		`{"session":"s","type":SECRET}`,
		``,
		`["s"]`,
		`{"session":7,"type":"turn/start"}`,
		`{"session":"s"}`,
		strings.Repeat("x", maxLineBytes+1),
		strings.Repeat("[", 1<<20),
		`{"session":"s","type":"agent/hook"}`,
		`{"session":"` + strings.Repeat("s", MaxIDBytes+1) + `","type":"activity"}`,
		`{"session":"s","type":"tool/call","data":{"callId":"a","name":"bash"}}`,
	}, "\n"))
	want := map[int]string{
		2:  "invalid JSON at byte 23: invalid character 'S' looking for beginning of value",
		4:  "not a JSON object",
		5:  errSessionID.Error(),
		6:  `"type" must be a string that is not empty`,
		7:  "longer than 8388608 bytes",
		8:  "invalid JSON at byte 10001: exceeded max depth",
		9:  `"data" of agent/hook is not a record from buddy hook`,
		10: errSessionID.Error(),
	}
	got[8] = strings.Replace(got[8], "invalid character '[' ", "", 1) // only Go 1.26 says so
	if !maps.Equal(got, want) {
		t.Errorf("rejected %#v, want %#v", got, want)
	}
	if row, _ := s.Row("s"); row.Phase != Working || row.TurnKey != "s#1" {
		t.Errorf("the good lines gave %+v", row)
	}
}

func TestAProgramNamesItselfAndHearsThatItsTurnIsOver(t *testing.T) {
	s := NewStore(Options{})
	var warned []int
	_, err := s.Ingest(strings.NewReader(`{"session": "a", "type": "session/meta", "data": {"source": "my-agent"}}
		{"session": "a", "type": "turn/start", "data": {"turn": 1}}
		{"session": "a", "type": "turn/start", "data": {"turn": 1}}
		{"session": "a", "type": "turn/end", "data": {"turn": 1, "reason": {"kind": "completed"}}}
		{"session": "a", "type": "turn/start", "data": {"turn": 1}}`),
		func(_ int, err error) { t.Error(err) }, func(line int, _ string) { warned = append(warned, line) })
	if row, _ := s.Row("a"); err != nil || row.Source != "my-agent" || row.Phase != Done || !slices.Equal(warned, []int{5}) {
		t.Errorf("got a session from %q that is %v, warnings about lines %v, and error %v", row.Source, row.Phase, warned, err)
	}
}

func TestABrokenConnectionKeepsTheLinesBeforeIt(t *testing.T) {
	body := io.MultiReader(strings.NewReader(`{"session":"s","type":"turn/start"}`+"\n"+`{"sess`), iotest.ErrReader(io.ErrClosedPipe))
	accepted, err := NewStore(Options{}).Ingest(body, func(line int, err error) { t.Errorf("line %d: %v", line, err) }, ignore)
	if accepted != 1 || !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("accepted %d with error %v", accepted, err)
	}
}

func TestABatchSavedOnWindowsReadsTheSame(t *testing.T) {
	const batch = "\r\n" + `{"session":"s","type":"session/title","data":{"title":"café 🚀"}}` + "\r\n\r\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(batch)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{"CRLF": batch, "BOM": "\uFEFF" + batch, "UTF-16": utf16} {
		s := NewStore(Options{})
		rejected := ingest(t, s, text)
		if row, _ := s.Row("s"); row.Title != "café 🚀" || len(rejected) > 0 {
			t.Errorf("%s: title %q, rejected %v", name, row.Title, rejected)
		}
	}
}

func TestTheFirstEventPastALimitIsRefused(t *testing.T) {
	for format, want := range map[string]struct {
		limit int
		err   error
	}{
		`{"session":"%d","type":"activity"}`:                         {MaxSessions, errSessions},
		`{"session":"s","type":"tool/call","data":{"callId":"%d"}}`:  {MaxOpenCalls, errCalls},
		`{"session":"s","type":"approval/asked","data":{"id":"%d"}}`: {maxWaits, errWaits},
	} {
		got := ingest(t, NewStore(Options{}), repeat(want.limit+1, format))
		if len(got) != 1 || got[want.limit+1] != want.err.Error() {
			t.Errorf("%s: rejected %v, want only the last line: %v", format, got, want.err)
		}
	}
}

func TestLongStringsAreShortenedAndLongIDsStayDistinct(t *testing.T) {
	s, long := NewStore(Options{}), strings.Repeat("项", 5000)
	ingest(t, s, `{"session":"s","type":"session/title","data":{"title":"`+long+`"}}`+"\n"+
		repeat(2, `{"session":"s","type":"tool/call","data":{"callId":"`+long+`%d","name":"`+long+`"}}`)+
		`{"session":"s","type":"tool/result","data":{"callId":"`+long+`0"}}`)
	row, _ := s.Row("s")
	if len(row.Title) != maxTextBytes/3*3 || len(row.Detail) != maxNameBytes/3*3 || row.ToolCount != 1 {
		t.Errorf("title of %d bytes, tool name of %d, %d open calls", len(row.Title), len(row.Detail), row.ToolCount)
	}
}

// A kept string that is a slice of its line would keep the whole line alive.
func TestArgumentsAndOutputsAreNotKept(t *testing.T) {
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	s, before := NewStore(Options{}), heap()
	for _, kind := range []string{SessionMeta, SessionTitle, Retry, ToolCall, ApprovalAsked, QuestionsSnapshot, AgentError, TurnEnd} {
		ingest(t, s, `{"session":"`+kind+`","type":"`+kind+`","data":{"turn":1,"callId":"a","id":"b","retryId":"r","name":"n","toolName":"n",`+
			`"title":"t","cwd":"d","parent":"p","source":"codex","workspaceId":"w","failure":{"code":"F"},"reason":{"kind":"error","error":{"code":"E"}},`+
			`"arguments":"`+strings.Repeat("SECRET", 200_000)+`"}}`)
	}
	if grown := heap() - before; grown > 1<<20 {
		t.Errorf("the store holds %d bytes, enough for a whole line", grown)
	}
	snapshot, _ := s.Changes(0)
	if shown := fmt.Sprint(snapshot); strings.Contains(shown, "SECRET") {
		t.Errorf("the snapshot shows arguments: %.200s", shown)
	}
}

func TestReadersHearOfWhatTimeAloneChanges(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, start := NewStore(Options{LongTask: 10 * time.Second}), time.Now()
		go s.Run(t.Context())
		ingest(t, s, `{"session":"s","type":"turn/start"}`)
		snapshot, changed := s.Changes(0)

		var heard []string
		for len(snapshot.Removed) == 0 {
			<-changed
			snapshot, changed = s.Changes(snapshot.Version)
			for _, row := range snapshot.Sessions {
				heard = append(heard, fmt.Sprint(time.Since(start), " ", row.Pet))
			}
		}
		heard = append(heard, fmt.Sprint(time.Since(start), " ", snapshot.Removed))
		if want := []string{"10s longtask", "3m0.25s idle", "6h0m0.25s [s]"}; !slices.Equal(heard, want) {
			t.Errorf("heard %q, want %q", heard, want)
		}
	})
}

func TestAReaderThatStallsBlocksNobodyAndCatchesUp(t *testing.T) {
	s := NewStore(Options{})
	ingest(t, s, `{"session":"quiet","type":"turn/start"}`)
	stalled, changed := s.Changes(0)

	var writers sync.WaitGroup
	for _, id := range []string{"a", "b", "c"} {
		writers.Go(func() { ingest(t, s, repeat(1000, `{"session":"`+id+`","type":"turn/start","data":{"turn":%d}}`)) })
		writers.Go(func() { s.Pet() })
	}
	writers.Wait()

	<-changed
	missed, _ := s.Changes(stalled.Version)
	if len(missed.Sessions) != 3 || missed.Full {
		t.Fatalf("got %d rows (full: %t), want one for each busy session", len(missed.Sessions), missed.Full)
	}
	for _, row := range missed.Sessions {
		if row.TurnsSeen != 1000 {
			t.Errorf("%s saw %d turns, want 1000", row.ID, row.TurnsSeen)
		}
	}
}

func TestRowsAreNewestFirstThenByID(t *testing.T) {
	var table Table
	for i, id := range []string{"b", "a", "c", "d"} {
		if err := table.Apply(&Event{Session: id, Type: Activity}, int64(i/2)); err != nil {
			t.Fatal(err)
		}
	}
	order := ""
	for _, row := range table.Changes(0, 1).Sessions {
		order += row.ID
	}
	if order != "cdab" {
		t.Errorf("order %s, want cdab", order)
	}
}

func FuzzIngest(f *testing.F) {
	f.Add([]byte(`{"session":"s","type":"tool/call","seq":1,"data":{"turn":1,"callId":"a","name":"ExitPlanMode"}}
{"session":"s","type":"questions/snapshot","data":{"active":[{"callId":"a","state":"open"}]}}
{"session":"s","type":"llm/retry","data":{"delayMs":1e15,"failure":{"cause":{"code":"X"}}}}
{"session":"s","type":"turn/end","time":-5,"data":{"turn":1,"reason":{"kind":"error"}}}`))
	f.Add([]byte(`{"session":"s","type":"agent/hook","data":{"source":"codex","name":"PreToolUse","turn":"t","call":"a"}}
{"session":"s","type":"agent/hook","data":{"name":"PermissionRequest","child":"k"}}
{"session":"s","type":"session/meta","data":{"parent":"s/k"}}
{"session":"s","type":"agent/hook","data":{"name":"SessionEnd"}}`))
	f.Fuzz(func(t *testing.T, batch []byte) {
		s := NewStore(Options{})
		if _, err := s.Ingest(bytes.NewReader(batch), func(int, error) {}, ignore); err != nil {
			t.Fatal(err)
		}
		snapshot, _ := s.Changes(0)
		for _, row := range snapshot.Sessions {
			if len(row.Title) > maxTextBytes || !utf8.ValidString(row.Title) || row.StopCertain != (row.Phase == Blocked) {
				t.Errorf("unsound row %+v", row)
			}
		}
		if _, err := json.Marshal(snapshot); err != nil {
			t.Error(err)
		}
		s.table.Advance(snapshot.Now + 2*retention)
	})
}

func TestMisreadEventsAreUnderstoodOrDrawAWarning(t *testing.T) {
	const (
		done   = `"type":"turn/end","data":{"turn":1,"reason":{"kind":"completed"}}`
		start  = `"type":"turn/start"`
		asking = `"type":"approval/asked","data":{"id":"1"}`
		failed = `"type":"agent/error","data":{"turn":1}`
		idle   = `"type":"agent/status","data":{"status":"idle"}`
		closed = `"type":"session/closed"`
	)
	at := func(offset int64) string { return fmt.Sprintf(`"time":%d,`, time.Now().UnixMilli()+offset) }
	for name, c := range map[string]struct {
		events  []string
		phase   Phase
		warning string
	}{
		"a seq that restarts":         {[]string{`"seq":2,` + done, `"seq":1,` + start}, Done, `"seq" is not above`},
		"the same, with later times":  {[]string{`"seq":2,` + at(-9000) + done, `"seq":1,` + at(-2000) + start, `"seq":2,` + at(0) + asking}, Waiting, ""},
		"an event sent twice":         {[]string{`"seq":2,` + at(0) + done, `"seq":1,` + at(-9000) + start}, Done, ""},
		"a time in seconds":           {[]string{fmt.Sprintf(`"time":%d,`, time.Now().Unix()) + done}, Done, ""},
		"a time in microseconds":      {[]string{fmt.Sprintf(`"time":%d,`, time.Now().UnixMicro()) + done}, Done, `"time" is not understood`},
		"an unknown ending":           {[]string{strings.Replace(done, "completed", "failed", 1)}, Idle, "one of completed, error"},
		"an ending without its turn":  {[]string{start, strings.Replace(done, `"turn":1,`, "", 1)}, Thinking, `needs "turn"`},
		"an error without its turn":   {[]string{start, `"type":"agent/error"`, idle}, Thinking, `needs "turn"`},
		"an error, and then an exit":  {[]string{start, failed, closed}, Blocked, ""},
		"an exit while blocked":       {[]string{start, failed, idle, closed}, Blocked, ""},
		"an exit after a recovery":    {[]string{start, failed, `"type":"step/start"`, closed}, Idle, ""},
		"an unknown type":             {[]string{`"type":"turn/begin"`}, Idle, `"type" is not one`},
		"a wait after the end":        {[]string{done, asking}, Done, "its turn is over"},
		"a hook, whose turn is an id": {[]string{`"type":"agent/hook","data":{"source":"codex","name":"Stop","turn":"t"}`}, Done, ""},
	} {
		s, warnings := NewStore(Options{}), ""
		batch := `{"session":"s",` + strings.Join(c.events, "}\n"+`{"session":"s",`) + "}"
		_, err := s.Ingest(strings.NewReader(batch), func(_ int, err error) { t.Error(err) }, func(_ int, text string) { warnings += text })
		if row, _ := s.Row("s"); err != nil || row.Phase != c.phase || !strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "" {
			t.Errorf("%s: %s with the warnings %q and error %v, want %s with %q", name, row.Phase, warnings, err, c.phase, c.warning)
		}
	}
}
