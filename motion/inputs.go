package motion

import (
	"fmt"
	"math"

	"github.com/buddy-avatar/buddy/geometry"
)

// Inputs are what a frame may follow besides the time. The zero value gives
// none: the avatar looks where it likes, and simulates a level and a progress.
type Inputs struct {
	Gaze     Gaze
	Level    Input // a voice's loudness
	Progress Input
}

// An Input is a number from 0 to 1. Its Weight runs from 0, not given, to 1,
// given, so that a player can ease from the avatar's own value to this one.
type Input struct{ Value, Weight float64 }

// Given returns the input of the given value.
func Given(value float64) Input { return Input{value, 1} }

// A Gaze is a direction to look in, from -1 to 1 towards the viewer's right and
// downwards. Its Weight is as an [Input]'s.
type Gaze struct{ X, Y, Weight float64 }

// LookAt returns the gaze in the given direction.
func LookAt(x, y float64) Gaze { return Gaze{x, y, 1} }

// How far a gaze of 1 turns the head, in radians, and moves the eyes down. Both
// are chosen so that the far eye stays clear of the rim.
const gazeTurn, gazeDrop = 0.62, 0.42

// With returns m following other inputs than [Options.Inputs]. It is cheap enough
// for every frame. Numbers out of range are clamped, and NaN is not given. A pose
// that a change starts from keeps the inputs that it had.
func (m Motion) With(in Inputs) Motion {
	m.inputs = in.clamped()
	return m
}

func (in Inputs) clamped() Inputs {
	limit := func(value, least, weight float64) Input {
		if math.IsNaN(value) || math.IsNaN(weight) {
			return Input{}
		}
		return Input{geometry.Clamp(value, least, 1), geometry.Clamp(weight, 0, 1)}
	}
	x, y := limit(in.Gaze.X, -1, in.Gaze.Weight), limit(in.Gaze.Y, -1, in.Gaze.Weight)
	return Inputs{
		Gaze:     Gaze{x.Value, y.Value, min(x.Weight, y.Weight)},
		Level:    limit(in.Level.Value, 0, in.Level.Weight),
		Progress: limit(in.Progress.Value, 0, in.Progress.Weight),
	}
}

func (in Inputs) check() error {
	switch valid := in.clamped(); {
	case in.Gaze != valid.Gaze:
		return fmt.Errorf("gaze %v,%v is out of range (want -1 to 1 each, and a weight of 0 to 1)", in.Gaze.X, in.Gaze.Y)
	case in.Level != valid.Level:
		return fmt.Errorf("level %v is out of range (want 0 to 1, as for its weight)", in.Level.Value)
	case in.Progress != valid.Progress:
		return fmt.Errorf("progress %v is out of range (want 0 to 1, as for its weight)", in.Progress.Value)
	}
	return nil
}

// direct moves a pair of eyes from wherever they look to where g says.
func (g Gaze) direct(eyes *[2]geometry.Eye, look *geometry.Look) {
	middle := eyes[0].Centre.Lerp(eyes[1].Centre, 0.5)
	shift := geometry.Point{Y: g.Y * gazeDrop}.Sub(middle).Mul(g.Weight)
	for i := range eyes {
		eyes[i].Centre = eyes[i].Centre.Add(shift)
		look.Gaze[i] = look.Gaze[i].Mul(1 - g.Weight)
	}
	look.Turn += g.X * gazeTurn * g.Weight
}

// simulatedLevel is a voice: syllables, fewer than three a second, inside
// phrases. Both fit the loop a whole number of times.
func simulatedLevel(t, length float64) float64 {
	swell := func(period float64) float64 {
		return (1 - math.Cos(fullTurn*t/length*wholeTimes(length, period))) / 2
	}
	return geometry.Lerp(0.45, 1, swell(2.2)) * geometry.Lerp(0.35, 1, swell(0.44))
}

// simulatedProgress fills in most of the loop, and drains in the rest.
func simulatedProgress(t, length float64) float64 {
	return geometry.Smooth(t/length/0.8) - geometry.Smooth((t/length-0.88)/0.12)
}
