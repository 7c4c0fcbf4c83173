package motion

import (
	"math"
	"math/rand/v2"
	"sync"

	"github.com/buddy-avatar/buddy/geometry"
)

const (
	workingTicks  = 276
	workingLeadIn = 4  // ticks from the state's start to the turn, so that a short job shows ribbons
	workingPoster = 47 // ticks from the turn to the still pose
)

// workingLoop bobs at its work and turns its head once round.
func (a *Avatar) workingLoop() Motion {
	const length = float64(workingTicks) / tickRate
	start := func() float64 { return float64(a.workingTake().score.turn-workingLeadIn) / tickRate }
	return Motion{
		length: seconds(length),
		at:     func(p *Pose, t float64) { a.showTake(p, a.workingTake(), wrap(start()+t, length)) },
		poster: func() float64 { return a.workingTake().posterNear(a.workingTake().score.turn+workingPoster) - start() },
		quiet:  interval{1.5, length}, // the ribbons are gone
	}
}

type workingRoutine struct{}

// eyes are calmer than the expression's own: smaller, equal and near parallel.
func (workingRoutine) eyes(e Expression) [2]geometry.Eye {
	var left, right, width float64
	switch e {
	case 7:
		left, right, width = 77.8, 77.3, 0.0773
	case 16:
		left, right, width = 104, 103.5, 0.0646
	case 11:
		left, right, width = 73.1, 73.4, 0.0776
	case 10:
		left, right, width = 103, 102.8, 0.0847
	}
	eyes := e.capsules()
	for i, degrees := range [2]float64{left, right} {
		eyes[i] = geometry.Capsule(eyes[i].Centre, degrees*degree, 0.2078, width)
	}
	return eyes
}

func (workingRoutine) aim(r *rig, s *score, tick int) {
	bob := math.Sin(3.2 * math.Pi * float64(tick) / tickRate)
	dip := max(bob, 0)
	r.roll.target = (4 + 2.5*bob) * degree
	r.x.target, r.y.target = 0.02625, 0.01313+0.02625*dip
	r.squash.target = 1 - 0.02*dip
	r.lid.target = 1
	// The eyes widen when they look down to the left.
	r.size.target = 1 + 0.14*geometry.Smooth((-r.gazeX.value-0.0044)/0.0394)*geometry.Smooth((r.gazeY.value-0.0263)/0.0525)
	if tick >= s.turn {
		r.turn.target = fullTurn
	}
}

func (workingRoutine) finish(k *keyframe, _ *score, _ int) {
	k.look.Gap, k.look.Stretch = 1, geometry.Point{X: 1.2, Y: 1.16}
}

func drawWorkingScore(seed uint64) *score {
	d := dice{rand.NewPCG(seed, uint64(Working))}
	s := &score{ticks: workingTicks, turn: d.ticks(span{1.2, 2.4}), direction: 1}
	d.drawFace(s, faceRanges{
		pool:          []Expression{7, 16, 11, 10},
		expressionGap: span{1.8, 3.2}, blinkGap: span{2.8, 5.5}, gazeGap: span{1.2, 2.4},
		gazeY: span{0.0315, 0.0788},
	})
	d.drawRibbons(s, [...]int{3, 4, 4, 5}[int(d.between(0, 4))], 1)
	return s
}

var originalWorking = sync.OnceValue(func() *take { return perform(&originalWorkingScore, workingRoutine{}) })

var originalWorkingScore = score{
	ticks: workingTicks, turn: 94, direction: 1,
	blinks:      []blinkEvent{{tick: 1}},
	expressions: []expressionEvent{{1, 7}, {192, 16}},
	gazes:       []gazeEvent{{54, -0.0012, 0.0381}, {156, 0.0162, 0.0575}, {252, -0.0209, 0.0634}},
	ribbons: []ribbonSpec{
		{95, 0.1063, 0.80467, 0.9622, 2.6958, 0.3659, -0.7173, 1.0218, 0.0034, 0.122, 277.4, 82.9, 35.3},
		{99, 0.0449, 0.93053, 1.0936, 3.308, 0.3438, -0.701, 1.1207, 0.0148, 0.1027, 359.6, -47.4, 38.78},
		{102, 0.1247, 0.76638, 1.0615, 3.3735, 0.3427, -0.7246, 1.2414, 0.0208, 0.1255, 83.3, 88.4, -39.15},
		{109, 0.0293, 0.79799, 1.0125, 2.3725, 0.3081, -0.7248, 1.3424, 0.0196, 0.1097, 190.6, -70.5, -19.83},
	},
}
