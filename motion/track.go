package motion

import (
	"math"
	"sort"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
)

// A Track is a number that may change: a [Const], [Keys], a [Wave], a [Level], a
// [Progress], an [Each], a [Repeat], a [Sum] or a [Product]. A nil track leaves
// a field at its default.
//
// Tracks run on the period of what they belong to: the animation's length, or a
// part of it inside a repeat. They must end as they start, so that the loop has
// no seam. An angle may end whole turns on, and a prop that cannot be seen at
// either end of its period may end anywhere.
type Track interface{ at(clock) float64 }

// A clock is all that a track depends on.
type clock struct {
	t, period       float64 // t is from 0 to period
	copy            int     // of a prop
	level, progress signal
}

// A signal is an input, and the value that stands in for it.
type signal struct {
	Input
	simulated float64
}

func newClock(t, length float64, in *Inputs) clock {
	return clock{
		t: t, period: length,
		level:    signal{in.Level, simulatedLevel(t, length)},
		progress: signal{in.Progress, simulatedProgress(t, length)},
	}
}

// repeated returns the clock that runs so many times in c's period, and is late by a delay.
func (c clock) repeated(times int, delay float64) clock {
	c.period /= float64(max(times, 1))
	c.t = wrap(c.t-delay, c.period)
	return c
}

// read returns the value of a track, or the fallback if there is none.
func (c clock) read(track Track, fallback float64) float64 {
	if track == nil {
		return fallback
	}
	return geometry.Clamp(track.at(c), -MaxValue, MaxValue)
}

// A Const never changes.
type Const float64

func (v Const) at(clock) float64 { return float64(v) }

// A Key is a value at a time, and the way there from the key before.
type Key[T any] struct {
	At   time.Duration
	To   T
	Ease Ease
}

// Keys go from value to value, in order of time. The first holds from the start.
// After the last they return to the first, with its ease, in the time that is left.
type Keys []Key[float64]

func (keys Keys) at(c clock) float64 {
	from, to, k := between(keys, c)
	return geometry.Lerp(from, to, k)
}

// between returns the keys' values on either side of the clock's time, and how
// much of the way from one to the other is gone.
func between[T any](keys []Key[T], c clock) (from, to T, k float64) {
	i := sort.Search(len(keys), func(i int) bool { return keys[i].At.Seconds() > c.t })
	if i == 0 {
		return keys[0].To, keys[0].To, 0
	}
	last, next := &keys[i-1], &keys[i%len(keys)]
	start, end := last.At.Seconds(), next.At.Seconds()
	if i == len(keys) {
		if end = c.period; end-start < MinKeyGap.Seconds()*0.99 {
			return last.To, last.To, 0 // there is no time to return
		}
	}
	return last.To, next.To, next.Ease.at((c.t - start) / (end - start))
}

// A Wave swings smoothly from one value to another and back.
type Wave struct {
	From, To float64
	Cycles   int     // in a period. The default is 1.
	Phase    float64 // the share of a cycle that is gone at the start: at 0.25 it starts half way to To
}

func (w Wave) at(c clock) float64 {
	return geometry.Lerp(w.From, w.To, (1-math.Cos(fullTurn*(c.t/c.period*float64(max(w.Cycles, 1))+w.Phase)))/2)
}

// A Level follows [Inputs.Level]: it is From in silence and To at full voice.
type Level struct {
	From, To float64
	// Otherwise is the track's value while the input is not given. By default
	// the input is simulated.
	Otherwise Track
}

func (l Level) at(c clock) float64 { return c.follow(c.level, l) }

// A Progress follows [Inputs.Progress], as a [Level] does its input.
type Progress Level

func (p Progress) at(c clock) float64 { return c.follow(c.progress, Level(p)) }

func (c clock) follow(s signal, l Level) float64 {
	own := c.read(l.Otherwise, geometry.Lerp(l.From, l.To, s.simulated))
	return geometry.Lerp(own, geometry.Lerp(l.From, l.To, s.Value), s.Weight)
}

// Each has a value for each copy of a prop, and starts over if there are more copies.
type Each []float64

func (e Each) at(c clock) float64 { return e[c.copy%len(e)] }

// A Repeat plays a track several times in a period.
type Repeat struct {
	Times int
	Track Track
}

func (r Repeat) at(c clock) float64 { return c.repeated(r.Times, 0).read(r.Track, 0) }

// A Sum adds tracks, such as a tremble to a lean.
type Sum []Track

func (terms Sum) at(c clock) (sum float64) {
	for _, term := range terms {
		sum += c.read(term, 0)
	}
	return sum
}

// A Product multiplies tracks, such as a shake by keys that turn it on and off.
type Product []Track

func (factors Product) at(c clock) float64 {
	product := 1.0
	for _, factor := range factors {
		product *= c.read(factor, 1)
	}
	return product
}
