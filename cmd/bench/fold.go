//go:build unix

package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
)

// foldJobVariable makes this program do one job on its standard input and
// exit, so that each job's memory is that of a process of its own.
const foldJobVariable = "BUDDY_BENCH_FOLD_JOB"

const (
	foldSessions = 10_000
	foldTurns    = 4
)

func init() {
	suites["fold"] = suite{"Folding events, beside plain JSON decoding", benchFold}
	if job := os.Getenv(foldJobVariable); job != "" {
		if err := runFoldJob(job, os.Stdin); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		os.Exit(0)
	}
}

func benchFold(b *bench) error {
	events := b.path("events.jsonl")
	if err := generate(events, writeSessions); err != nil {
		return err
	}
	costs, err := race(5, foldJob("struct", events), foldJob("map", events), foldJob("fold", events), foldJob("watch", events))
	if err != nil {
		return err
	}
	count := foldSessions * foldTurns * len(turnEvents())
	table(fmt.Sprintf("%d events in %d sessions", count, foldSessions), "CPU ms", "µs an event", "against a struct", "peak MiB")
	for i, name := range []string{
		"encoding/json into a struct",
		"encoding/json into a map",
		"buddy: parse, fold and store, then one state.json",
		"the same, while a reader takes changes as fast as it can",
	} {
		c := costs[i]
		row("%s | %.0f | %.2f | %.2fx | %d", name, ms(c.cpu), ms(c.cpu)*1000/float64(count), ratio(c.cpu, costs[0].cpu), c.peak>>20)
	}
	return nil
}

func foldJob(job, input string) contender {
	return func() (cost, error) {
		self, err := os.Executable()
		if err != nil {
			return cost{}, err
		}
		in, err := os.Open(input)
		if err != nil {
			return cost{}, err
		}
		defer in.Close()
		cmd := exec.Command(self)
		cmd.Stdin, cmd.Env = in, append(os.Environ(), foldJobVariable+"="+job)
		return measure(cmd)
	}
}

func runFoldJob(job string, in io.Reader) error {
	switch job {
	case "struct":
		return decodeLines[struct {
			Session, Type string
			Seq, Time     int64
			Data          struct {
				Turn         int64
				CallID, Name string
			}
		}](in)
	case "map":
		return decodeLines[map[string]any](in)
	}

	store := state.NewStore(state.Options{})
	root, err := os.MkdirTemp("", "buddy-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(root)
	warn := func(err error) { fmt.Fprintln(os.Stderr, err) } // the last save fails too
	folder, err := state.OpenFolder(root, store, warn)
	if err != nil {
		return err
	}
	go store.Run(context.Background())
	go folder.Run(context.Background(), warn)
	if job == "watch" {
		go func() {
			for snapshot, changed := store.Changes(0); ; snapshot, changed = store.Changes(snapshot.Version) {
				<-changed
			}
		}()
	}
	var rejected error
	if _, err := store.Ingest(in, func(_ int, err error) { rejected = err }, func(_ int, warning string) { rejected = errors.New(warning) }); err != nil || rejected != nil {
		return errors.Join(err, rejected)
	}
	snapshot, _ := store.Changes(0)
	if n := len(snapshot.Sessions); n != foldSessions || snapshot.Sessions[n-1].Phase != state.Done {
		return fmt.Errorf("want %d sessions that are done, got %d", foldSessions, n)
	}
	return errors.Join(json.NewEncoder(io.Discard).Encode(snapshot), folder.Close())
}

func decodeLines[Event any](in io.Reader) error {
	lines := bufio.NewScanner(in)
	for lines.Scan() {
		if err := json.Unmarshal(lines.Bytes(), new(Event)); err != nil {
			return err
		}
	}
	return lines.Err()
}

// turnEvents returns the type and data of each event in one turn, with # for
// its number. They are short, so that decoding does not hide the cost of folding.
func turnEvents() []string {
	return []string{
		`"type":"session/meta","data":{"cwd":"/src/app"}`,
		`"type":"turn/start","data":{"turn":#}`,
		`"type":"session/title","data":{"title":"Fix the failing build"}`,
		`"type":"step/start","data":{"turn":#,"step":1}`,
		`"type":"assistant/chunk","data":{"turn":#,"step":1,"chunk":{"type":"text-delta","index":0,"text":"Let me look."}}`,
		`"type":"tool/call","data":{"turn":#,"step":1,"callId":"call_#","name":"bash","arguments":"{\"command\":\"make\"}"}`,
		`"type":"approval/asked","data":{"id":"approval_#","toolName":"bash"}`,
		`"type":"approval/decided","data":{"id":"approval_#","outcome":"allowed-once"}`,
		`"type":"tool/result","data":{"turn":#,"step":1,"message":{"source":{"kind":"tool","callId":"call_#"},"content":[{"type":"tool-result","isError":false}]}}`,
		`"type":"turn/end","data":{"turn":#,"reason":{"kind":"completed"}}`,
	}
}

// foldEvent returns the fields of a session's event number seq.
func foldEvent(turn []string, seq int) string {
	event := strings.ReplaceAll(turn[seq%len(turn)], "#", fmt.Sprint(1+seq/len(turn)))
	return fmt.Sprintf(`"seq":%d,"time":%d,%s`, seq, time.Now().UnixMilli(), event)
}

// writeSessions interleaves the sessions, so that none is ever warm in the cache.
func writeSessions(w io.Writer) error {
	turn := turnEvents()
	for seq := range foldTurns * len(turn) {
		event := foldEvent(turn, seq)
		for session := range foldSessions {
			if _, err := fmt.Fprintf(w, "{\"session\":\"session-%d\",%s}\n", session, event); err != nil {
				return err
			}
		}
	}
	return nil
}

func generate(path string, write func(io.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file)
	return errors.Join(write(out), out.Flush(), file.Close())
}
