package state

import (
	"cmp"
	"iter"
	"slices"
)

// A Snapshot is the body of state.json, or the part of it that has changed.
type Snapshot struct {
	OK      bool   `json:"ok"`
	Now     int64  `json:"now"`
	Version uint64 `json:"version"` // meaningful only to the table that gave it
	// Full says that Sessions replaces all a reader knows, rather than updates it.
	Full     bool     `json:"full"`
	Sessions []Row    `json:"sessions"` // the newest first
	Removed  []string `json:"removed,omitempty"`
}

// maxEvictions is how many evictions are remembered. A reader that has missed
// more gets a full snapshot, so no reader costs the table any memory.
const maxEvictions = 1024

type eviction struct {
	id      string
	version uint64
}

func (t *Table) markChanged(s *entry) {
	t.version++
	s.version, s.shared = t.version, nil
	t.byVersion.MoveToBack(s.place)
}

func (t *Table) markEvicted(s *entry) {
	t.version++
	t.byVersion.Remove(s.place)
	if len(t.evictions) == maxEvictions {
		t.forgotten, t.evictions = t.evictions[0].version, t.evictions[1:]
	}
	t.evictions = append(t.evictions, eviction{s.id, t.version})
}

// Changes returns what has changed since the snapshot with the given version.
// Version 0 asks for everything.
func (t *Table) Changes(since uint64, now int64) Snapshot {
	snapshot, rows := t.SharedChanges(since, now)
	snapshot.Sessions = slices.AppendSeq([]Row{}, rows)
	return snapshot
}

// SharedChanges is [Table.Changes] with the rows apart, to be read at leisure.
// All readers share them, so one that stalls holds a pointer a row and no more.
func (t *Table) SharedChanges(since uint64, now int64) (Snapshot, iter.Seq[Row]) {
	t.Advance(now)
	snapshot := Snapshot{OK: true, Now: now, Version: t.version}
	if since == 0 || since < t.forgotten || since > t.version {
		snapshot.Full, since = true, 0
	}

	var changed []*entry
	for at := t.byVersion.Back(); at != nil && at.Value.(*entry).version > since; at = at.Prev() {
		changed = append(changed, at.Value.(*entry))
	}
	slices.SortFunc(changed, newestFirst)
	rows := make([]*Row, len(changed))
	for i, s := range changed {
		if s.shared == nil {
			s.shared = new(s.row(now))
		}
		rows[i] = s.shared
	}

	for _, gone := range slices.Backward(t.evictions) {
		if snapshot.Full || gone.version <= since {
			break
		}
		if t.entries[gone.id] == nil {
			snapshot.Removed = append(snapshot.Removed, gone.id)
		}
	}
	return snapshot, func(yield func(Row) bool) {
		for _, shared := range rows {
			row := *shared
			if row.SampledAt = now; !yield(row) {
				return
			}
		}
	}
}

// Row returns one session, if it is known.
func (t *Table) Row(id string, now int64) (Row, bool) {
	t.Advance(now)
	if s := t.entries[id]; s != nil {
		return s.row(now), true
	}
	return Row{}, false
}

func (s *entry) row(now int64) Row {
	r := s.Row(now)
	r.Since = s.since
	return r
}

func newestFirst(a, b *entry) int {
	if a.updatedAt != b.updatedAt {
		return cmp.Compare(b.updatedAt, a.updatedAt)
	}
	return cmp.Compare(a.id, b.id)
}

// A Pet is what a desktop pet should show.
type Pet struct {
	Status PetStatus
	Tool   string // the last one called in this turn
}

// Pet follows the one session that most deserves attention.
func (t *Table) Pet(now int64) Pet {
	t.Advance(now)
	var best *entry
	bestClaim := 0
	for _, s := range t.deadlines {
		if claim := s.claimOnPet(); claim > bestClaim || claim == bestClaim && best != nil && newestFirst(s, best) < 0 {
			best, bestClaim = s, claim
		}
	}
	if best == nil {
		return Pet{Status: PetIdle}
	}
	return Pet{best.verdict.Pet, best.turn.mood.tool}
}

func (s *entry) claimOnPet() int {
	switch phase := s.verdict.Phase; {
	case phase == Waiting:
		return 3
	case s.parent != "":
		return 0
	case phase == Working || phase == Thinking:
		return 2
	}
	return 1
}
