package state_test

import (
	"encoding/json"
	"testing"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/statetest"
)

func TestScenariosGiveTheExpectedRows(t *testing.T) {
	checkCases(t, statetest.Cases(t))
}

func TestReferenceScenariosGiveTheExpectedRows(t *testing.T) {
	checkCases(t, statetest.ReferenceCases(t))
}

func checkCases(t *testing.T, cases []statetest.Case) {
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			for _, sync := range c.Play(t) {
				got := observe(t, sync)
				for key, want := range sync.Expect {
					if key == "display" || key == "active" || key == "cue" {
						continue // the viewer's, and checked on its JavaScript
					}
					if got[key] != want {
						t.Errorf("at %d, %s of %s is %#v, want %#v", sync.At, key, sync.Session, got[key], want)
					}
				}
			}
		})
	}
}

// observe returns the step's row as a client would decode it.
func observe(t *testing.T, sync statetest.Sync) map[string]any {
	got := map[string]any{"exists": false, "petFile": string(sync.PetFile)}
	for _, row := range sync.Snapshot.Sessions {
		if row.ID != sync.Session {
			continue
		}
		got["exists"] = true
		data, err := json.Marshal(row)
		if err == nil {
			err = json.Unmarshal(data, &got)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return got
}
