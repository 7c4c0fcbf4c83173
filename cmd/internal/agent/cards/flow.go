package cards

import (
	"errors"
	"fmt"
	"math"
)

// A flow is a directed graph. Labels are pointers so that an absent one stays absent.
type flow struct {
	Nodes []node `json:"nodes"`
	Edges []edge `json:"edges"`
}

// A node's position is that of its top left corner, in pixels, with y down.
type node struct {
	ID    string   `json:"id"`
	Label *string  `json:"label,omitempty"`
	X     *float64 `json:"x,omitempty"`
	Y     *float64 `json:"y,omitempty"`
}

type edge struct {
	From  string  `json:"from"`
	To    string  `json:"to"`
	Label *string `json:"label,omitempty"`
}

// check also rounds the positions.
func (f *flow) check() error {
	if f.Nodes == nil {
		return errors.New(`"flow.nodes" must be a list`)
	}
	if len(f.Nodes) > maxNodes {
		return fmt.Errorf(`"flow.nodes" lists %d (at most %d)`, len(f.Nodes), maxNodes)
	}
	known := map[string]bool{}
	for i, n := range f.Nodes {
		if n.ID == "" {
			return fmt.Errorf(`"flow.nodes[%d]" needs an "id"`, i)
		}
		if known[n.ID] {
			return fmt.Errorf(`"flow.nodes[%d]" repeats the id %.80q`, i, n.ID)
		}
		known[n.ID] = true
		for _, position := range []*float64{n.X, n.Y} {
			if position == nil {
				continue
			}
			if math.Abs(*position) > maxPosition {
				return fmt.Errorf(`"flow.nodes[%d]" is at %g (want -%d to %[3]d)`, i, *position, maxPosition)
			}
			*position = float64(int(math.Round(*position))) // an int has no minus zero
		}
	}
	for i, e := range f.Edges {
		for _, id := range []string{e.From, e.To} {
			if !known[id] {
				return fmt.Errorf(`"flow.edges[%d]" names the unknown node %.80q`, i, id)
			}
		}
	}
	if f.Edges == nil {
		f.Edges = []edge{}
	}
	return nil
}
