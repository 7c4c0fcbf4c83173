package motion

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"sync"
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

// A segment is a step with its place in the timeline.
type segment struct {
	start, length time.Duration
	motion        Motion // the loop, and once the segments are joined the change to it too
}

// Timeline returns the loop that plays the steps in turn, each starting with the
// change from the one before, and the first with the change from the last.
func (a *Avatar) Timeline(steps []Step) (Motion, error) {
	segments, length, err := a.segments(steps)
	if err != nil {
		return Motion{}, err
	}
	if len(segments) == 1 {
		return segments[0].motion.Fit(length), nil
	}
	ring := closeRing(slices.Clone(segments))
	// A change starts from the end of the segment before, which may itself be in
	// mid change, so they are worked out from one that is not.
	settled := -1
	for i := range ring {
		if ring[i].length >= changeInto(ring, i) {
			settled = i
		}
	}
	if settled < 0 {
		return Motion{}, errors.New("every step of the timeline ends in mid change (make one at least 480ms long)")
	}

	first := ring[0]
	end := first.start + first.length
	opening := interval{min(max(first.start+changeInto(ring, 0), 0), end).Seconds(), end.Seconds()}
	m := a.sequence(ring, length, settled, len(ring))
	m.loops, m.opening, m.poster = true, opening, fixed(opening.from)
	m.unlooped = func() Motion {
		line := slices.Clone(segments)
		last := &line[len(line)-1].motion
		*last = last.Once()
		once := a.sequence(line, length, 0, len(line)-1)
		once.once, once.rests = true, true
		return once
	}
	return m, nil
}

// segments lays the steps end to end. Neighbours that show the same thing run together.
func (a *Avatar) segments(steps []Step) (segments []segment, total time.Duration, err error) {
	if len(steps) == 0 || len(steps) > MaxSteps {
		return nil, 0, fmt.Errorf("the timeline has %d steps (want 1 to %d)", len(steps), MaxSteps)
	}
	loops := map[Act]Motion{}
	for i, step := range steps {
		loop, played := loops[step.Act]
		if !played {
			if err := Check(step.Act); err != nil {
				return nil, 0, fmt.Errorf("timeline step %d: %w", i+1, err)
			}
			loop = a.Play(step.Act)
			loops[step.Act] = loop
		}
		length := cmp.Or(step.Length, loop.length, stillStep)
		switch {
		case length < MinStep:
			return nil, 0, fmt.Errorf("timeline step %d (%s) lasts %v (want at least %v)", i+1, step.Act, length, MinStep)
		case length > MaxDuration-total:
			return nil, 0, errors.New("the timeline is longer than an hour")
		case i > 0 && step.Act == steps[i-1].Act:
			segments[len(segments)-1].length += length
		default:
			segments = append(segments, segment{total, length, loop})
		}
		total += length
	}
	return segments, total, nil
}

// closeRing runs the last segment and the first together if they show the same
// thing. The first then starts before time 0.
func closeRing(segments []segment) []segment {
	last := len(segments) - 1
	if segments[last].motion.act != segments[0].motion.act {
		return segments
	}
	segments[0].start -= segments[last].length
	segments[0].length += segments[last].length
	return segments[:last]
}

func changeInto(ring []segment, i int) time.Duration {
	return changeLength(&ring[(i+len(ring)-1)%len(ring)].motion, &ring[i].motion)
}

// sequence returns the motion that plays segments, which it keeps. When the first
// frame is wanted, it works out so many changes, from that after the given segment on.
func (a *Avatar) sequence(segments []segment, length time.Duration, after, changes int) Motion {
	first := segments[0].motion
	join := sync.OnceFunc(func() {
		for k := range changes {
			before, p := &segments[(after+k)%len(segments)], &segments[(after+k+1)%len(segments)]
			p.motion = before.motion.Then(before.length, p.motion)
		}
	})
	return Motion{
		avatar: a, inputs: first.inputs, length: length, still: first.stillPose, poster: fixed(0),
		at: func(p *Pose, t float64) {
			join()
			now := seconds(t)
			if start := segments[0].start; start < 0 && now >= length+start {
				now -= length
			}
			i := sort.Search(len(segments), func(i int) bool { return segments[i].start > now }) - 1
			segments[i].motion.pose(p, now-segments[i].start)
		},
	}
}

// openingFrame returns the first frame of a timeline's opening in which the eyes
// are open, or if they never are, the first.
func (m *Motion) openingFrame(frames int) int {
	frameAt := func(t float64) int { return int(math.Ceil(t/m.length.Seconds()*float64(frames) - 1e-6)) }
	first := frameAt(m.opening.from)
	for frame := first; frame < frameAt(m.opening.to); frame++ {
		p := emptyPose(m.inputs)
		m.pose(p, m.frameTime(frame, frames))
		open := p.blink < 0.01
		if poses.Put(p); open {
			return frame
		}
	}
	return min(first, max(frameAt(m.opening.to)-1, 0))
}
