package dshlog

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
)

// A Result sums up a replay.
type Result struct {
	Final    state.Row // after the last event
	Warnings []string

	phases sequence[state.Phase]
	pet    sequence[state.PetStatus]
}

// WriteJSON writes one line: an object with the successive "phases" and "pet"
// statuses, and the "finalReason".
func (r *Result) WriteJSON(w io.Writer) error {
	reason, err := json.Marshal(r.Final.Reason)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	fmt.Fprint(out, `{"phases":[`)
	r.phases.write(out)
	fmt.Fprint(out, `],"pet":[`)
	r.pet.write(out)
	fmt.Fprintf(out, "],\"finalReason\":%s}\n", reason)
	return out.Flush()
}

// A sequence is a list drawn from a few plain words, at a byte an item: a long
// log can change phase millions of times.
type sequence[Word ~string] struct {
	words []Word
	items []uint8
}

// add appends word unless it repeats the last.
func (s *sequence[Word]) add(word Word) {
	i := slices.Index(s.words, word)
	if i < 0 {
		i, s.words = len(s.words), append(s.words, word)
	}
	if n := len(s.items); n == 0 || s.items[n-1] != uint8(i) {
		s.items = append(s.items, uint8(i))
	}
}

func (s *sequence[Word]) write(out *bufio.Writer) {
	separator := ""
	for _, i := range s.items {
		fmt.Fprintf(out, "%s%q", separator, s.words[i])
		separator = ","
	}
}
