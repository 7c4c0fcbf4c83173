package dshlog

import (
	"fmt"
	"strings"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
	"github.com/buddy-avatar/buddy/motion"
)

// How long a story shows a phase.
const (
	shortest = 700 * time.Millisecond // the change to it, and a glimpse
	longest  = 4 * time.Second
	longIdle = 1500 * time.Millisecond
	untimed  = 1500 * time.Millisecond
)

const (
	// MaxScenes is what a timeline holds after its opening idle.
	MaxScenes = motion.MaxSteps - 1
	// leisurely is the most scenes that get their full time. More share as much.
	leisurely = 100
)

// A Story retells a log's phases at a pace fit to watch. The zero value is ready.
type Story struct {
	// Skipped counts the earliest phases, which did not fit.
	Skipped int

	scenes []scene
}

type scene struct {
	phase state.Phase
	at    int64 // 0 if the log has no times
}

// Observe is an observer for [Replay].
func (s *Story) Observe(row state.Row) {
	if n := len(s.scenes); n == 0 && row.Phase == state.Idle || n > 0 && s.scenes[n-1].phase == row.Phase {
		return
	}
	if len(s.scenes) == MaxScenes {
		s.scenes, s.Skipped = s.scenes[1:], s.Skipped+1
	}
	s.scenes = append(s.scenes, scene{row.Phase, row.SampledAt})
}

// Timeline returns the story as a value of the timeline option. Each phase
// lasts as long as it did, within bounds. Done plays to its end, except in the
// course of a story so long that it is hurried.
func (s *Story) Timeline() string {
	steps := []string{"idle:1s"}
	most := longest * leisurely / time.Duration(max(len(s.scenes), leisurely))
	for i, now := range s.scenes {
		length, last := min(untimed, most), i == len(s.scenes)-1
		if last {
			length = longest
		} else if now.at != 0 {
			length = time.Duration(min(s.scenes[i+1].at-now.at, most.Milliseconds())) * time.Millisecond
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
