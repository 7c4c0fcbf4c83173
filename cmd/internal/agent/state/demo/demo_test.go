package demo

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
)

func TestTheDemoShowsEveryPhaseAndGoesOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		store, ended := state.NewStore(state.Options{}), make(chan error)
		go func() { ended <- Play(ctx, store) }()
		for _, wait := range []time.Duration{2500 * time.Millisecond, time.Hour} {
			time.Sleep(wait)
			seen := map[state.Phase]bool{}
			for range 30 {
				snapshot, _ := store.Changes(0)
				for _, row := range snapshot.Sessions {
					seen[row.Phase] = true
				}
				time.Sleep(time.Second)
			}
			if len(seen) != 6 {
				t.Errorf("after %v the phases are %v", wait, seen)
			}
		}
		cancel()
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
}
