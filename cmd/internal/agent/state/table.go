package state

import (
	"container/heap"
	"container/list"
	"time"
)

// A Table holds every session. Its methods first catch up with the time they
// are given, at a cost that follows what changed rather than the table's size.
// The zero value is ready for use, by one goroutine at a time.
type Table struct {
	// LongTask replaces [DefaultLongTask] if it is positive.
	LongTask time.Duration

	entries   map[string]*entry
	children  groups // by the parent's id
	ended     groups // by job
	deadlines deadlines

	version   uint64    // counts changes
	byVersion list.List // of *entry, the last changed at the back
	evictions []eviction
	forgotten uint64 // the version of the last eviction dropped from the list
}

// An entry is a session and the table's notes on it.
type entry struct {
	*Session
	verdict Verdict
	since   int64

	due       int64 // no later than the session's next deadline
	heapIndex int
	version   uint64
	place     *list.Element
	shared    *Row // as of version, and never changed; nil until it is read

	codexTurns []string // the current turn's id last, after those it replaced
}

// Apply folds an event into its session, which it creates if need be.
func (t *Table) Apply(e *Event, now int64) error {
	t.Advance(now)
	if e.Hook != nil {
		return t.applyHook(e.Session, e.Hook, now)
	}
	s, err := t.open(e.Session, now)
	if err != nil {
		return err
	}
	return t.fold(s, e, now)
}

// Advance applies what time alone changes, evictions included.
func (t *Table) Advance(now int64) {
	for len(t.deadlines) > 0 && t.deadlines[0].due <= now {
		s := t.deadlines[0]
		before := s.verdict
		s.due = never
		heap.Fix(&t.deadlines, 0)
		t.settle(s, now)
		if s.expired(s.verdict.Phase, now) {
			t.evict(s)
		} else if s.verdict != before {
			t.markChanged(s)
		}
	}
}

func (t *Table) open(id string, now int64) (*entry, error) {
	if s := t.entries[id]; s != nil {
		return s, nil
	}
	switch {
	case id == "" || len(id) > MaxIDBytes:
		return nil, errSessionID
	case len(t.entries) == MaxSessions:
		return nil, errSessions
	case t.entries == nil:
		t.entries, t.children, t.ended = map[string]*entry{}, groups{}, groups{}
	}
	s := &entry{Session: NewSession(id, now), due: never}
	if t.LongTask > 0 {
		s.longTask = t.LongTask.Milliseconds()
	}
	t.entries[id] = s
	s.place = t.byVersion.PushBack(s)
	heap.Push(&t.deadlines, s)
	return s, nil
}

func (t *Table) fold(s *entry, e *Event, now int64) error {
	parent, job, endedJob := s.parent, s.job, s.endedJob()
	err := s.Fold(e, now)
	t.children.move(s, parent, s.parent)
	if s.job != job {
		for earlier := range t.ended[s.job] {
			t.evict(earlier)
		}
	}
	t.ended.move(s, endedJob, s.endedJob())
	t.settle(s, now)
	t.markChanged(s)
	return err
}

// settle decides the session anew and books its next visit. Most events only
// postpone a deadline, and an early visit is harmless, so the heap rarely moves.
func (t *Table) settle(s *entry, now int64) {
	v := s.Decide(now)
	if v.Phase != s.verdict.Phase {
		s.since = now
	}
	s.verdict = v
	if due := s.nextDeadline(now); due < s.due {
		s.due = due
		heap.Fix(&t.deadlines, s.heapIndex)
	}
}

func (t *Table) evict(s *entry) {
	delete(t.entries, s.id)
	t.children.move(s, s.parent, "")
	t.ended.move(s, s.endedJob(), "")
	heap.Remove(&t.deadlines, s.heapIndex)
	t.markEvicted(s)
}

// groups are sets of entries, by a name. The empty name is no group.
type groups map[string]map[*entry]bool

func (g groups) move(s *entry, from, to string) {
	if from == to {
		return
	}
	if delete(g[from], s); len(g[from]) == 0 {
		delete(g, from)
	}
	if to != "" {
		if g[to] == nil {
			g[to] = map[*entry]bool{}
		}
		g[to][s] = true
	}
}

// deadlines is a heap of entries, the soonest due first.
type deadlines []*entry

func (d deadlines) Len() int           { return len(d) }
func (d deadlines) Less(i, j int) bool { return d[i].due < d[j].due }

func (d deadlines) Swap(i, j int) {
	d[i], d[j] = d[j], d[i]
	d[i].heapIndex, d[j].heapIndex = i, j
}

func (d *deadlines) Push(x any) {
	s := x.(*entry)
	s.heapIndex = len(*d)
	*d = append(*d, s)
}

func (d *deadlines) Pop() any {
	last := len(*d) - 1
	s := (*d)[last]
	(*d)[last], *d = nil, (*d)[:last]
	return s
}
