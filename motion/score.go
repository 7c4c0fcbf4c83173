package motion

import (
	"math"
	"math/rand/v2"

	"github.com/buddy-avatar/buddy/geometry"
)

// tickRate is the number of ticks in a second. Scores are written in ticks.
const tickRate = 60

// A score lists what happens in a take. Every list is in order of time.
type score struct {
	ticks       int     // in the loop
	turn        int     // the tick on which the head starts to turn
	direction   float64 // of the turn: 1 or -1
	blinks      []blinkEvent
	expressions []expressionEvent
	gazes       []gazeEvent
	ribbons     []ribbonSpec
	// atSpeed counts the ribbons' births from when the head first turns fast,
	// not from tick 0.
	atSpeed bool
}

type blinkEvent struct {
	tick   int
	double bool
}

type expressionEvent struct {
	tick       int
	expression Expression
}

type gazeEvent struct {
	tick int
	x, y float64
}

// A ribbonSpec describes a head that runs round a tilted circle. Angles are in
// radians, hues in degrees, and rates are per second.
type ribbonSpec struct {
	born          int
	lag           float64 // behind the turn of the head, at birth
	follow, drift float64 // its share of that turn, and its own rate
	arc           float64 // that the trail covers
	tilt, lean    float64 // of the circle: towards the viewer, then on screen
	radius        float64
	spread        float64 // rate of the radius
	width         float64
	hue, hueSpan  float64
	hueCycle      float64 // rate of the hue
}

// A span is a range to draw a number from.
type span struct{ lo, hi float64 }

// faceRanges are what a score's expressions, blinks and gazes are drawn from. Times are in seconds.
type faceRanges struct {
	pool                             []Expression
	expressionGap, blinkGap, gazeGap span
	gazeY                            span
}

// dice draws a score. Seeded faces depend on the generator and on the order of
// the draws, so neither may change.
type dice struct{ *rand.PCG }

func (d dice) between(lo, hi float64) float64 {
	return geometry.Lerp(lo, hi, float64(d.Uint64()>>11)/(1<<53))
}

func (d dice) within(limit float64) float64 { return d.between(-limit, limit) }

func (d dice) sign() float64 { return math.Copysign(1, d.within(1)) }

// ticks draws a time in seconds and rounds it up to ticks.
func (d dice) ticks(s span) int { return int(math.Ceil(d.between(s.lo, s.hi) * tickRate)) }

// drawFace fills in the blinks, expressions and gazes of s.
func (d dice) drawFace(s *score, t faceRanges) {
	s.blinks = []blinkEvent{{tick: 1}}
	for tick := d.ticks(span{1.5, 7}); tick < s.ticks; tick += d.ticks(t.blinkGap) {
		s.blinks = append(s.blinks, blinkEvent{tick, d.between(0, 1) < 0.14})
	}
	for tick, i := 1, 0; tick < s.ticks; tick += d.ticks(t.expressionGap) {
		s.expressions = append(s.expressions, expressionEvent{tick, t.pool[i]})
		i = (i + int(d.between(1, float64(len(t.pool))))) % len(t.pool)
	}
	for tick := d.ticks(span{0.5, 1.4}); tick < s.ticks; tick += d.ticks(t.gazeGap) {
		s.gazes = append(s.gazes, gazeEvent{tick, d.within(0.0525), d.between(t.gazeY.lo, t.gazeY.hi)})
	}
}

// drawRibbons fills in ribbons that share the given number of planes.
func (d dice) drawRibbons(s *score, count, planes int) {
	width := span{0.083, 0.110}
	switch count {
	case 3:
		width = span{0.119, 0.156}
	case 4:
		width = span{0.098, 0.128}
	}
	baseLean, baseHue := d.within(0.85), d.between(0, 360)
	tilts, leans := make([]float64, planes), make([]float64, planes)
	for p := range planes {
		tilts[p] = d.between(0.16, 0.5)
		leans[p] = baseLean + float64(p)*math.Pi/float64(planes) + d.within(0.12)
	}
	s.atSpeed = true
	born := 0
	for j := range count {
		born = max(born, d.ticks(span{0.055 * float64(j), 0.105 * float64(j)}))
		s.ribbons = append(s.ribbons, ribbonSpec{
			born:     born,
			lag:      d.between(0, 0.18),
			follow:   d.between(0.74, 0.94),
			drift:    d.between(0.5, 1.1) * s.direction,
			arc:      d.between(2.2, 3.4),
			tilt:     tilts[j%planes] + d.within(0.04),
			lean:     leans[j%planes] + d.within(0.05),
			radius:   1.015 + 0.3325*float64(j/planes)/float64(count/planes-1) + d.within(0.013),
			spread:   d.between(0, 0.022),
			width:    d.between(width.lo, width.hi),
			hue:      baseHue + 360*float64(j)/float64(count) + d.within(14),
			hueSpan:  d.between(45, 95) * d.sign(),
			hueCycle: d.between(18, 42) * d.sign(),
		})
	}
}
