package motion

import (
	"cmp"
	"errors"
	"fmt"
	"sort"
	"time"
)

// Limits of a timeline.
const (
	MaxSteps    = 1000
	MinStep     = 100 * time.Millisecond
	MaxDuration = time.Hour // also the most that [ParseDuration] accepts
)

// stillStep is how long a timeline shows something that has no loop of its own.
const stillStep = 2 * time.Second

// A Step is one part of a timeline.
type Step struct {
	Act    Act
	Length time.Duration // the change to Act included; zero is one loop of it
}

// A passage is a step with its place in the timeline.
type passage struct {
	start, length time.Duration
	loop          Motion
	played        Motion // the loop, after the change to it
}

// Timeline returns the loop that plays the steps in turn, each starting with the
// change from the one before, and the first with the change from the last.
func (a *Avatar) Timeline(steps []Step) (Motion, error) {
	passages, length, err := a.passages(steps)
	if err != nil {
		return Motion{}, err
	}
	if len(passages) == 1 {
		return passages[0].loop.Fit(length), nil
	}
	if err := joinPassages(passages); err != nil {
		return Motion{}, err
	}

	first := passages[0]
	poster := min(max(seconds(first.loop.poster), first.played.length, -first.start), first.length)
	return Motion{
		avatar: a, length: length, loops: true,
		still: first.loop.still, poster: (first.start + poster).Seconds(),
		at: func(p *Pose, t float64) {
			now := seconds(t)
			if now >= length+first.start {
				now -= length
			}
			i := sort.Search(len(passages), func(i int) bool { return passages[i].start > now }) - 1
			passages[i].played.pose(p, now-passages[i].start)
		},
	}, nil
}

// passages lays the steps end to end. Neighbours that show the same thing run
// together, round the seam too, so the first passage may start before time 0.
func (a *Avatar) passages(steps []Step) (passages []passage, total time.Duration, err error) {
	if len(steps) == 0 || len(steps) > MaxSteps {
		return nil, 0, fmt.Errorf("motion: the timeline has %d steps (want 1 to %d)", len(steps), MaxSteps)
	}
	for i, step := range steps {
		if step.Act == nil {
			return nil, 0, fmt.Errorf("motion: timeline step %d has no act (want a state, mood or expression)", i+1)
		}
		loop := a.Play(step.Act)
		length := cmp.Or(step.Length, loop.length, stillStep)
		switch {
		case length < MinStep:
			return nil, 0, fmt.Errorf("motion: timeline step %d (%s) lasts %v (want at least %v)", i+1, step.Act, length, MinStep)
		case length > MaxDuration-total:
			return nil, 0, errors.New("motion: the timeline is longer than an hour")
		case i > 0 && step.Act == steps[i-1].Act:
			passages[len(passages)-1].length += length
		default:
			passages = append(passages, passage{start: total, length: length, loop: loop})
		}
		total += length
	}
	if last := len(passages) - 1; last > 0 && passages[last].loop.act == passages[0].loop.act {
		passages[0].start -= passages[last].length
		passages[0].length += passages[last].length
		passages = passages[:last]
	}
	return passages, total, nil
}

// joinPassages works out each passage's change. A change starts from the end of
// the passage before, which may itself be in mid change, so the work starts
// after one that is not.
func joinPassages(passages []passage) error {
	n := len(passages)
	settled := -1
	for i, p := range passages {
		if p.length >= changeLength(passages[(i+n-1)%n].loop.act, p.loop.act) {
			settled = i
		}
	}
	if settled < 0 {
		return errors.New("motion: every step of the timeline ends in mid change (make one at least 480ms long)")
	}
	passages[settled].played = passages[settled].loop
	for k := range n {
		before, p := &passages[(settled+k)%n], &passages[(settled+k+1)%n]
		p.played = before.played.Then(before.length, p.loop)
	}
	return nil
}
