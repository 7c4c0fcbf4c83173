package state

import (
	"cmp"
	"container/heap"
	"container/list"
	"strconv"
	"strings"
	"time"
)

// Options change how sessions are judged.
type Options struct {
	// LongTask replaces [DefaultLongTask] if it is positive.
	LongTask time.Duration
	// Hosted says that the agents run in the program that started this server.
	// It reports every ending, so a silent model is still thinking.
	Hosted bool
}

func (o Options) longTask() int64 { return cmp.Or(o.LongTask, DefaultLongTask).Milliseconds() }

// A Table holds every session. Its methods first catch up with the time they
// are given, at a cost that follows what changed rather than the table's size.
// The zero value is ready for use, by one goroutine at a time.
type Table struct {
	Options

	entries   map[string]*entry
	children  groups          // by the parent's id
	ended     groups          // by job
	watched   map[*entry]bool // whose clients are consulted
	deadlines deadlines
	lastOrder int64

	version   uint64    // counts changes
	byVersion list.List // of *entry, the last changed at the back
	evictions []eviction
	forgotten uint64 // the version of the last eviction dropped from the list
}

// An entry is a session and the table's notes on it.
type entry struct {
	Session
	Order      int64    `json:"order"`
	Phase      Phase    `json:"phase"`
	Since      int64    `json:"since"`                // when Phase began
	CodexTurns []string `json:"codexTurns,omitempty"` // the current turn's id last, after those it replaced
	Client     *Client  `json:"client,omitzero"`

	verdict   Verdict
	due       int64 // no later than the session's next deadline
	heapIndex int
	version   uint64
	place     *list.Element
	// These are as of version, and never changed. Each is nil until it is needed.
	shared *Row
	record []byte
}

// Apply folds an event into its session, which it creates if need be.
func (t *Table) Apply(e *Event, now int64) error {
	t.Advance(now)
	if e.Hook != nil {
		return t.applyHook(e, now)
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
		t.reevaluate(s, now)
		if s.expired(s.Phase, now) {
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
	case len(t.entries) >= MaxSessions && !t.evictOldestEnded():
		return nil, errSessions
	}
	s := &entry{Session: *NewSession(id, now), Order: t.lastOrder + 1}
	t.insert(s)
	return s, nil
}

func (t *Table) insert(s *entry) {
	if t.entries == nil {
		t.entries, t.children, t.ended, t.watched = map[string]*entry{}, groups{}, groups{}, map[*entry]bool{}
	}
	s.options, s.due = t.Options, never
	t.entries[s.ID], t.lastOrder = s, max(t.lastOrder, s.Order)
	t.children.move(s, "", s.Parent)
	t.ended.move(s, "", s.endedJob())
	s.place = t.byVersion.PushBack(s)
	heap.Push(&t.deadlines, s)
}

// evictOldestEnded keeps turns that nobody reads from filling the table for good.
func (t *Table) evictOldestEnded() bool {
	const searched = 1000 // so that a refusal is quick
	for at, i := t.byVersion.Front(), 0; at != nil && i < searched; at, i = at.Next(), i+1 {
		if s := at.Value.(*entry); s.Turn.Ending != nil && s.cards == 0 {
			t.evict(s)
			return true
		}
	}
	return false
}

// MarkSeen notes that the user has dealt with the outcome of a [Row.TurnKey].
// It reports false, and does nothing, if the session has moved on.
func (t *Table) MarkSeen(turnKey string, now int64) bool {
	t.Advance(now)
	cut := strings.LastIndexByte(turnKey, '#')
	s := t.entries[turnKey[:max(cut, 0)]]
	if s == nil || strconv.FormatInt(s.Turn.Number, 10) != turnKey[cut+1:] || s.Turn.outcome() == "" {
		return false
	}
	if !s.Turn.Seen {
		s.Turn.Seen, s.UpdatedAt = true, now
		t.update(s, now)
	}
	return true
}

// SetCards makes a session wait for as long as it has open cards, whatever its turn does.
func (t *Table) SetCards(id string, open int, now int64) error {
	t.Advance(now)
	s, err := t.open(id, now)
	if err == nil {
		s.cards, s.UpdatedAt = open, now
		t.update(s, now)
	}
	return err
}

func (t *Table) fold(s *entry, e *Event, now int64) error {
	parent, job, endedJob := s.Parent, s.Job, s.endedJob()
	err := s.Fold(e, now)
	t.children.move(s, parent, s.Parent)
	if s.Job != job {
		for earlier := range t.ended[s.Job] {
			t.evict(earlier)
		}
	}
	t.ended.move(s, endedJob, s.endedJob())
	t.update(s, now)
	return err
}

// update follows a change to a session's facts.
func (t *Table) update(s *entry, now int64) {
	t.reevaluate(s, now)
	t.markChanged(s)
	if s.expired(s.Phase, now) { // its deadline passed while something kept it
		s.due = now
		heap.Fix(&t.deadlines, s.heapIndex)
	}
}

// reevaluate decides the session anew and schedules the next time. Most events only
// postpone a deadline, and deciding early is harmless, so the heap rarely moves.
func (t *Table) reevaluate(s *entry, now int64) {
	v := s.Decide(now)
	if v.Phase != s.Phase {
		s.Phase, s.Since = v.Phase, now
		if end := s.Turn.Ending; end != nil && v.Phase == s.Turn.outcome() {
			s.Since = end.At // which is earlier if it was reported late
		}
	}
	s.verdict = v
	if due := s.nextDeadline(now); due < s.due {
		s.due = due
		heap.Fix(&t.deadlines, s.heapIndex)
	}
}

func (t *Table) evict(s *entry) {
	delete(t.entries, s.ID)
	delete(t.watched, s)
	t.children.move(s, s.Parent, "")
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
