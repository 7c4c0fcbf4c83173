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
	length time.Duration
	loops  bool

	at     func(p *Pose, t float64) // adds the pose at t, within one loop, to an empty p
	still  func(p *Pose)            // likewise the still pose
	poster float64                  // the time that looks most like the still pose
	quiet  stretch                  // where little happens, for Fit to trim or pad
}

// A stretch is a span of time.
type stretch struct{ from, to float64 }

func (s stretch) length() float64 { return s.to - s.from }

func seconds(t float64) time.Duration { return time.Duration(math.Round(t * float64(time.Second))) }

// Length returns how long one loop, or a change, takes. It is zero if nothing moves.
func (m Motion) Length() time.Duration { return m.length }

// Pose returns the pose at time t, which may be in any repeat of a loop.
func (m Motion) Pose(t time.Duration) *Pose {
	p := new(Pose)
	m.pose(p, t)
	p.points = nil // a timeline keeps a pose for every step
	return p
}

func (m Motion) pose(p *Pose, t time.Duration) {
	switch {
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
}

// Still returns the one frame that stands for m where nothing may move.
func (m Motion) Still() geometry.Clip {
	return m.clip(1, 0, func(p *Pose, _ int) { m.still(p) })
}

// At returns the one frame at time t.
func (m Motion) At(t time.Duration) geometry.Clip {
	return m.clip(1, 0, func(p *Pose, _ int) { m.pose(p, t) })
}

// Frames returns m from time 0 as round(length × fps) frames, at least one,
// evenly spaced over its exact length. A rate above 1,000 counts as 1,000.
func (m Motion) Frames(fps float64) geometry.Clip { return m.framesFrom(0, fps) }

// Loop returns the same frames as [Motion.Frames] but starts at the one nearest
// the still pose, so that a paused preview shows the state.
func (m Motion) Loop(fps float64) geometry.Clip { return m.framesFrom(m.poster, fps) }

func (m Motion) framesFrom(start, fps float64) geometry.Clip {
	const maxFPS = 1000
	length, frames, first := m.length.Seconds(), 1, 0
	if fps > 0 { // and so not NaN
		frames = max(geometry.Round(length*min(fps, maxFPS)), 1)
	}
	if m.loops && length > 0 {
		first = geometry.Round(start / length * float64(frames))
	}
	return m.clip(frames, m.length, func(p *Pose, frame int) {
		m.pose(p, seconds(length*float64((first+frame)%frames)/float64(frames)))
	})
}

func (m Motion) clip(frames int, length time.Duration, pose func(p *Pose, frame int)) geometry.Clip {
	return geometry.Clip{Side: m.avatar.side, Frames: frames, Length: length, Draw: func(dst *geometry.Scene, frame int) {
		p := emptyPose()
		defer poses.Put(p)
		pose(p, frame)
		m.avatar.draw(dst, p)
	}}
}

// poses keeps drawing a frame free of allocation.
var poses = sync.Pool{New: func() any { return new(Pose) }}

// emptyPose returns a pose to be put back in poses after use.
func emptyPose() *Pose {
	p := poses.Get().(*Pose)
	p.reset()
	return p
}
