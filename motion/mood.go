package motion

import (
	"math"

	"github.com/buddy-avatar/buddy/geometry"
)

// A Mood is a round of expressions with a tempo of its own. It is not one of
// the six states, even where the name is the same.
type Mood int

// Moods returns the 39 moods in order.
func Moods() []Mood { return upTo[Mood](len(moods)) }

// ParseMood returns the mood with the given name, in any letter case.
func ParseMood(name string) (Mood, error) { return parseName("mood", name, Moods()) }

// String returns the mood's name.
func (m Mood) String() string { return moods[m].name }

func (m Mood) loop(a *Avatar) Motion { return a.moodLoop(moods[m]) }

type mood struct {
	name     string
	pool     []Expression
	hold     float64 // each expression, from the start of the change to it
	blinkGap float64 // roughly
}

const never = 0

// moodLoop visits each expression of the pool in turn, swaying and blinking at
// the periods nearest to the natural ones that divide the loop.
func (a *Avatar) moodLoop(m mood) Motion {
	length := m.hold * float64(len(m.pool))
	repeats := func(period float64) float64 { return float64(geometry.Round(length / period)) }
	sway := func(t, period float64) float64 { return wave(t*repeats(period), length) }
	closure := func(float64) float64 { return 0 }
	poster := min(0.75, m.hold) // the first change has all but settled
	if m.blinkGap != never {
		gap := length / max(repeats(m.blinkGap), 1)
		blinks := a.blinks(gap/2, gap)
		if closure = blinks.closure; closure(poster) > 0 {
			poster = blinks.first
		}
	}
	return Motion{length: seconds(length), poster: poster, at: func(p *Pose, t float64) {
		n := min(int(t/m.hold), len(m.pool)-1)
		from, to := m.pool[(n+len(m.pool)-1)%len(m.pool)].eyes(), m.pool[n].eyes()
		eyes := lerpEyes(from, to, settle(t-float64(n)*m.hold)/settle(m.hold))
		gaze := geometry.Point{X: 0.0043 * sway(t, 12), Y: 0.0029 * sway(t, 15)}
		a.showFace(p, eyes, calmLook(0.1*sway(t, 7), gaze, 1-blinkDepth*closure(t)))
	}}
}

// settle is a critically damped spring on its way from 0 to 1.
func settle(t float64) float64 { return 1 - (1+7*t)*math.Exp(-7*t) }

// The pools and tempos are those of nasawz/GrokBot (BSD-3-Clause, © 2026
// nasawz). It draws times from ranges; these are their middles.
var moods = [...]mood{
	{"sleeping", []Expression{13, 22, 4}, 8, never},
	{"waking", []Expression{13}, 0.8, never},
	{"idle", []Expression{0, 8}, 12.5, 10},
	{"listening", []Expression{10, 1, 19}, 3.9, 5},
	{"thinking", []Expression{8, 16, 14, 17, 5}, 2.8, 5.25},
	{"searching", []Expression{15, 9, 3, 20, 12, 18}, 1.4, 2.8},
	{"working", []Expression{7, 16, 11, 10}, 2.5, 4.15},
	{"excited", []Expression{2, 17, 21, 3, 11}, 1.55, 3},
	{"surprised", []Expression{3, 21}, 3.25, 2.65},
	{"suspicious", []Expression{14, 5, 23}, 3.55, 6.25},
	{"angry", []Expression{7, 16}, 3, 5.25},
	{"drowsy", []Expression{4, 22, 13}, 6, never},
	{"happy", []Expression{2, 11, 17, 19}, 3.5, 3.75},
	{"curious", []Expression{3, 21, 0, 15}, 2.5, 4},
	{"confused", []Expression{14, 5, 8}, 3, 4.15},
	{"bored", []Expression{4, 22, 0}, 4.75, 6},
	{"proud", []Expression{15, 8, 2}, 4.75, 5.25},
	{"shy", []Expression{0, 24, 13}, 4.25, 4.5},
	{"sad", []Expression{4, 13, 22}, 5.5, 6},
	{"laughing", []Expression{2, 11, 17}, 1.8, 3.75},
	{"scared", []Expression{3, 21}, 1.35, 2.1},
	{"playful", []Expression{2, 17, 11, 8}, 2.25, 3.25},
	{"celebrate", []Expression{2, 8, 17}, 2, 3.35},
	{"orbit", []Expression{0, 8}, 6, never},
	{"radar", []Expression{0, 8}, 6, never},
	{"progress", []Expression{0, 8}, 6, never},
	{"spawning", []Expression{3, 0}, 1.2, never},
	{"humming", []Expression{0, 8}, 7, 6},
	{"loading", []Expression{0, 8}, 8, never},
	{"dictating", []Expression{10, 1, 19}, 6, never},
	{"writing", []Expression{15, 9}, 6, never},
	{"sending", []Expression{0, 8}, 6, never},
	{"receiving", []Expression{19, 0, 8}, 6, never},
	{"uploading", []Expression{15, 9, 8}, 6, never},
	{"notifying", []Expression{3, 21, 0}, 2.05, 3},
	{"alerting", []Expression{3, 21}, 2.8, never},
	{"dragging", []Expression{3, 15, 0}, 2.3, 3.35},
	{"bouncing", []Expression{2, 17}, 4.5, never},
	{"poweringDown", []Expression{13, 22}, 7.5, never},
}
