package dshlog

import (
	"fmt"
	"strings"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
	"github.com/buddy-avatar/buddy/motion"
)

// How long an animation shows a phase.
const (
	shortest = 700 * time.Millisecond // the change to it, and a glimpse
	longest  = 4 * time.Second
	longIdle = 1500 * time.Millisecond
	untimed  = 1500 * time.Millisecond
)

const (
	// MaxPhases is what a timeline holds after its opening idle.
	MaxPhases = motion.MaxSteps - 1
	// maxUnhurried is the most phases that get their full time. More share as much.
	maxUnhurried = 100
)

// An Animation shows a log's phases at a pace fit to watch. The zero value is ready.
type Animation struct {
	// Skipped counts the earliest phases, which did not fit.
	Skipped int

	phases []change
}

type change struct {
	phase state.Phase
	at    int64 // 0 if the log has no times
}

// Observe is an observer for [Replay].
func (a *Animation) Observe(row state.Row) {
	if n := len(a.phases); n == 0 && row.Phase == state.Idle || n > 0 && a.phases[n-1].phase == row.Phase {
		return
	}
	if len(a.phases) == MaxPhases {
		a.phases, a.Skipped = a.phases[1:], a.Skipped+1
	}
	a.phases = append(a.phases, change{row.Phase, row.SampledAt})
}

// Timeline returns the animation as a value of the timeline option. Each phase
// lasts as long as it did, within bounds. Done plays to its end, except in the
// course of an animation so long that it is hurried.
func (a *Animation) Timeline() string {
	steps := []string{"idle:1s"}
	most := longest * maxUnhurried / time.Duration(max(len(a.phases), maxUnhurried))
	for i, now := range a.phases {
		length, last := min(untimed, most), i == len(a.phases)-1
		if last {
			length = longest
		} else if now.at != 0 {
			length = time.Duration(min(a.phases[i+1].at-now.at, most.Milliseconds())) * time.Millisecond
		}
		if now.phase == state.Idle {
			length = min(length, longIdle)
		}
		step := string(now.phase)
		if now.phase != state.Done || most < longest && !last {
			step += fmt.Sprintf(":%dms", max(length, shortest).Milliseconds())
		}
		steps = append(steps, step)
	}
	return strings.Join(steps, ",")
}
