package state

import (
	"cmp"
	"slices"
)

// A delivery is one hook, or one reading of a client's status, being turned
// into events for a session. Its first error sticks.
type delivery struct {
	*Hook
	table      *Table
	id, parent string
	time       *int64 // of a hook that waited for a server
	now        int64
	err        error
}

// to returns the same delivery for another session, which exists.
func (d *delivery) to(s *entry) *delivery {
	other := *d
	other.id = s.ID
	return &other
}

func (d *delivery) endAll(sessions []*entry, kind string) {
	for _, s := range sessions {
		d.to(s).end(kind, "")
	}
}

// askUnlessWaiting adds an approval that no hook has explained.
func (d *delivery) askUnlessWaiting(agents []*entry) {
	if !slices.ContainsFunc(agents, func(s *entry) bool { return len(s.Turn.Waits) > 0 }) {
		d.send(Event{Type: ApprovalAsked, ID: unmatchedWait})
	}
}

func (d *delivery) decideApprovals() {
	if t := d.openTurn(); t != nil {
		for _, w := range slices.Clone(t.Waits) {
			if w.Source == fromApproval {
				d.send(Event{Type: ApprovalDecided, ID: w.ID})
			}
		}
	}
}

// family returns the session and its children, as far as they are known.
func (d *delivery) family() []*entry {
	var family []*entry
	if s := d.table.entries[d.id]; s != nil {
		family = append(family, s)
	}
	for child := range d.table.children[d.id] {
		family = append(family, child)
	}
	return family
}

// describe creates the session if need be. It returns nil if that is refused.
func (d *delivery) describe() *entry {
	s, err := d.table.open(d.id, d.now)
	if err != nil {
		d.err = err
		return nil
	}
	d.fold(s, Event{Type: SessionMeta, Meta: &Meta{Dir: d.Dir, Parent: d.parent, Source: d.Source}})
	return s
}

func (d *delivery) start() {
	if s := d.describe(); s != nil {
		d.fold(s, Event{Type: TurnStart})
		if s.Turn.ClientID = d.Turn; d.time != nil {
			s.Turn.StartedAt = min(*d.time, d.now)
		}
	}
}

func (d *delivery) ensure() {
	if d.openTurn() == nil {
		d.start()
	}
}

func (d *delivery) end(kind, code string) {
	if t := d.openTurn(); t != nil {
		d.send(Event{Type: TurnEnd, Turn: new(t.Number), Ending: kind, Code: code, Time: d.time})
	}
}

func (d *delivery) openTurn() *turn {
	if s := d.table.entries[d.id]; s != nil && s.Turn.open() {
		return &s.Turn
	}
	return nil
}

// send folds e into the open turn, if there is one.
func (d *delivery) send(e Event) {
	if d.openTurn() != nil {
		d.fold(d.table.entries[d.id], e)
	}
}

func (d *delivery) fold(s *entry, e Event) {
	d.err = cmp.Or(d.err, d.table.fold(s, &e, d.now))
}
