package runner

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/hook"
)

const (
	sendTimeout = 5 * time.Second
	// maxQueued messages wait for a stalled server. The older half then gives way.
	maxQueued = 4096

	killedCode = "KILLED"
)

// A reporter keeps the server told of one command. Each batch ends with a recap
// of the present, so a server that was away or has restarted catches up.
type reporter struct {
	job          Job
	session, dir string
	checksum     string        // tells a rerun, and is too short to give the arguments away
	wake         chan struct{} // closed after the last message
	cancel       context.CancelFunc
	done         chan error // has the last failure to send, or nil

	mu       sync.Mutex
	codex    *hook.Exec // nil for any other command
	queue    []state.Message
	finished bool
	withdraw func() // takes back what prepareForKill has left
}

func newReporter(j Job, codex bool) *reporter {
	ctx, cancel := context.WithCancel(context.Background())
	r := &reporter{
		job: j, session: state.SourceRun + ":" + strings.ToLower(rand.Text()[:12]),
		wake: make(chan struct{}, 1), cancel: cancel, done: make(chan error, 1), withdraw: func() {},
	}
	r.dir, _ = os.Getwd() // without one the session is ungrouped
	r.checksum = fmt.Sprintf("%08x", crc32.ChecksumIEEE(fmt.Appendf(nil, "%q %q %q", r.dir, j.Title, j.Args)))
	if codex {
		r.codex = &hook.Exec{Dir: r.dir}
	}
	r.prepareForKill(r.ended(state.EndError, killedCode))
	go r.deliver(ctx)
	return r
}

// prepareForKill has an ending reported if this process cannot, as after SIGKILL.
func (r *reporter) prepareForKill(ending []state.Message) {
	if r.job.LeaveIfKilled == nil {
		return
	}
	r.withdraw()
	if withdraw, err := r.job.LeaveIfKilled(ending...); err == nil { // else the server notices that heartbeats stop
		r.withdraw = withdraw
	}
}

func (r *reporter) deliver(ctx context.Context) {
	heart := time.NewTicker(state.HeartbeatInterval)
	defer heart.Stop()
	for failure := error(nil); ; {
		batch, last := r.take(failure != nil)
		if len(batch) > 0 {
			attempt, cancel := context.WithTimeout(ctx, sendTimeout)
			failure = r.job.Send(attempt, batch...)
			cancel()
		}
		if last {
			r.done <- failure
			return
		}
		select {
		case <-r.wake:
		case <-heart.C:
		}
	}
}

// take returns the next batch. Missed says that the one before did not arrive.
func (r *reporter) take(missed bool) (batch []state.Message, last bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	batch, r.queue = r.queue, nil
	switch {
	case r.codex != nil && r.codex.Session() != "":
		recap := r.codex.Recap()
		if missed && recap == nil && batch == nil {
			recap = r.codex.Ending()
		}
		batch = slices.Concat(batch, recap, r.codexTitle())
	case r.codex == nil && !r.finished:
		batch = append(batch, r.running()...)
	}
	return batch, r.finished
}

func (r *reporter) codexTitle() []state.Message {
	if r.job.Title == "" {
		return nil
	}
	return []state.Message{{Session: r.codex.Session(), Type: state.SessionTitle, Data: data{"title": r.job.Title}}}
}

type data = map[string]any

// running describes a plain command, as one call in one turn. Repeating it changes nothing.
func (r *reporter) running() []state.Message {
	name := programName(r.job.Args[0])
	return []state.Message{
		{Session: r.session, Type: state.SessionMeta, Data: state.Meta{Dir: r.dir, Source: state.SourceRun, Job: r.checksum}},
		{Session: r.session, Type: state.SessionTitle, Data: data{"title": cmp.Or(r.job.Title, name)}},
		{Session: r.session, Type: state.Heartbeat},
		{Session: r.session, Type: state.ToolCall, Data: data{"turn": 1, "callId": "command", "name": name}},
	}
}

// ended describes a plain command that has ended.
func (r *reporter) ended(kind, code string) []state.Message {
	end := data{"turn": 1, "reason": data{"kind": kind, "error": data{"code": code}}}
	return append(r.running(), state.Message{Session: r.session, Type: state.TurnEnd, Data: end})
}

// line takes a line of Codex's output.
func (r *reporter) line(text []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.queue) >= maxQueued {
		r.queue = r.queue[maxQueued/2:]
	}
	session := r.codex.Session()
	if r.queue = append(r.queue, r.codex.Line(text)...); r.codex.Session() != session {
		killed := *r.codex
		r.prepareForKill(killed.End(state.EndError, killedCode))
	}
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// finish reports the ending, and waits a moment at most for it to arrive. If it
// does not, it is left for the server's return.
func (r *reporter) finish(o outcome) {
	subject, ending := r.checksum, []state.Message(nil)
	r.mu.Lock()
	r.withdraw()
	if r.finished = true; r.codex != nil && r.codex.Session() != "" {
		r.queue = append(r.queue, r.codex.End(o.ending, o.code)...)
		subject, ending = r.codex.Session(), slices.Concat(r.codex.Ending(), r.codexTitle())
	} else { // also a Codex that failed before it named its thread
		r.queue = r.ended(o.ending, o.code)
		ending = slices.Clone(r.queue)
	}
	r.mu.Unlock()
	close(r.wake)

	defer r.cancel()
	select {
	case err := <-r.done:
		if err == nil {
			return
		}
	case <-time.After(r.job.Grace):
	}
	for i := range ending {
		ending[i].Time = time.Now().UnixMilli()
	}
	if r.job.Leave != nil && len(ending) > 0 {
		_ = r.job.Leave(subject, ending...) // the command matters more than its avatar
	}
}
