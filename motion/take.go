package motion

import (
	"math"

	"github.com/buddy-avatar/buddy/geometry"
)

// A take is a score played through springs, once and for all. Springs depend on
// their past; looking their values up makes a frame depend on its time alone.
type take struct {
	score  *score
	keys   []keyframe // one for each tick, and one for the end
	trails []trail
}

// A keyframe is the figure on one tick.
type keyframe struct {
	roll, squash float64
	offset       geometry.Point
	look         geometry.Look
	eyes         [2]geometry.Eye
}

func (k keyframe) lerp(to keyframe, t float64) keyframe {
	k.roll = geometry.Lerp(k.roll, to.roll, t)
	k.squash = geometry.Lerp(k.squash, to.squash, t)
	k.offset = k.offset.Lerp(to.offset, t)
	k.look.Turn = geometry.Lerp(k.look.Turn, to.look.Turn, t)
	k.look.Lid = geometry.Lerp(k.look.Lid, to.look.Lid, t)
	k.look.Size = geometry.Lerp(k.look.Size, to.look.Size, t)
	for i, gaze := range k.look.Gaze {
		k.look.Gaze[i] = gaze.Lerp(to.look.Gaze[i], t)
	}
	k.eyes = lerpEyes(k.eyes, to.eyes, t)
	return k
}

// openLid is the least lid of an eye that looks open.
const openLid = 0.9

// seamTicks is how long the end of a take is blended into its start.
const seamTicks = 12

// showTake adds a take's pose at time t, which is within its loop.
func (a *Avatar) showTake(p *Pose, tk *take, t float64) {
	tick := t * tickRate
	// A tick is not a whole number of nanoseconds, yet ribbons are born on one.
	if whole := math.Round(tick); math.Abs(tick-whole) < 1e-6 {
		tick = whole
	}
	n := min(int(tick), tk.score.ticks-1)
	k := tk.keys[n].lerp(tk.keys[n+1], tick-float64(n))
	if intoSeam := tick - float64(tk.score.ticks-seamTicks); intoSeam > 0 {
		start := tk.keys[0]
		start.roll = k.roll - math.Remainder(k.roll, fullTurn)
		start.look.Turn = k.look.Turn - math.Remainder(k.look.Turn, fullTurn)
		k = k.lerp(start, geometry.Smooth(intoSeam/seamTicks))
	}

	a.showFace(p, k.eyes, k.look)
	p.blink = max(1-k.look.Lid/openLid, 0)
	p.Figure.Scale.Y, p.Figure.Roll, p.Figure.Offset = k.squash, k.roll, k.offset
	for i := range tk.trails {
		a.showTrail(p, &tk.trails[i], i, tick)
	}
}

// posterNear returns the time of the tick nearest to the given one on which
// both eyes are open and in view. The original scores need no searching.
func (tk *take) posterNear(tick int) float64 {
	facing := func(n int) bool {
		look := tk.keys[n].look
		return look.Lid > openLid && math.Cos(look.Turn) > 0.75
	}
	for distance := range tickRate / 2 {
		for _, n := range [2]int{tick + distance, tick - distance} {
			if facing(n) {
				return float64(n) / tickRate
			}
		}
	}
	return float64(tick) / tickRate
}
