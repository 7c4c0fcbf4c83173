package motion

import (
	"math"
	"sync"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
)

// A Motion is an avatar's pose as a function of time. Most are seamless loops.
// Its methods return new values and are safe for concurrent use.
type Motion struct {
	avatar *Avatar
	act    Act // what it shows in the end; nil for a timeline
	inputs Inputs

	length   time.Duration
	loops    bool
	once     bool          // it stays as it is at the end of its length
	rests    bool          // it does, or it is a change to a motion that does
	rest     time.Duration // where a loop stops if it is played once; zero is its end
	entrance time.Duration // of a symbol
	quiet    interval      // where little happens, for Fit to trim or pad

	at    func(p *Pose, t float64) // adds the pose at t, within one loop, to an empty p
	still func(p *Pose)            // likewise the still pose
	cue   []Prop                   // shown over both
	// poster returns the time that looks most like the still pose. It is a
	// function so that no score is performed before a frame is wanted.
	poster func() float64

	opening  interval      // of a timeline: where its frames may start, in place of the poster
	unlooped func() Motion // a timeline as it plays once
}

// An interval is a stretch of time.
type interval struct{ from, to float64 }

func (s interval) length() float64 { return s.to - s.from }

func seconds(t float64) time.Duration { return time.Duration(math.Round(t * float64(time.Second))) }

func fixed(t float64) func() float64 { return func() float64 { return t } }

// Length returns how long one loop, or a change, takes. It is zero if nothing
// moves. After [Motion.Once] it is the time until the motion rests.
func (m Motion) Length() time.Duration { return m.length }

// Once returns the loop m played one time from its start, up to its resting pose,
// on which it stays. A timeline stays on its last step.
func (m Motion) Once() Motion {
	if !m.loops {
		return m
	}
	if m.unlooped != nil {
		return m.unlooped().With(m.inputs).Fit(m.length)
	}
	once := m.wrapped()
	if once.once, once.rests = true, true; m.rest > 0 {
		once.length = m.rest
	}
	return once
}

// wrapped returns a motion that is no loop and leaves all its drawing to m, as
// the start of another.
func (m Motion) wrapped() Motion {
	outer := m
	outer.loops, outer.once, outer.quiet, outer.cue = false, false, interval{}, nil
	outer.at, outer.still = func(p *Pose, t float64) { m.pose(p, seconds(t)) }, m.stillPose
	return outer
}

// Pose returns the pose at time t, which may be in any repeat of a loop.
func (m Motion) Pose(t time.Duration) *Pose { return m.freeze(t, m.inputs) }

func (m *Motion) freeze(t time.Duration, in Inputs) *Pose {
	p := &Pose{inputs: in}
	m.pose(p, t)
	p.points = nil // a timeline keeps a pose for every step
	return p
}

// pose adds the pose at time t to an empty p, following the inputs that p has.
func (m *Motion) pose(p *Pose, t time.Duration) {
	switch {
	case m.once:
		t = min(max(t, 0), m.length)
	case !m.loops:
		t = max(t, 0)
	case m.length == 0:
		t = 0
	default:
		if t %= m.length; t < 0 {
			t += m.length
		}
	}
	m.at(p, t.Seconds())
	if m.cue != nil {
		m.avatar.showCue(p, m.cue, t.Seconds(), m.length.Seconds())
	}
}

func (m *Motion) stillPose(p *Pose) {
	if m.still(p); m.cue != nil {
		m.avatar.showCue(p, m.cue, m.poster(), m.length.Seconds())
	}
}

// Draw replaces the contents of dst with the frame at time t. With a scene that
// is reused it allocates nothing, so a player can call it for every frame.
func (m Motion) Draw(dst *geometry.Scene, t time.Duration) {
	p := emptyPose(m.inputs)
	defer poses.Put(p)
	m.pose(p, t)
	m.avatar.draw(dst, p)
}

// Still returns the one frame that stands for m where nothing may move.
func (m Motion) Still() geometry.Clip {
	return geometry.Clip{Side: m.avatar.side, Frames: 1, Draw: func(dst *geometry.Scene, _ int) {
		p := emptyPose(m.inputs)
		defer poses.Put(p)
		m.stillPose(p)
		m.avatar.draw(dst, p)
	}}
}

// At returns the one frame at time t.
func (m Motion) At(t time.Duration) geometry.Clip {
	return geometry.Clip{Side: m.avatar.side, Frames: 1, Draw: func(dst *geometry.Scene, _ int) { m.Draw(dst, t) }}
}

// Frames returns m from time 0 as round(length × fps) frames, at least one,
// evenly spaced over its exact length. A rate above 1,000 counts as 1,000. After
// [Motion.Once] the last frame is the resting pose, and the clip plays once.
func (m Motion) Frames(fps float64) geometry.Clip {
	return m.frames(m.frameCount(fps), func() int { return 0 })
}

// Loop returns the same frames as [Motion.Frames] but starts at the one nearest
// the still pose, so that a paused preview shows the state. A timeline starts
// just after the change into its first step, with its eyes open.
func (m Motion) Loop(fps float64) geometry.Clip {
	if !m.loops || m.length == 0 {
		return m.Frames(fps)
	}
	frames := m.frameCount(fps)
	return m.frames(frames, sync.OnceValue(func() int {
		if m.opening != (interval{}) {
			return m.openingFrame(frames)
		}
		return geometry.Round(m.poster() / m.length.Seconds() * float64(frames))
	}))
}

func (m *Motion) frameCount(fps float64) int {
	const maxFPS = 1000
	if fps > 0 { // and so not NaN
		return max(geometry.Round(m.length.Seconds()*min(fps, maxFPS)), 1)
	}
	return 1
}

func (m *Motion) frames(frames int, first func() int) geometry.Clip {
	at := func(frame int) time.Duration { return m.frameTime(first()+frame, frames) }
	halfStep := m.frameTime(min(1, frames-1), frames) / 2
	return geometry.Clip{
		Side: m.avatar.side, Frames: frames, Length: m.length, Once: m.once,
		Draw:        func(dst *geometry.Scene, frame int) { m.Draw(dst, at(frame)) },
		DrawHalfway: func(dst *geometry.Scene, frame int) { m.Draw(dst, at(frame)+halfStep) },
	}
}

func (m *Motion) frameTime(frame, frames int) time.Duration {
	switch {
	case !m.once:
		return seconds(m.length.Seconds() * float64(frame%frames) / float64(frames))
	case frame == frames-1:
		return m.length
	}
	return seconds(m.length.Seconds() * float64(frame) / float64(frames-1))
}

// poses keeps drawing a frame free of allocation.
var poses = sync.Pool{New: func() any { return new(Pose) }}

// emptyPose returns a pose to be put back in poses after use.
func emptyPose(in Inputs) *Pose {
	p := poses.Get().(*Pose)
	p.reset()
	p.inputs = in
	return p
}
