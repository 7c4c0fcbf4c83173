// Package motion computes what an avatar looks like at any instant.
//
// An [Avatar] plays a [State], a [Mood], an [Expression] or an [Animation] of
// your own as a [Motion]. A motion gives a scene for any time, and clips of them
// for the svg and raster packages to paint. A frame is a pure function of its
// time and its [Inputs]: it depends on no clock and no earlier frame, and any
// goroutine may ask for any frame.
//
// Lengths are in body radii, as in package geometry, and unexported times are
// in seconds. The figures of the eyes and of the working and done states were
// measured from nasawz/GrokBot (BSD-3-Clause, © 2026 nasawz) and the
// dsh-grok-buddy plugin; the other states follow that plugin's readings of a
// screen recording.
package motion

import (
	"cmp"
	"fmt"
	"math"
	"sync"

	"github.com/buddy-avatar/buddy/geometry"
)

// The range of [Options.Size] and [Options.Scale].
const (
	MinSize  = 8
	MaxSize  = 2048
	MinScale = 0.5
	MaxScale = 4
)

// Options describe an avatar. The zero value is the round one at 64 px.
type Options struct {
	// Size is the side of the canvas in logical pixels; the body fills two
	// thirds of it. Small avatars get bolder details. The default is 64.
	Size int
	// Scale is the number of device pixels to a logical one. The default is 1.
	Scale float64
	// Body is the silhouette. The default is [geometry.Blob].
	Body *geometry.Body
	// Style gives the body, the face and the ribbons a look of their own. It must
	// not change afterwards. The default is the ink, with holes for eyes.
	Style *Style
	// KeepBody cuts the symbols of Thinking and Blocked out of the body, which
	// they otherwise replace.
	KeepBody bool
	// SlimDots gives Thinking smaller dots, which suit 64 px and up.
	SlimDots bool
	// FullLoops gives Idle and Waiting their long loops, which repeat less
	// noticeably and cost three and seven times the frames.
	FullLoops bool
	// Score seeds the glances and ribbons of Working and Done. Zero is the
	// original choreography.
	Score uint64
	// Phase, from 0 to 1, moves the blinks of the calm loops, so that avatars
	// side by side do not blink together.
	Phase float64
	// Cue gives Working, Waiting and Done a sign that is there in every frame.
	Cue bool
	// Inputs are what its motions follow, until [Motion.With] gives them others.
	Inputs Inputs
	// Library holds a character's own motions, and what it plays for the states.
	Library *Library
}

// Side returns the side of the canvas in device pixels.
func (o Options) Side() int { return geometry.Round(float64(cmp.Or(o.Size, 64)) * cmp.Or(o.Scale, 1)) }

// An Avatar is a character at one size. It is safe for concurrent use.
type Avatar struct {
	options     Options
	side        int     // in device pixels
	tolerance   float64 // for flattening curves at that side
	skin        skin
	ribbonBoost float64 // widens the ribbons below 340 px

	workingTake, doneTake func() *take
	ownForm               func() *form
}

// NewAvatar returns the avatar that o describes.
func NewAvatar(o Options) (*Avatar, error) {
	o.Size, o.Scale, o.Body = cmp.Or(o.Size, 64), cmp.Or(o.Scale, 1), cmp.Or(o.Body, geometry.Blob())
	switch { // the negations also catch NaN
	case o.Size < MinSize || o.Size > MaxSize:
		return nil, fmt.Errorf("size %d is out of range (want %d to %d)", o.Size, MinSize, MaxSize)
	case !(o.Scale >= MinScale && o.Scale <= MaxScale):
		return nil, fmt.Errorf("scale %v is out of range (want %v to %v)", o.Scale, MinScale, MaxScale)
	case !(o.Phase >= 0 && o.Phase <= 1):
		return nil, fmt.Errorf("phase %v is out of range (want 0 to 1)", o.Phase)
	}
	if err := cmp.Or(o.Inputs.check(), o.Library.Check()); err != nil {
		return nil, err
	}
	a := &Avatar{options: o, side: o.Side(), workingTake: originalWorking, doneTake: originalDone}
	a.tolerance = geometry.Tolerance(a.side)
	if err := a.applyStyle(); err != nil {
		return nil, err
	}
	a.ownForm = sync.OnceValue(func() *form { return newForm(a.options.Body, a.tolerance) })
	a.ribbonBoost = geometry.Clamp(math.Pow(340/float64(o.Size), 0.7), 1, 2.6)
	if o.Score != 0 {
		a.workingTake = sync.OnceValue(func() *take { return perform(drawWorkingScore(o.Score), workingRoutine{}) })
		a.doneTake = sync.OnceValue(func() *take { return perform(drawDoneScore(o.Score), doneRoutine{}) })
	}
	return a, nil
}

// Play returns the avatar's loop for an act, or for what its library has in the
// act's place. An act that [Check] refuses plays as an empty canvas.
func (a *Avatar) Play(act Act) Motion {
	m := Motion{at: func(*Pose, float64) {}}
	if Check(act) == nil {
		m = a.options.Library.StandIn(act).loop(a)
		m.act, m.cue = act, a.cue(act)
	}
	m.avatar, m.inputs, m.loops = a, a.options.Inputs, true
	if m.poster == nil {
		m.poster = fixed(0)
	}
	if m.still == nil {
		at, poster := m.at, m.poster
		m.still = func(p *Pose) { at(p, poster()) }
	}
	return m
}

// pixel returns the length of a logical pixel in body radii.
func (a *Avatar) pixel() float64 { return 2 * geometry.Extent / float64(a.options.Size) }

// smallness is 1 up to 24 px, where details must be exaggerated to be seen,
// and eases to 0 by 48 px.
func (a *Avatar) smallness() float64 { return geometry.Smooth(float64(48-a.options.Size) / 24) }
