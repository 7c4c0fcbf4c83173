package motion

import (
	"time"

	"github.com/buddy-avatar/buddy/geometry"
)

// shortestQuiet is what trimming leaves of a quiet stretch: time enough for the
// figure to get from the stretch's start to its end without a jerk.
const shortestQuiet = 0.5

// Fit returns the loop m made to last exactly d, and still seamless. It plays m
// a whole number of times, trims or pads the stretch in which little happens,
// and only then changes the tempo. After [Motion.Once] it only changes the tempo.
// If d is not positive, or m is a change, it returns m.
func (m Motion) Fit(d time.Duration) Motion {
	if d <= 0 || d == m.length || !m.loops && !m.once {
		return m
	}
	fitted := m
	fitted.length, fitted.quiet, fitted.rest = d, interval{}, 0
	if m.length == 0 {
		return fitted
	}
	length := m.length.Seconds()
	if m.once {
		fitted.at = func(p *Pose, t float64) { m.at(p, t/d.Seconds()*length) }
		return fitted
	}
	period := d.Seconds() / wholeTimes(d.Seconds(), length)
	at, quiet, kept := m.at, m.quiet.length(), 0.0
	if quiet > 0 {
		kept = max(quiet+period-length, shortestQuiet)
		at, length = m.withQuiet(kept), length+kept-quiet
	}
	moved := func(t float64) float64 {
		if quiet > 0 {
			t += (kept - quiet) * geometry.Clamp((t-m.quiet.from)/quiet, 0, 1)
		}
		return t / length * period
	}
	fitted.at = func(p *Pose, t float64) { at(p, wrap(t/period, 1)*length) }
	fitted.poster = func() float64 { return moved(m.poster()) }
	fitted.opening = interval{moved(m.opening.from), moved(m.opening.to)}
	if m.rest > 0 {
		fitted.rest = d - seconds(period-moved(m.rest.Seconds()))
	}
	return fitted
}

// withQuiet returns m's poses with the quiet stretch lasting kept seconds.
func (m Motion) withQuiet(kept float64) func(*Pose, float64) {
	cut := m.quiet.length() - kept
	return func(p *Pose, t float64) {
		switch k := (t - m.quiet.from) / kept; {
		case k <= 0:
			m.at(p, t)
		case k >= 1:
			m.at(p, t+cut)
		case cut <= 0:
			m.at(p, geometry.Lerp(m.quiet.from, m.quiet.to, k))
		default:
			// Hurrying through would make the figure jitter. Instead the start of
			// the stretch dissolves into its end, both at their own pace.
			early := emptyPose(p.inputs)
			defer poses.Put(early)
			m.at(early, t)
			m.at(p, t+cut)
			p.blendFigure(&early.Figure, geometry.Smooth(k), p.Figure.Roll)
		}
	}
}
