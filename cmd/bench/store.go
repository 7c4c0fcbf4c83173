//go:build unix

package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
)

func init() {
	suites["store"] = suite{"Starting with stored sessions, and watching clients", benchStore}
}

func benchStore(b *bench) error {
	table("Stored sessions", "until all are served, wall ms", "CPU ms of the whole run", "MB on disk")
	for _, sessions := range []int{0, 10_000, state.MaxSessions} {
		if err := b.timeRestart(sessions); err != nil {
			return err
		}
	}
	table("Turns under way, half in each client", "server's share of a core")
	for _, sessions := range []int{0, 2, 10, 100} {
		if err := b.timeWatching(sessions); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) timeRestart(sessions int) error {
	server, err := b.serve()
	if err != nil {
		return err
	}
	turn := turnEvents()
	for seq := 0; seq < 7 && err == nil; seq++ { // up to the request for approval
		var events bytes.Buffer
		for i, event := 0, foldEvent(turn, seq); i < sessions; i++ {
			fmt.Fprintf(&events, "{\"session\":\"session-%d\",%s}\n", i, event)
		}
		err = server.post(events.Bytes())
	}
	if server.stop(); err != nil {
		return err
	}

	costs, err := race(3, func() (cost, error) {
		start := time.Now()
		server, err := b.serveAgain()
		if err != nil {
			return cost{}, err
		}
		text, err := server.get("/state.json")
		took := time.Since(start)
		server.stop()
		if n := bytes.Count(text, []byte(`"phase":"waiting"`)); err == nil && n != sessions {
			err = fmt.Errorf("%d sessions of %d are waiting", n, sessions)
		}
		return cost{wall: took, cpu: server.cmd.ProcessState.UserTime() + server.cmd.ProcessState.SystemTime()}, err
	})
	if err != nil {
		return err
	}
	stored, _ := os.ReadFile(b.path("home/sessions/1/all.jsonl")) // there is none without sessions
	row("%d | %.0f | %.0f | %.1f", sessions, ms(costs[0].wall), ms(costs[0].cpu), float64(len(stored))/1e6)
	return nil
}

// timeWatching has the server read files like the clients' own, in the scratch folder.
func (b *bench) timeWatching(sessions int) error {
	server, err := b.serve()
	if err != nil {
		return err
	}
	defer server.stop()
	var hooks []state.Message
	files := map[string]string{} // what each will hold when its turn has ended
	for i := range sessions {
		id := fmt.Sprint(i)
		h := state.Hook{Source: state.SourceCodex, Name: "UserPromptSubmit", Turn: id, Client: &state.Client{Dir: b.path("codex"), Transcript: b.path("codex/" + id)}}
		path, busy, over := h.Client.Transcript, "", `{"type":"event_msg","payload":{"type":"turn_aborted","turn_id":"`+id+`"}}`+"\n"
		if i%2 == 0 {
			h.Source, h.Client = state.SourceClaude, &state.Client{Dir: b.path("claude-" + id), PID: os.Getpid()}
			path = fmt.Sprintf("%s/sessions/%d.json", h.Client.Dir, h.Client.PID)
			busy, over = `{"sessionId":"`+id+`","status":"busy"}`, `{"sessionId":"`+id+`","status":"idle"}`
		}
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(busy), 0o600)); err != nil {
			return err
		}
		hooks, files[path] = append(hooks, state.Message{Session: h.Source + ":" + id, Type: state.AgentHook, Data: h}), over
	}
	events, err := state.Batch(hooks...)
	if err = errors.Join(err, server.post(events)); err != nil {
		return err
	}
	used, _ := spend(server.cmd.Process.Pid, func() error { time.Sleep(10 * time.Second); return nil })

	for path, over := range files { // to prove that they were being read
		err = errors.Join(err, os.WriteFile(path, []byte(over), 0o600))
	}
	time.Sleep(time.Second)
	text, getErr := server.get("/state.json")
	if n := bytes.Count(text, []byte(`"reason":"terminal-interrupted"`)); n != sessions {
		err = errors.Join(err, getErr, fmt.Errorf("%d sessions of %d followed their clients", n, sessions))
	}
	row("%d | %.1f%%", sessions, 100*ratio(used.cpu, used.wall))
	return err
}
