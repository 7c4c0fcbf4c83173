package state

import (
	"bytes"
	"context"
	"errors"
	"io"
	"iter"
	"sync"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/jsonl"
)

// A Store is a [Table] on the real clock, safe for concurrent use. It keeps no
// queue for its readers: each asks for what it has missed when it is ready, so
// a slow one holds up nobody.
type Store struct {
	mu      sync.Mutex
	table   Table
	changed chan struct{} // closed at the next change; nil if nobody has asked
}

// NewStore returns an empty store.
func NewStore(o Options) *Store { return &Store{table: Table{Options: o}} }

// Run applies the changes and evictions that time alone causes, until ctx ends.
func (s *Store) Run(ctx context.Context) {
	// A timer set for the next deadline would oversleep when the machine is suspended.
	ticker := time.NewTicker(250 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			s.locked(s.table.Advance)
		}
	}
}

// Repeat calls work at once and after each change, at most once a gap, until ctx
// ends. If work returns true, it is called again even without a change.
func (s *Store) Repeat(ctx context.Context, gap time.Duration, work func() (again bool)) {
	for ctx.Err() == nil {
		changed, rest := s.watch(func(int64) {}), time.After(gap)
		if !work() {
			select {
			case <-changed:
			case <-ctx.Done():
			}
		}
		select {
		case <-rest:
		case <-ctx.Done():
		}
	}
}

// Ingest applies JSON lines as they arrive and returns how many it accepted.
// A bad line goes to reject, with its number from 1, and the rest still apply.
// An accepted line's [Event.Warning] goes to warn. The error is r's own.
func (s *Store) Ingest(r io.Reader, reject func(line int, err error), warn func(line int, warning string)) (accepted int, err error) {
	for line, err := range jsonl.Lines(r, maxLineBytes) {
		if err != nil {
			return accepted, err
		}
		warning, err := s.apply(line)
		if err != nil {
			reject(line.Number, err)
			continue
		}
		if accepted++; warning != "" {
			warn(line.Number, warning)
		}
	}
	return accepted, nil
}

func (s *Store) apply(line jsonl.Line) (warning string, err error) {
	if line.Err != nil {
		return "", line.Err
	}
	e, err := ParseEvent(line.Text)
	if err != nil {
		return "", err
	}
	if e.Type == "" {
		return "", errors.New(`"type" must be a string that is not empty`)
	}
	s.locked(func(now int64) { err = s.table.Apply(&e, now) })
	return e.Warning, err
}

// Send applies messages from this process, and returns the reasons why any were refused.
func (s *Store) Send(messages ...Message) error {
	lines, err := Batch(messages...)
	_, _ = s.Ingest(bytes.NewReader(lines), func(_ int, refusal error) { err = errors.Join(err, refusal) }, func(int, string) {}) // memory can be read
	return err
}

// MarkSeen is [Table.MarkSeen] now. It returns how many of the turns are marked.
func (s *Store) MarkSeen(turnKeys ...string) (marked int) {
	s.locked(func(now int64) {
		for _, key := range turnKeys {
			if s.table.MarkSeen(key, now) {
				marked++
			}
		}
	})
	return marked
}

// SetCards is [Table.SetCards] now.
func (s *Store) SetCards(id string, open int) (err error) {
	s.locked(func(now int64) { err = s.table.SetCards(id, open, now) })
	return err
}

// SessionOfCall returns the id of the session that has a tool call open, or "".
func (s *Store) SessionOfCall(callID string) (id string) {
	s.locked(func(int64) {
		for at := s.table.byVersion.Back(); at != nil && id == ""; at = at.Prev() {
			if e := at.Value.(*entry); e.Turn.callIndex(callID) >= 0 {
				id = e.ID
			}
		}
	})
	return id
}

// Changes is [Table.Changes] now. The channel closes when there is more to get.
func (s *Store) Changes(since uint64) (Snapshot, <-chan struct{}) {
	var snapshot Snapshot
	changed := s.watch(func(now int64) { snapshot = s.table.Changes(since, now) })
	return snapshot, changed
}

// SharedChanges is [Store.Changes] by way of [Table.SharedChanges].
func (s *Store) SharedChanges(since uint64) (snapshot Snapshot, rows iter.Seq[Row], changed <-chan struct{}) {
	changed = s.watch(func(now int64) { snapshot, rows = s.table.SharedChanges(since, now) })
	return snapshot, rows, changed
}

// Pet is [Table.Pet] now. The channel closes when the answer may have changed.
func (s *Store) Pet() (Pet, <-chan struct{}) {
	var pet Pet
	changed := s.watch(func(now int64) { pet = s.table.Pet(now) })
	return pet, changed
}

// Row is [Table.Row] now.
func (s *Store) Row(id string) (row Row, ok bool) {
	s.locked(func(now int64) { row, ok = s.table.Row(id, now) })
	return row, ok
}

func (s *Store) locked(use func(now int64)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.notifyAfter(use)
}

// watch is locked for a reader that wants to hear of the next change.
func (s *Store) watch(read func(now int64)) <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.notifyAfter(read)
	if s.changed == nil {
		s.changed = make(chan struct{})
	}
	return s.changed
}

// notifyAfter calls use and wakes the readers if the table changed, as even a
// read can make it do by catching up with the clock.
func (s *Store) notifyAfter(use func(now int64)) {
	before := s.table.version
	use(time.Now().UnixMilli())
	if s.table.version != before && s.changed != nil {
		close(s.changed)
		s.changed = nil
	}
}
