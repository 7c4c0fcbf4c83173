package dshlog

import (
	"strings"
	"testing"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
	"github.com/buddy-avatar/buddy/motion"
)

func TestAnAnimationIsPacedToBeWatched(t *testing.T) {
	const day = 86_400_000
	for want, scenes := range map[string][]change{
		"idle:1s": nil,
		"idle:1s,thinking:1500ms,working:1500ms,done": {{state.Thinking, 0}, {state.Working, 0}, {state.Done, 0}},
		"idle:1s,thinking:2000ms,working:700ms,waiting:4000ms,idle:1500ms,blocked:4000ms": {
			{state.Thinking, 1000}, {state.Working, 3000}, {state.Working, 3001}, {state.Waiting, 3005}, {state.Idle, day}, {state.Blocked, 2 * day},
		},
	} {
		var s Animation
		for _, change := range scenes {
			s.Observe(state.Row{Phase: change.phase, SampledAt: change.at})
		}
		if got := s.Timeline(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestALongAnimationKeepsItsEnd(t *testing.T) {
	var s Animation
	for range MaxPhases {
		s.Observe(state.Row{Phase: state.Thinking})
		s.Observe(state.Row{Phase: state.Working})
	}
	s.Observe(state.Row{Phase: state.Done})
	if got := s.Timeline(); s.Skipped != MaxPhases+1 || strings.Count(got, ",") != MaxPhases || !strings.HasSuffix(got, "done") {
		t.Errorf("skipped %d, leaving %s", s.Skipped, got)
	}
}

func TestALongAnimationIsHurriedIntoOneTimeline(t *testing.T) {
	var s Animation
	for i := range MaxPhases {
		s.Observe(state.Row{Phase: []state.Phase{state.Done, state.Thinking}[i%2], SampledAt: int64(i+1) * 60_000})
	}
	steps, err := motion.ParseTimeline(s.Timeline())
	if err != nil || s.Skipped > 0 {
		t.Fatalf("skipped %d, with error %v", s.Skipped, err)
	}
	for _, step := range steps[1:MaxPhases] {
		if step.Length != shortest {
			t.Fatalf("%s lasts %v, want %v", step.Act, step.Length, shortest)
		}
	}
}
