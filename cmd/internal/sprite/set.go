// Package sprite draws what the widget plays, and lists it in a [Manifest].
//
// A sprite is a loop, or the change into one, as SVG frames or as two strips of
// pixels. None has a colour, and each is named by a path that says all there is
// to know about it, so a server needs no state to answer for one and a folder
// of them needs no server.
package sprite

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
)

// DefaultFPS divides the 60 Hz of most displays, which 50 does not.
const DefaultFPS = 30

// A Set is all the sprites of one shape at one size.
type Set struct {
	Shape string
	Size  int // in logical pixels
	Cell  int // in device pixels
	FPS   int

	KeepBody, SlimDots, FullLoops, Cue bool          // as in [motion.Options]
	Once                               bool          // each act plays up to its resting pose, and stays
	Inputs                             motion.Inputs // in whole hundredths
}

// String returns the name of the set's folder, such as blob_24_48_30.
func (s Set) String() string {
	name := fmt.Sprintf("%s_%d_%d_%d", s.Shape, s.Size, s.Cell, s.FPS)
	if s.KeepBody {
		name += "_keep"
	}
	if s.SlimDots {
		name += "_slim"
	}
	if s.FullLoops {
		name += "_full"
	}
	if s.Cue {
		name += "_cue"
	}
	if s.Once {
		name += "_once"
	}
	if g := s.Inputs.Gaze; g.Weight > 0 {
		name += fmt.Sprintf("_x%d_y%d", hundredths(g.X), hundredths(g.Y))
	}
	if in := s.Inputs.Level; in.Weight > 0 {
		name += fmt.Sprint("_level", hundredths(in.Value))
	}
	if in := s.Inputs.Progress; in.Weight > 0 {
		name += fmt.Sprint("_progress", hundredths(in.Value))
	}
	return name
}

func hundredths(v float64) int { return geometry.Round(100 * v) }

// inputsIn returns those that the words of a set's name give.
func inputsIn(words []string) motion.Inputs {
	input := func(prefix string) motion.Input {
		for _, word := range words {
			digits, ok := strings.CutPrefix(word, prefix)
			if n, err := strconv.Atoi(digits); ok && err == nil {
				return motion.Given(float64(n) / 100)
			}
		}
		return motion.Input{}
	}
	x, y := input("x"), input("y")
	return motion.Inputs{Gaze: motion.Gaze{X: x.Value, Y: y.Value, Weight: x.Weight}, Level: input("level"), Progress: input("progress")}
}

// ParseSet is the inverse of [Set.String]. It is lenient, so check that the result
// prints as the name was written.
func ParseSet(name string) Set {
	words := strings.Split(name, "_")
	if len(words) < 4 {
		return Set{}
	}
	s := Set{
		Shape:     strings.ToLower(strings.TrimSpace(words[0])),
		KeepBody:  strings.Contains(name, "_keep"),
		SlimDots:  strings.Contains(name, "_slim"),
		FullLoops: strings.Contains(name, "_full"),
		Cue:       strings.Contains(name, "_cue"),
		Once:      strings.Contains(name, "_once"),
		Inputs:    inputsIn(words[4:]),
	}
	s.Size, _ = strconv.Atoi(words[1])
	s.Cell, _ = strconv.Atoi(words[2])
	s.FPS, _ = strconv.Atoi(words[3])
	return s
}

func (s Set) avatar(score uint64) (*motion.Avatar, error) {
	body, err := geometry.ParseBody(s.Shape)
	if err != nil {
		return nil, err
	}
	if s.Size < 1 || s.Cell < 1 || s.FPS < 1 || s.FPS > maxFPS {
		return nil, fmt.Errorf("no such set of sprites as %s", s)
	}
	return motion.NewAvatar(motion.Options{
		Size: s.Size, Scale: float64(s.Cell) / float64(s.Size), Body: body, Score: score,
		KeepBody: s.KeepBody, SlimDots: s.SlimDots, FullLoops: s.FullLoops, Cue: s.Cue, Inputs: s.Inputs,
	})
}

// play returns an act as the set has it.
func (s Set) play(a *motion.Avatar, act motion.Act) motion.Motion {
	if s.Once {
		return a.Play(act).Once()
	}
	return a.Play(act)
}

const maxFPS = 120

// hasStrips reports whether a sprite of so many frames is offered as strips.
// Beyond these bounds a strip decodes to over 64 MB, or is taller than the 16
// bits in which some browsers keep a picture's height, or has cells that a server
// will not animate.
func (s Set) hasStrips(frames int) bool {
	return s.Cell <= 1024 && s.Cell*frames < 1<<16 && s.Cell*s.Cell*frames <= 1<<24
}
