package motion

import (
	"math"

	"github.com/buddy-avatar/buddy/geometry"
)

// A spring pulls a value towards a target.
type spring struct{ value, rate, target, frequency, damping float64 }

func restingSpring(value, frequency, damping float64) spring {
	return spring{value: value, target: value, frequency: frequency, damping: damping}
}

// tick advances s in three steps of semi-implicit Euler, as the original
// renderer does. The exact solution would run late against it.
func (s *spring) tick() {
	const step = 1.0 / (3 * tickRate)
	for range 3 {
		s.rate -= step * s.frequency * (2*s.damping*s.rate + s.frequency*(s.value-s.target))
		s.value += step * s.rate
	}
}

// A rig is the springs that move the figure during a take.
type rig struct{ roll, x, y, squash, turn, lid, size, gazeX, gazeY, morph spring }

// A routine is what sets the takes of Working and Done apart.
type routine interface {
	// eyes returns the routine's version of an expression.
	eyes(Expression) [2]geometry.Eye
	// aim sets the springs' targets for a tick.
	aim(r *rig, s *score, tick int)
	// finish adds to a tick's keyframe what does not come from springs.
	finish(k *keyframe, s *score, tick int)
}

// perform plays a score.
func perform(s *score, moves routine) *take {
	r := rig{
		roll: restingSpring(0, 5, 0.9), x: restingSpring(0, 3.5, 1), y: restingSpring(0, 4, 1),
		squash: restingSpring(1, 10, 0.8), turn: restingSpring(0, 6.2, 1),
		lid: restingSpring(1, 26, 1), size: restingSpring(1, 9, 0.85),
		gazeX: restingSpring(0, 13, 1), gazeY: restingSpring(0, 13, 1), morph: restingSpring(1, 8, 1),
	}
	from, to := Expression(0).capsules(), Expression(0).capsules()
	tk := &take{score: s, keys: make([]keyframe, s.ticks+1)}
	for tick := range tk.keys {
		for i, event := range s.expressions {
			if event.tick == tick {
				from, to = tk.keys[tick-1].eyes, moves.eyes(event.expression)
				r.morph = spring{target: 1, frequency: 6, damping: 1}
				if i == 0 {
					r.morph.frequency = 8
				}
			}
		}
		if tick > 0 {
			moves.aim(&r, s, tick)
			r.follow(s, tick)
		}
		tk.keys[tick] = r.keyframe(float64(tick)/tickRate, lerpEyes(from, to, r.morph.value))
		moves.finish(&tk.keys[tick], s, tick)
	}
	tk.layTrails()
	return tk
}

// follow takes up the score's gazes and blinks, and advances every spring.
func (r *rig) follow(s *score, tick int) {
	for _, event := range s.gazes {
		if event.tick == tick {
			r.gazeX.target, r.gazeY.target = event.x, event.y
		}
	}
	for _, event := range s.blinks {
		switch since := tick - event.tick; {
		case since < 0:
		case since < 9, event.double && since >= 23 && since < 29:
			r.lid.target = 0.05
		case since < 18:
			r.lid.target = 1.08
		}
	}
	for _, s := range [...]*spring{&r.roll, &r.x, &r.y, &r.squash, &r.turn, &r.lid, &r.size, &r.gazeX, &r.gazeY, &r.morph} {
		s.tick()
	}
}

// keyframe reads the springs at time t.
func (r *rig) keyframe(t float64, eyes [2]geometry.Eye) keyframe {
	pop := 1 + 0.07*math.Sin(math.Pi*r.morph.value) // the eyes swell as they change
	k := keyframe{
		roll: r.roll.value, squash: r.squash.value, offset: geometry.Point{X: r.x.value, Y: r.y.value},
		look: geometry.Look{Turn: r.turn.value, Lid: r.lid.value, Size: r.size.value * pop},
		eyes: eyes,
	}
	for i := range k.look.Gaze {
		own := float64(i) // each eye wanders a little by itself
		k.look.Gaze[i] = geometry.Point{
			X: r.gazeX.value + 0.01225*math.Sin(0.42*t+own) + 0.00438*math.Sin(t+2*own),
			Y: r.gazeY.value + 0.00788*math.Sin(0.58*t+own),
		}
	}
	return k
}
