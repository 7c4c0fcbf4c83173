package state

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// A server is a store with its folder open.
type server struct {
	*Store
	*Folder
	t        *testing.T
	warnings []error
}

func startServer(t *testing.T, root string) *server {
	t.Helper()
	s := &server{Store: NewStore(Options{}), t: t}
	var err error
	s.Folder, err = OpenFolder(root, s.Store, func(err error) { s.warnings = append(s.warnings, err) })
	s.check(err)
	t.Cleanup(func() { s.check(s.unlock()) })
	return s
}

func (s *server) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *server) send(lines ...string) {
	s.t.Helper()
	if rejected := ingest(s.t, s.Store, strings.Join(lines, "\n")); len(rejected) > 0 {
		s.t.Fatal(rejected)
	}
}

func (s *server) rows() []Row {
	snapshot, _ := s.Changes(0)
	return snapshot.Sessions
}

// shows checks every session, given as "ID:PHASE" with the newest first.
func (s *server) shows(want string) {
	s.t.Helper()
	var got []string
	for _, row := range s.rows() {
		got = append(got, row.ID+":"+string(row.Phase))
	}
	if strings.Join(got, " ") != want {
		s.t.Errorf("the sessions are %q, want %q", got, want)
	}
}

// afterCrash returns a server that has only what s has on disk.
func (s *server) afterCrash() *server {
	s.t.Helper()
	root := s.t.TempDir()
	s.check(os.CopyFS(root, os.DirFS(filepath.Dir(s.path))))
	return startServer(s.t, root)
}

func started(id string) string { return `{"session":"` + id + `","type":"turn/start"}` }

func asked(id string) string {
	return started(id) + "\n" + `{"session":"` + id + `","type":"approval/asked","data":{"id":"1","toolName":"bash"}}`
}

func ended(id, kind string) string {
	return `{"session":"` + id + `","type":"turn/end","data":{"turn":1,"reason":{"kind":"` + kind + `"}}}`
}

func TestSessionsComeBackWithTheirAgesAndABusyOneGoesIdle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		root := t.TempDir()
		s := startServer(t, root)
		s.send(asked("a"), ended("b", EndError), ended("c", EndCompleted), ended("d", EndError),
			`{"session":"e","type":"tool/call","data":{"turn":1,"callId":"1","name":"make"}}`)
		s.MarkSeen("d#1")
		time.Sleep(time.Minute)
		s.check(s.Close())

		time.Sleep(time.Minute)
		next := startServer(t, root)
		if got, want := next.rows(), s.rows(); !reflect.DeepEqual(got, want) {
			t.Errorf("restored %+v, want %+v", got, want)
		}
		next.shows("a:waiting b:blocked c:done d:idle e:working")
		time.Sleep(4 * time.Minute)
		next.shows("a:waiting b:blocked c:idle d:idle e:idle")
		next.check(next.Close())

		time.Sleep(30 * 24 * time.Hour)
		last := startServer(t, root)
		last.shows("a:waiting b:blocked c:idle")
		if row, _ := last.Row("c"); !row.Unread || row.Outcome != Done {
			t.Errorf("a turn that nobody has seen is %+v", row)
		}
	})
}

func TestACrashLosesOnlyTheLastMoment(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := startServer(t, t.TempDir())
		go s.Folder.Run(t.Context(), func(err error) { t.Error(err) })
		for round := range 12 { // past several saves of all sessions
			s.send(repeat(maxRecent/4, `{"session":"`+fmt.Sprint(round%6)+`-%d","type":"turn/start"}`))
			// Each run of a job removes the one before.
			id := fmt.Sprint("job", round)
			s.send(`{"session":"`+id+`","type":"session/meta","data":{"job":"j"}}`, ended(id, EndError))
			time.Sleep(saveGap)
			synctest.Wait()
			if next := s.afterCrash(); !reflect.DeepEqual(next.rows(), s.rows()) || next.warnings != nil {
				t.Fatalf("round %d: %d sessions of %d came back, with warnings %v", round, len(next.rows()), len(s.rows()), next.warnings)
			}
		}
	})
}

func TestNothingWaitsOrThinksForACardThatWasLostInACrash(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := startServer(t, t.TempDir())
		s.send(started(CardPrefix+"1"), ended("b", EndCompleted))
		s.check(s.SetCards(CardPrefix+"1", 1))
		s.check(s.SetCards("b", 1))
		s.check(s.Save())
		s.afterCrash().shows("ask:1:idle b:done")
	})
}

func TestTheFilesArePrivateAndHoldNoPrompts(t *testing.T) {
	s := startServer(t, filepath.Join(t.TempDir(), "sessions"))
	for _, name := range []string{allFile, recentFile} {
		s.send(`{"session":"a","type":"agent/hook","data":{"source":"claude","name":"PreToolUse","call":"`+name+`","input":"SECRET"}}`,
			`{"session":"b","type":"tool/call","data":{"callId":"1","name":"bash","arguments":"SECRET"}}`)
		s.check(s.Save())
		path := filepath.Join(s.path, name)
		text, err := os.ReadFile(path)
		s.check(err)
		if !strings.HasPrefix(string(text), `{"version":1,`) || strings.Contains(string(text), "SECRET") {
			t.Errorf("%s holds %s", name, text)
		}
		if info, _ := os.Stat(path); info.Mode() != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("%s has mode %v", name, info.Mode())
		}
	}
}

func TestADamagedFileIsSetAsideAndItsSoundLinesAreUsed(t *testing.T) {
	for name, c := range map[string]struct {
		damage func(string) string
		want   string
	}{
		"empty":           {func(string) string { return "" }, ""},
		"a later version": {func(s string) string { return strings.Replace(s, `"version":1`, `"version":2`, 1) }, ""},
		"cut in a line":   {func(s string) string { return s[:len(s)-10] }, "a:waiting"},
		"cut at a line":   {func(s string) string { return s[:strings.Index(s, `{"id":"b"`)] }, "a:waiting"},
		"a bad line":      {func(s string) string { return strings.Replace(s, `{"id":"a"`, "\x00", 1) }, "b:waiting"},
	} {
		t.Run(name, func(t *testing.T) {
			root := t.TempDir()
			s := startServer(t, root)
			s.send(asked("a"), asked("b"))
			s.check(s.Close())
			path := filepath.Join(s.path, allFile)
			text, err := os.ReadFile(path)
			s.check(err)
			damaged := c.damage(string(text))
			s.check(os.WriteFile(path, []byte(damaged), 0o600))

			next := startServer(t, root)
			next.shows(c.want)
			aside, _ := filepath.Glob(path + ".damaged-*")
			if len(aside) != 1 || len(next.warnings) != 1 {
				t.Fatalf("set aside %q, with warnings %v", aside, next.warnings)
			}
			if kept, _ := os.ReadFile(aside[0]); string(kept) != damaged {
				t.Errorf("kept %q, want %q", kept, damaged)
			}
			next.afterCrash().shows(c.want)
		})
	}
}

func TestTwoServersKeepTheirOwnSessionsAndTheNextHasBoth(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		root := t.TempDir()
		first := startServer(t, root)
		first.send(asked("a"), asked("both"))
		first.check(first.Save())
		second := startServer(t, root)
		time.Sleep(time.Second)
		second.send(ended("both", EndError), asked("c"))
		second.shows("both:blocked c:waiting")
		second.check(second.Close())
		first.shows("a:waiting both:waiting")
		first.check(first.Close())
		if first.Number != 1 || second.Number != 2 {
			t.Errorf("the servers have the numbers %d and %d", first.Number, second.Number)
		}
		startServer(t, root).shows("both:blocked c:waiting a:waiting")
		startServer(t, root).shows("")
	})
}

func TestSeenBelongsToOneTurn(t *testing.T) {
	s := startServer(t, t.TempDir())
	s.send(ended("a#b", EndError), started("busy"))
	if n := s.MarkSeen("a#b#2", "busy#1", "nobody#1", ""); n != 0 {
		t.Errorf("%d turns without an outcome were marked", n)
	}
	s.MarkSeen("a#b#1")
	if row, _ := s.Row("a#b"); row.Phase != Idle || row.Unread || row.Outcome != Blocked {
		t.Errorf("a failure that was seen is %+v", row)
	}
	s.send(strings.Replace(ended("a#b", EndError), `"turn":1`, `"turn":2`, 1))
	s.MarkSeen("a#b#1")
	if row, _ := s.Row("a#b"); row.Phase != Blocked || !row.Unread {
		t.Errorf("the next failure is %+v", row)
	}
}

func FuzzRestore(f *testing.F) {
	f.Add([]byte(`{"id":"a","parent":"a","job":"j","phase":"waiting","client":{},"turn":{"number":1,"stop":{"source":"x"},"waits":[{}],"calls":[{}]}}`))
	f.Fuzz(func(t *testing.T, record []byte) {
		if s, err := decodeRecord(record); err == nil {
			var table Table
			table.restore(s, 0)
			if rows := table.Changes(0, 0).Sessions; len(rows) > 1 {
				t.Errorf("one record gave %+v", rows)
			}
			table.Advance(2 * hostedRetention)
		}
	})
}
