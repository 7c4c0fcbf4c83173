package client

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
)

// codex has two sources. The daemon behind the TUI knows what a thread is doing,
// and a transcript, which "codex exec" writes too, knows how a turn ended.
type codex struct {
	ctx         context.Context
	daemons     map[string]*daemon    // by Codex's home
	transcripts map[string]transcript // by path
}

// A transcript is what a file of some size said of a turn.
type transcript struct {
	size   int64
	turn   string
	status state.ClientStatus
}

func newCodex(ctx context.Context) *codex {
	return &codex{ctx, map[string]*daemon{}, map[string]transcript{}}
}

// keepOnly forgets all else. A daemon is left as soon as it can be, since it keeps threads loaded for its listeners.
func (c *codex) keepOnly(watches []state.Watch) {
	maps.DeleteFunc(c.transcripts, func(path string, _ transcript) bool {
		return !slices.ContainsFunc(watches, func(w state.Watch) bool { return w.Transcript == path })
	})
	for dir, d := range c.daemons {
		var threads []string
		for _, w := range watches {
			if w.Dir == dir {
				threads = append(threads, ownID(w.Session))
			}
		}
		if d.keepOnly(threads); threads == nil {
			d.leave()
			delete(c.daemons, dir)
		}
	}
}

func (c *codex) read(w state.Watch) state.Reading {
	if c.daemons[w.Dir] == nil {
		c.daemons[w.Dir] = joinDaemon(c.ctx, w.Dir)
	}
	r, now := c.daemons[w.Dir].status(ownID(w.Session)), time.Now().UnixMilli()
	// This comes before the transcript is read, to which the process may have added an ending.
	gone := w.PID != 0 && w.Host == state.ThisHost() && !isRunning(w.PID, "")
	switch written := c.readTranscript(w); {
	case r.Status == state.ClientBusy || r.Status == state.ClientWaiting:
	case written >= state.ClientIdle:
		return state.Reading{Status: written, Since: now}
	case written == state.ClientMidTurn && gone:
		return state.Reading{Status: state.ClientCrashed, Since: now}
	case r.Status == state.ClientUnknown || r.Status == state.ClientCrashed && !w.Found: // no daemon has ever had it
		return state.Reading{Status: written}
	}
	return r
}

func (c *codex) readTranscript(w state.Watch) state.ClientStatus {
	const maxTail = 256 << 10 // an ending holds the turn's last message
	info, err := statFile(w.Transcript)
	if err != nil || w.Turn == "" {
		return state.ClientUnknown
	}
	if known := c.transcripts[w.Transcript]; known.size == info.Size() && known.turn == w.Turn {
		return known.status
	}
	t := transcript{info.Size(), w.Turn, state.ClientMidTurn}
	for line := range bytes.Lines(readTail(w.Transcript, t.size, maxTail)) {
		head := line[:min(len(line), 256)]
		if !bytes.HasSuffix(line, []byte("\n")) || gjson.GetBytes(head, "type").Str != "event_msg" || gjson.GetBytes(line, "payload.turn_id").Str != w.Turn {
			continue
		}
		switch kind := gjson.GetBytes(line, "payload.type").Str; {
		case kind == "turn_aborted":
			t.status = state.ClientIdle
		case kind == "task_complete" && gjson.GetBytes(line, "payload.error").Type != gjson.Null:
			t.status = state.ClientFailed
		case kind == "task_complete":
			t.status = state.ClientCompleted
		}
	}
	c.transcripts[w.Transcript] = t
	return t.status
}
