package motion

import (
	"slices"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
)

// Then returns the change from m, frozen as it is at time t, to the start of
// next, which must be a motion of the same avatar. Its length is that of the
// change; at later times it goes on as next does. A change may be interrupted
// by calling Then on it in turn. Changing to the state already showing has no
// length and lets m run on.
func (m Motion) Then(t time.Duration, next Motion) Motion {
	if m.act != nil && m.act == next.act {
		on := m
		on.length, on.loops = 0, false
		on.at = func(p *Pose, since float64) { m.pose(p, t+seconds(since)) }
		return on
	}
	return next.after(m.Pose(t), changeLength(m.act, next.act))
}

// Enter returns m as it first appears on an empty canvas, like [Motion.Then].
// Only the symbols of Blocked and Thinking have an entrance; for all else its
// length is zero.
func (m Motion) Enter() Motion {
	if m.act != Blocked && m.act != Thinking {
		return m.after(nil, 0)
	}
	var empty Pose
	if m.avatar.options.KeepBody {
		empty.Figure.stand()
	}
	return m.after(&empty, changeLength(nil, m.act))
}

// after returns m with its start mixed with a frozen pose.
func (m Motion) after(old *Pose, length time.Duration) Motion {
	change := m
	change.length, change.loops, change.quiet = length, false, stretch{}
	change.at = func(p *Pose, t float64) {
		m.pose(p, seconds(t))
		if t < length.Seconds() {
			p.changeFrom(old, t/length.Seconds())
		}
	}
	return change
}

// changeLength returns how long a change takes. Moods and expressions are as
// calm as Idle and change as it does.
func changeLength(fromAct, toAct Act) time.Duration {
	from, _ := fromAct.(State)
	to, _ := toAct.(State)
	type pair struct{ from, to State }
	ms := 240
	switch (pair{from, to}) {
	case pair{from, Blocked}:
		ms = 480
	case pair{from, Thinking}:
		ms = 320
	case pair{Idle, Waiting}, pair{Working, Waiting}, pair{Blocked, Done}, pair{Thinking, Done}:
		ms = 420
	case pair{Waiting, Idle}:
		ms = 380
	case pair{Done, Idle}:
		ms = 360
	case pair{Thinking, Idle}, pair{Done, Waiting}:
		ms = 300
	case pair{Done, Working}:
		ms = 260
	case pair{Idle, Working}:
		ms = 200
	}
	return time.Duration(ms) * time.Millisecond
}

const (
	// slotsPerState is more than any state has ribbons or symbols. What is left
	// of the old state moves down by this much, out of the new one's way.
	slotsPerState = 16
	// faintest is the least opacity that still shows in eight bits.
	faintest = 0.5 / 255
)

// changeFrom mixes old into p, a share k of the way through a change. The
// result shares the nodes of old's ribbons.
func (p *Pose) changeFrom(old *Pose, k float64) {
	progress := geometry.Smooth(k)
	switch f := &p.Figure; {
	case old.Figure.Alpha == 0:
		f.Alpha *= progress
	case f.Alpha > 0:
		p.blendFigure(&old.Figure, progress)
	case len(p.Symbols) > 0 && p.Symbols[0].IsMark: // the body collapses into the mark
		f.copy(&old.Figure)
		f.Scale.X *= 1 - 0.93*easeOut(k)
		f.Scale.Y *= 1 - 0.72*easeOut(k)
		f.Alpha *= 1 - geometry.Smooth(k/0.72)
	default:
		f.copy(&old.Figure)
		f.Alpha *= 1 - progress
	}

	for i := range p.Ribbons {
		p.Ribbons[i].Alpha *= progress
	}
	p.Ribbons = prependFading(p.Ribbons, old.Ribbons, func(r Ribbon) (Ribbon, bool) {
		r.Alpha *= 1 - progress
		r.slot -= slotsPerState
		return r, r.Alpha >= faintest
	})

	for i, s := range p.Symbols {
		p.Symbols[i] = s.entering(k)
	}
	p.Symbols = prependFading(p.Symbols, old.Symbols, func(s Symbol) (Symbol, bool) {
		if s.IsMark {
			s.Scale *= 1 - progress
		}
		s.Alpha *= 1 - progress
		s.slot -= slotsPerState
		return s, s.Alpha >= faintest
	})
}

// prependFading puts those of old that still show after fading before the rest.
func prependFading[T any](rest, old []T, fade func(T) (T, bool)) []T {
	n := 0
	for _, item := range old {
		if item, shows := fade(item); shows {
			rest = slices.Insert(rest, n, item)
			n++
		}
	}
	return rest
}
