package state

import (
	"encoding/json"
	"errors"
	"strings"
)

// records encodes the sessions changed after a version, the least recent
// first. See [Table.changedSince] for the other results.
func (t *Table) records(since uint64) (records [][]byte, removed []string, full bool) {
	changed, removed, full := t.changedSince(since)
	records = make([][]byte, len(changed))
	for i, s := range changed {
		if s.record == nil {
			saved := *s
			if s.cards > 0 { // cards end with their server
				saved.Phase = ""
			}
			s.record, _ = json.Marshal(&saved) // strings and integers always encode
		}
		records[len(changed)-1-i] = s.record
	}
	return records, removed, full
}

func decodeRecord(record []byte) (*entry, error) {
	s := new(entry)
	if err := json.Unmarshal(record, s); err != nil {
		return nil, err
	}
	if s.ID == "" || len(s.ID) > MaxIDBytes {
		return nil, errors.New("a record has no id")
	}
	return s, nil
}

// restore adds a session that an earlier server saved, unless a later record of it is known.
func (t *Table) restore(s *entry, now int64) {
	if known := t.entries[s.ID]; known != nil {
		if known.UpdatedAt > s.UpdatedAt {
			return
		}
		t.evict(known)
	}
	if len(t.entries) >= MaxSessions && !t.evictOldestEnded() {
		return
	}

	if strings.HasPrefix(s.ID, CardPrefix) && s.Turn.open() {
		s.close(new(Event), now) // its card has ended with the server
	}
	// The turn may have ended while no server listened.
	switch busy := s.Phase == Thinking || s.Phase == Working; {
	case s.Turn.Ending != nil:
	case s.LeaseEnd != nil && s.Phase != Idle:
		s.LeaseEnd = new(now + runnerLease)
	case s.Phase == Idle && (s.Turn.open() || s.Running || len(s.Turn.Calls) > 0):
		s.confirmBy = new(now - 1)
	case t.Hosted && s.Phase != Idle:
		s.confirmBy = new(now + hostedGrace)
	case busy || s.Phase == "" && len(s.Turn.Waits) == 0:
		s.confirmBy = new(now + silenceLimit)
	}
	if t.Hosted {
		s.Seq = -1 // a host that crashed may have lost its last events, and uses their numbers again
	}
	t.insert(s)
	if s.Client != nil && s.Turn.open() {
		t.watched[s] = true
		if s.Phase == Waiting && s.Turn.ClientFound {
			s.client = ClientWaiting // until it is read, so that a long wait is not taken for an abandoned one
		}
	}
	t.update(s, now)
}
