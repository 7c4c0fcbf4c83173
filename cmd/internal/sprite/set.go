// Package sprite draws what the widget plays, and lists it in a [Manifest].
//
// A sprite is a loop, or the change into one, as SVG frames or as two strips of
// pixels. The widget adds the ink. Each is named by a path that says all there is
// to know about it, so a server needs no state to answer for one and a folder
// of them needs no server.
package sprite

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
)

// DefaultFPS divides the 60 Hz of most displays, which 50 does not.
const DefaultFPS = 30

// A Set is all the sprites of one look at one size.
type Set struct {
	Shape string // [motion.OwnShape] for the character's
	Size  int    // in logical pixels
	Cell  int    // in device pixels
	FPS   int

	Character *Character
	Inked     bool // the ink replaces the character's fill

	KeepBody, SlimDots, FullLoops, Cue bool          // as in [motion.Options]
	Once                               bool          // each act plays up to its resting pose, and stays
	Inputs                             motion.Inputs // in whole hundredths
}

// A flag is one of a set's switches: its word in a path, and the option that turns it on.
type flag struct {
	on                  *bool
	word, option, value string
}

func (s *Set) flags() []flag {
	return []flag{
		{&s.Inked, "inked", "color", "blue"}, // or any other
		{&s.KeepBody, "keep", "keep-body", "true"},
		{&s.SlimDots, "slim", "dots", "slim"},
		{&s.FullLoops, "full", "loop", "full"},
		{&s.Cue, "cue", "cue", "true"},
		{&s.Once, "once", "loop", "once"},
	}
}

// String returns the name of the set's folder, such as blob_24_48_30.
func (s Set) String() string {
	words := []string{fmt.Sprintf("%s_%d_%d_%d", s.Shape, s.Size, s.Cell, s.FPS)}
	if s.Character != nil {
		words = append(words, s.Character.ID)
	}
	for _, f := range s.flags() {
		if *f.on {
			words = append(words, f.word)
		}
	}
	input := func(prefix string, value, weight float64) {
		if weight > 0 {
			words = append(words, fmt.Sprint(prefix, geometry.Round(100*value)))
		}
	}
	in := s.Inputs
	input("x", in.Gaze.X, in.Gaze.Weight)
	input("y", in.Gaze.Y, in.Gaze.Weight)
	input("level", in.Level.Value, in.Level.Weight)
	input("progress", in.Progress.Value, in.Progress.Weight)
	return strings.Join(words, "_")
}

// ParseSet is the inverse of [Set.String], for the characters of a cast.
func ParseSet(name string, cast Cast) (s Set, ok bool) {
	words := strings.Split(name, "_")
	if len(words) < 4 {
		return s, false
	}
	s.Shape = strings.ToLower(strings.TrimSpace(words[0]))
	s.Size, _ = strconv.Atoi(words[1])
	s.Cell, _ = strconv.Atoi(words[2])
	s.FPS, _ = strconv.Atoi(words[3])
	words = words[4:]
	s.Character = cast.find(func(c *Character) bool { return slices.Contains(words, c.ID) })
	for _, f := range s.flags() {
		*f.on = slices.Contains(words, f.word)
	}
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
	s.Inputs = motion.Inputs{Gaze: motion.Gaze{X: x.Value, Y: y.Value, Weight: x.Weight}, Level: input("level"), Progress: input("progress")}
	return s, s.With(s.Character).String() == name && (!s.Once || !s.FullLoops)
}

// With returns s for another character or for none, less the parts that this one lacks.
func (s Set) With(c *Character) Set {
	s.Character, s.Inked = c, s.Inked && c != nil && c.hasFill()
	if s.Shape == motion.OwnShape && (c == nil || c.Body == nil) {
		s.Shape = nameOf(geometry.Blob())
	}
	return s
}

// Options returns those that ask for s, but for its size. Defaults may be missing.
func (s Set) Options() map[string]string {
	options := map[string]string{"shape": s.Shape, "fps": strconv.Itoa(s.FPS)}
	if s.Character != nil {
		options["character"] = strings.ToLower(s.Character.Name)
	}
	for _, f := range s.flags() {
		if *f.on {
			options[f.option] = f.value
		}
	}
	if g := s.Inputs.Gaze; g.Weight > 0 {
		options["gaze"] = fmt.Sprint(g.X, ",", g.Y)
	}
	for name, in := range map[string]motion.Input{"level": s.Inputs.Level, "progress": s.Inputs.Progress} {
		if in.Weight > 0 {
			options[name] = fmt.Sprint(in.Value)
		}
	}
	return options
}

// resolve returns the picture of s with no seed.
func (s Set) resolve() (p *picture.Picture, err error) {
	if s.Size < 1 || s.Cell < 1 || s.FPS < 1 {
		return nil, fmt.Errorf("no such set of sprites as %s", s)
	}
	spec := picture.Spec{
		Size: s.Size, Scale: float64(s.Cell) / float64(s.Size), FPS: float64(s.FPS),
		KeepBody: s.KeepBody, SlimDots: s.SlimDots, Cue: s.Cue, Inputs: s.Inputs,
	}
	if s.Shape != motion.OwnShape {
		if spec.Body, err = geometry.ParseBody(s.Shape); err != nil {
			return nil, err
		}
	}
	if s.Character != nil {
		spec.Character = s.Character.Character
	}
	if s.Inked {
		spec.Color = ink.Default()
	}
	if s.FullLoops {
		spec.Loop = picture.FullLoop
	}
	return spec.Resolve(picture.Live)
}

func (s Set) avatar(score uint64) (*motion.Avatar, error) {
	p, err := s.resolve()
	if err != nil {
		return nil, err
	}
	options := p.Avatar
	options.Score = score
	return motion.NewAvatar(options)
}

// hasStrips reports whether a sprite of so many frames is offered as strips.
// Beyond these bounds a strip decodes to over 64 MB, or is taller than the 16
// bits in which some browsers keep a picture's height, or has cells that a server
// will not animate.
func (s Set) hasStrips(frames int) bool {
	return s.Cell <= 1024 && s.Cell*frames < 1<<16 && s.Cell*s.Cell*frames <= 1<<24
}
