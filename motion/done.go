package motion

import (
	"math"
	"math/rand/v2"
	"sync"

	"github.com/buddy-avatar/buddy/geometry"
)

const (
	doneTicks  = 372
	donePoster = 131 // upright, with both eyes clear of the ribbons
)

// doneLoop winds up, whirls through nine turns and three rolls, and reels.
func (a *Avatar) doneLoop() Motion {
	const length = float64(doneTicks) / tickRate
	m := Motion{
		length: seconds(length),
		at:     func(p *Pose, t float64) { a.showTake(p, a.doneTake(), t) },
		poster: func() float64 { return a.doneTake().posterNear(donePoster) },
		quiet:  interval{4.1, length}, // the ribbons are gone
	}
	if a.options.Cue { // in a still, the tick among the ribbons would be a smudge
		m.poster = fixed(0)
		m.still = func(p *Pose) { a.showCalmFace(p, Smile.eyes(), -0.1, geometry.Point{Y: -0.12}, 1) }
	}
	return m
}

// The flourish's phases, by when each ends, in seconds from its start.
const (
	woundUp   = 0.24
	atSpeed   = 0.54
	cruised   = 2.54
	braked    = 3.79
	recovered = 5.49
)

const (
	doneTurn = 9 * fullTurn
	doneRoll = 3 * fullTurn
	windUp   = 0.5 // how far the head first turns back
	// cruiseSpeed makes the phases add up to doneTurn.
	cruiseSpeed = (doneTurn + windUp) / ((atSpeed-woundUp)/2 + (cruised - atSpeed) + (braked-cruised)/4)
)

// A flourish is the whirl at one instant.
type flourish struct {
	active  bool
	turn    float64
	wobble  float64 // from 0 to 1
	braking float64 // time since the head began to slow
}

func (s *score) flourish(tick int) flourish {
	u := float64(tick-s.turn) / tickRate
	f := flourish{active: u >= 0 && u < recovered, turn: doneTurn, braking: max(u-cruised, 0)}
	switch {
	case u < 0:
		f.turn = 0
	case u < woundUp:
		f.turn = -windUp * (1 - math.Cos(math.Pi*u/woundUp)) / 2
	case u < atSpeed:
		f.turn = -windUp + cruiseSpeed*(u-woundUp)*(u-woundUp)/(2*(atSpeed-woundUp))
	case u < cruised:
		f.turn = -windUp + cruiseSpeed*(u-(woundUp+atSpeed)/2)
	case u < braked:
		k := (u - cruised) / (braked - cruised)
		f.turn -= cruiseSpeed * (braked - cruised) / 4 * math.Pow(1-k, 4)
		f.wobble = math.Pow(max(k-0.4, 0)/0.6, 2)
	case u < recovered:
		f.wobble = math.Pow(1-(u-braked)/(recovered-braked), 1.6)
	}
	return f
}

type doneRoutine struct{}

func (doneRoutine) eyes(e Expression) [2]geometry.Eye { return e.capsules() }

func (doneRoutine) aim(r *rig, s *score, tick int) {
	r.y.target = -0.02188 * math.Abs(math.Sin(1.6*float64(tick)/tickRate))
	r.lid.target, r.size.target = 1.1, 1.1
	if f := s.flourish(tick); f.active {
		r.lid.target = 1.14 + f.wobble*(0.1*math.Sin(16*f.braking)-0.44)
		r.size.target = 1.12 - 0.09*f.wobble
	}
}

func (doneRoutine) finish(k *keyframe, s *score, tick int) {
	f := s.flourish(tick)
	reel := geometry.Polar(9.2 * f.braking)
	k.look.Turn = s.direction * f.turn
	k.roll += s.direction * (doneRoll*f.turn/doneTurn + 11*degree*f.wobble*reel.Y)
	k.offset.X += 0.0525 * s.direction * f.wobble * (reel.X - 1)
	k.offset.Y += 0.02275 * f.wobble * math.Sin(18.4*f.braking)
	swim := geometry.Point{X: 0.1138 * s.direction * math.Sin(11.5*f.braking), Y: 0.0306 * (math.Cos(9*f.braking) - 1)}
	for i, gaze := range k.look.Gaze {
		k.look.Gaze[i] = gaze.Add(swim.Mul(f.wobble))
	}
	k.look.Size *= 0.74
	k.look.Gap, k.look.Stretch = 1.18, geometry.Point{X: 0.84, Y: 0.84}
}

func drawDoneScore(seed uint64) *score {
	d := dice{rand.NewPCG(seed, uint64(Done))}
	s := &score{ticks: doneTicks, turn: originalDoneScore.turn, direction: d.sign()}
	d.drawFace(s, faceRanges{
		pool:          []Expression{2, 8, 17},
		expressionGap: span{1.4, 2.6}, blinkGap: span{2.2, 4.5}, gazeGap: span{2.5, 5},
		gazeY: span{-0.0236, 0.0236},
	})
	d.drawRibbons(s, 9, 3)
	return s
}

var originalDone = sync.OnceValue(func() *take { return perform(&originalDoneScore, doneRoutine{}) })

var originalDoneScore = score{
	ticks: doneTicks, turn: 10, direction: 1,
	blinks:      []blinkEvent{{tick: 1}},
	expressions: []expressionEvent{{1, 2}, {156, 8}, {297, 17}},
	gazes:       []gazeEvent{{54, 0.0453, 0.022}, {228, -0.0249, -0.0197}},
	ribbons: []ribbonSpec{
		{29, 0.1363, 0.88366, 0.5292, 2.6828, 0.2347, -0.4372, 1.0082, 0.0216, 0.0874, 64.2, -81.3, 21.05},
		{34, 0.0544, 0.88088, 1.0212, 2.3995, 0.2889, 0.743, 1.0153, 0.0205, 0.1014, 125.7, -86.7, 20.76},
		{41, 0.1218, 0.79456, 0.8054, 2.3971, 0.4341, 1.6387, 1.0231, 0.0187, 0.1087, 150.8, 50.9, -25.78},
		{41, 0.0546, 0.84465, 0.6805, 2.4542, 0.2389, -0.4586, 1.1713, 0.0111, 0.1073, 195.3, 61.2, 21.39},
		{51, 0.1426, 0.89904, 0.9324, 3.1502, 0.3345, 0.6642, 1.1748, 0.019, 0.0901, 220.1, 54.1, 41.62},
		{53, 0.0397, 0.78092, 0.8798, 2.5179, 0.4451, 1.6546, 1.1783, 0.0067, 0.0859, 268, 89.2, -39.82},
		{63, 0.0593, 0.84721, 0.8155, 3.1149, 0.2191, -0.4551, 1.3435, 0.0054, 0.0854, 306.8, -52.4, -25.39},
		{73, 0.143, 0.84802, 0.7153, 2.8816, 0.2937, 0.715, 1.3348, 0.0202, 0.0847, 340.8, 61.3, -38.92},
		{73, 0.1157, 0.74909, 1.0553, 2.8338, 0.3973, 1.6421, 1.339, 0.0149, 0.0866, 39.9, -58.8, -25.05},
	},
}
