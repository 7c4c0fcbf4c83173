// Package dshlog replays the session logs of DeepSeek Harness, plain or
// compressed with Zstandard, without holding them in memory.
package dshlog

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/jsonl"
)

const (
	// maxLineBytes limits one event of a log.
	maxLineBytes = 64 << 20
	// newestFormat is the last log format known to be read correctly.
	newestFormat = 4
)

// Replay folds a log's events in order. If observe is not nil it gets the
// session's row each time the phase or the pet status changes from what it was,
// which at first is idle. The row's SampledAt is the replay clock: the highest
// time in the log so far, or 0 in a log without times.
//
// A log cut off in its last line or frame is a live one, and only earns a warning.
func Replay(r io.Reader, observe func(state.Row)) (*Result, error) {
	text, err := decompress(r)
	if err != nil {
		return nil, err
	}
	defer text.Close()

	p := player{observe: observe, shown: state.Verdict{Phase: state.Idle, Pet: state.PetIdle}}
	p.phases.add(state.Idle)
	p.pet.add(state.PetIdle)
	for line, err := range jsonl.Lines(text, maxLineBytes) {
		if err == nil {
			err = p.play(line)
		}
		cut := errors.Is(err, errCutOff) || errors.Is(err, io.ErrUnexpectedEOF)
		if cut && p.session != nil {
			p.warn("the log is cut off at line %d; it may still be being written", line.Number)
		} else if err != nil {
			return nil, fmt.Errorf("line %d: %w", line.Number, err)
		}
	}
	if p.session == nil {
		return nil, errors.New("the log is empty")
	}
	p.Final = p.session.Row(p.clock)
	return &p.Result, nil
}

type player struct {
	Result
	session      *state.Session // nil until the header is read
	clock        int64
	shown        state.Verdict
	observe      func(state.Row)
	warnedOfLine bool
}

func (p *player) warn(format string, args ...any) {
	p.Warnings = append(p.Warnings, fmt.Sprintf(format, args...))
}

func (p *player) play(line jsonl.Line) error {
	if line.Err != nil {
		return line.Err
	}
	object, err := jsonl.Object(line.Text)
	switch {
	case p.session == nil:
		return p.begin(object)
	case err != nil && !line.Ended:
		return errCutOff
	case err != nil:
		return err
	}
	e, err := state.EventOf(object)
	if err != nil {
		return err
	}
	if e.Warning != "" && !p.warnedOfLine {
		p.warnedOfLine = true // the first only, since a log can have millions
		p.warn("line %d: %s", line.Number, e.Warning)
	}
	switch e.Type {
	case "text-chunks", "reasoning-chunks", "tool-call-chunks":
		return p.unpack(object, e.Turn)
	}
	return p.fold(&e)
}

func (p *player) begin(header gjson.Result) error {
	id := strings.Clone(header.Get("id").Str)
	if header.Get("type").Str != "session" || id == "" {
		return errors.New(`not a DeepSeek Harness session log: it must begin with a JSON object of "type" "session" that has an "id"`)
	}
	if version := header.Get("version"); version.Exists() {
		if n := jsonl.Count(version); n == nil || *n > newestFormat {
			p.warn("the log's version is not one of 0 to %d; it may be misread", newestFormat)
		}
	}
	meta := state.Meta{Dir: strings.Clone(header.Get("cwd").Str)}
	if header.Get("origin").Str == "subagent" { // a fork names a parent too, but stands alone
		meta.Parent = strings.Clone(header.Get("parentSession").Str)
	}
	p.session = state.NewSession(id, 0)
	return p.fold(&state.Event{Type: state.SessionMeta, Meta: &meta})
}

// unpack folds a row that stands for a run of chunks, one for each of its texts.
func (p *player) unpack(row gjson.Result, turn *int64) error {
	data := row.Get("data")
	texts := data.Get("texts")
	if !texts.IsArray() {
		texts = data.Get("args")
	}
	count := texts.Get("#").Int()
	chunk := state.Event{Type: state.AssistantChunk, Turn: turn, Seq: jsonl.Count(row.Get("seq0"))}
	at := jsonl.Millis(row.Get("time0"))
	next := func() error {
		count--
		chunk.Time = at
		err := p.fold(&chunk)
		if chunk.Seq != nil {
			*chunk.Seq++
		}
		return err
	}

	var err error
	if gaps := data.Get("dt"); at != nil && gaps.IsArray() {
		for _, gap := range gaps.ForEach {
			if count <= 0 || err != nil {
				break
			}
			err = next()
			if ms := jsonl.Millis(gap); ms != nil {
				*at += *ms
			}
		}
	}
	for count > 0 && err == nil {
		err = next()
	}
	return err
}

// fold samples the session before and after an event. Logs can step back in
// time or have none, so the replay clock stands in for the event's own.
func (p *player) fold(e *state.Event) error {
	if e.Time != nil {
		p.clock, e.Time = max(p.clock, *e.Time), nil
	}
	p.sample()
	err := p.session.Fold(e, p.clock)
	p.sample()
	return err
}

func (p *player) sample() {
	v := p.session.Decide(p.clock)
	if v.Phase == p.shown.Phase && v.Pet == p.shown.Pet {
		return
	}
	p.shown = v
	p.phases.add(v.Phase)
	p.pet.add(v.Pet)
	if p.observe != nil {
		p.observe(p.session.Row(p.clock))
	}
}
