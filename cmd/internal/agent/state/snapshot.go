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
	s.version, s.shared, s.record = t.version, nil, nil
	t.byVersion.MoveToBack(s.place)
}

func (t *Table) markEvicted(s *entry) {
	t.version++
	t.byVersion.Remove(s.place)
	if len(t.evictions) == maxEvictions {
		t.forgotten, t.evictions = t.evictions[0].version, t.evictions[1:]
	}
	t.evictions = append(t.evictions, eviction{s.ID, t.version})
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
	changed, removed, full := t.changedSince(since)
	snapshot := Snapshot{OK: true, Now: now, Version: t.version, Full: full, Removed: removed}
	slices.SortFunc(changed, newestFirst)
	rows := make([]*Row, len(changed))
	for i, s := range changed {
		if s.shared == nil {
			s.shared = new(s.row(now))
		}
		rows[i] = s.shared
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

// changedSince lists the entries changed and the ids evicted after a version.
// If that cannot be told, it lists every entry.
func (t *Table) changedSince(since uint64) (changed []*entry, removed []string, full bool) {
	if since == 0 || since < t.forgotten || since > t.version {
		full, since = true, 0
	}
	for at := t.byVersion.Back(); at != nil && at.Value.(*entry).version > since; at = at.Prev() {
		changed = append(changed, at.Value.(*entry))
	}
	for _, gone := range slices.Backward(t.evictions) {
		if full || gone.version <= since {
			break
		}
		if t.entries[gone.id] == nil {
			removed = append(removed, gone.id)
		}
	}
	return changed, removed, full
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
	r.Since, r.Order = s.Since, s.Order
	return r
}

func newestFirst(a, b *entry) int {
	if a.UpdatedAt != b.UpdatedAt {
		return cmp.Compare(b.UpdatedAt, a.UpdatedAt)
	}
	return cmp.Compare(a.ID, b.ID)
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
	highest := 0
	for _, s := range t.deadlines {
		if priority := s.petPriority(); priority > highest || priority == highest && best != nil && newestFirst(s, best) < 0 {
			best, highest = s, priority
		}
	}
	if best == nil {
		return Pet{Status: PetIdle}
	}
	return Pet{best.verdict.Pet, best.Turn.Mood.Tool}
}

func (s *entry) petPriority() int {
	switch phase := s.Phase; {
	case phase == Waiting:
		return 3
	case s.Parent != "":
		return 0
	case phase == Working || phase == Thinking:
		return 2
	}
	return 1
}
