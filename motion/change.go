package motion

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
)

// Then returns the change from m, frozen as it is at time t with its inputs, to
// the start of next, which must be a motion of an avatar with the same size and
// body. Its length is that of the change; at later times it goes on as next does,
// and it follows next's inputs. A change may be interrupted by calling Then on it
// in turn. Changing to the loop already showing has no length and lets m run on.
func (m Motion) Then(t time.Duration, next Motion) Motion {
	if m.act != nil && m.act == next.act && !m.rests && !next.rests && m.avatar.options.Cue == next.avatar.options.Cue {
		on := m.wrapped()
		on.length, on.inputs = 0, next.inputs
		on.at = func(p *Pose, since float64) { m.pose(p, t+seconds(since)) }
		return on
	}
	return next.after(m.Pose(t), changeLength(&m, &next))
}

// Enter returns m as it first appears on an empty canvas, like [Motion.Then].
// Only the symbols of Blocked and Thinking have an entrance; for all else its
// length is zero.
func (m Motion) Enter() Motion {
	var empty Pose
	if m.avatar.options.KeepBody {
		empty.Figure.stand()
	}
	return m.after(&empty, m.entrance)
}

// after returns m with its start mixed with a frozen pose.
func (m Motion) after(old *Pose, length time.Duration) Motion {
	startRoll := sync.OnceValue(func() float64 { return m.Pose(0).Figure.Roll })
	change := m.wrapped()
	change.length = length
	change.at = func(p *Pose, t float64) {
		m.pose(p, seconds(t))
		if t < length.Seconds() {
			p.changeFrom(old, t/length.Seconds(), startRoll())
			m.avatar.confineFigure(p)
		}
	}
	return change
}

// changeLength returns how long a change takes. Other acts change as Idle does.
func changeLength(from, to *Motion) time.Duration {
	was, _ := from.act.(State)
	is, _ := to.act.(State)
	length := cmp.Or(to.entrance, states[is].from[was], usualChange)
	if to.length > 0 {
		// At its seam a loop may take back whole turns, which a blend would show.
		return min(length, max(to.length, MinLength))
	}
	return length
}

const (
	// slotsPerState is more than any state has ribbons or symbols. What is left
	// of the old state moves down by this much, out of the new one's way.
	slotsPerState = 16
	// propSlots is the same for props, a cue included.
	propSlots = MaxProps + 4
	// faintest is the least opacity that still shows in eight bits.
	faintest = 0.5 / 255
)

// changeFrom mixes old into p, a share k of the way through a change. The
// result shares the nodes of old's ribbons. startRoll is that of p's motion at time 0.
func (p *Pose) changeFrom(old *Pose, k, startRoll float64) {
	progress := geometry.Smooth(k)
	switch f := &p.Figure; {
	case old.Figure.Alpha == 0:
		f.Alpha *= progress
	case f.Alpha > 0:
		p.blendFigure(&old.Figure, progress, startRoll)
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

	for i := range p.props {
		p.props[i].alpha *= progress
	}
	p.props = prependFading(p.props, old.props, func(prop placedProp) (placedProp, bool) {
		prop.alpha *= 1 - progress
		prop.slot -= propSlots
		return prop, prop.alpha >= faintest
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
