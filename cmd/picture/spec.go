// Package picture draws buddy's pictures: all that "buddy render" does, as a library.
//
// A [Spec] says what to draw, and a [Format] how to write it:
//
//	spec := picture.Spec{Act: motion.Done, Size: 128, Seed: "agent-7"}
//	err := spec.Encode(ctx, w, picture.GIF)
//
// [Parse] reads a spec from a URL's query, with the names, defaults and errors
// of the command's flags. [Spec.Resolve] applies every rule about options, once,
// and gives a [Picture], whose size and length are known before it is drawn.
// Errors are one line long, and worded for the user who gave the options.
package picture

// To add an option, add a field to Spec and a row in options.go. To add a format,
// add a value in formats.go.

import (
	"context"
	"fmt"
	"image/color"
	"io"
	"slices"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/raster"
)

// A Spec describes a picture. The zero value is the blue blob, idle, at 64 px.
// Go's new gives the optional values: Time: new(900 * time.Millisecond).
type Spec struct {
	// Act is the state, mood or expression that plays. The default is [motion.Idle].
	Act motion.Act
	// Timeline plays several acts in turn, instead of Act.
	Timeline []motion.Step

	// Size is the side of the canvas in logical pixels. The default is 64.
	Size int
	// Scale is the number of device pixels to a logical one. The default is 1.
	Scale float64
	// Padding crops to what is drawn in any frame, and leaves this share of the canvas
	// round it, from 0 to [geometry.MaxPadding]. By default the body has a margin of a
	// sixth, which is room for every state.
	Padding *float64
	// Sizes are the sides of an ICO's images. The default is 16, 32 and 48.
	Sizes []int
	// Seed is any text. It picks the choreography, and the ink and body unless
	// they are given, and picks the same in every release.
	Seed string
	// Character gives whatever the other fields leave open.
	Character *Character
	// Body is the silhouette. The default is [geometry.Blob].
	Body *geometry.Body
	// KeepBody and SlimDots are as in [motion.Options].
	KeepBody, SlimDots bool
	// Cue gives each state a sign that is there in every frame.
	Cue bool
	// Inputs fix the gaze, level or progress, as in Gaze: [motion.LookAt](1, 0).
	Inputs motion.Inputs

	// Color is the ink, drawn exactly and without its alpha. The default is [ink.Default].
	Color color.Color
	// ProjectColor, such as [ink.ForProject] gives, is used instead of Color. Like
	// a seed's ink, it is adjusted until it is legible on the background.
	ProjectColor color.Color
	// Theme is the page that is assumed behind the picture.
	Theme ink.Theme
	// Background fills the canvas. The default is the theme's colour for GIF,
	// video and sheets, and otherwise [color.Transparent].
	Background color.Color

	// Time picks the one frame to draw. The default for a still is the still pose.
	Time *time.Duration
	// Animate says whether a format that can be still or play, such as SVG, plays.
	// By default it does only for a Timeline, or where a Preset takes animations.
	Animate *bool
	// FPS is the frame rate. The default is 50, and 30 for an atlas or [Live].
	FPS float64
	// Loop is how the act repeats.
	Loop Loop
	// Duration is the length that the loop is fitted to. The default is its own.
	Duration time.Duration

	// Format is the one that the format option named. It is needed only where
	// neither a file's name nor the caller gives the format.
	Format *Format
	// Preset is a destination whose limits the picture must keep.
	Preset *Preset
	// Atlas asks for a sprite sheet and its JSON. They are two files, so see [Spec.ResolveFile].
	Atlas bool
	// Quality trades speed against size and fidelity.
	Quality raster.Quality
	// MaxBytes, if not zero, makes encoding fail as soon as the file is larger.
	// An animated WebP or APNG of the normal quality is first tried again as [raster.Small].
	MaxBytes int64
	// Label is an SVG's accessible name. The default is the act's name, and an
	// empty one marks the picture as decorative.
	Label *string
	// IDPrefix starts an SVG's ids, to tell inlined copies apart.
	IDPrefix string

	// Sheet asks for a labelled board of avatars, such as new(sheet.States).
	Sheet *Board
	// Cells are the acts on the states sheet. The default is the six states.
	Cells []motion.Act
	// Labels replace a sheet's text, by key.
	Labels map[string]string
	// Font is a TrueType or OpenType file for a sheet's text, and FontIndex the
	// font's number if the file is a collection.
	Font      []byte
	FontIndex int

	emptySeed bool // as text, the seed option may be empty and still pick a character
}

// A Loop is how an act repeats.
type Loop int

// The loops.
const (
	ShortLoop Loop = iota
	FullLoop       // idle and waiting repeat less noticeably, and take more frames
	PlayOnce       // it plays one time, and stays on a resting pose
)

var loopNames = []string{ShortLoop: "short", FullLoop: "full", PlayOnce: "once"}

// Encode writes the picture to w in format f, and stops soon after ctx ends.
func (s Spec) Encode(ctx context.Context, w io.Writer, f *Format) error {
	p, err := s.Resolve(f)
	if err != nil {
		return err
	}
	return p.Encode(ctx, w)
}

func (s *Spec) seeded() bool { return s.Seed != "" || s.emptySeed }

func (s *Spec) asksToAnimate() bool { return s.Animate != nil && *s.Animate }

// checkRanges refuses values that only Go can give, since no option parses to
// them. Package motion checks the avatar's own.
func (s *Spec) checkRanges() error {
	badSide := func(side int) bool { return side < motion.MinSize || side > maxIconSide }
	switch {
	case s.Act != nil && motion.Check(s.Act) != nil:
		return motion.Check(s.Act)
	case s.FPS != 0 && !(s.FPS >= minFPS && s.FPS <= maxFPS):
		return fmt.Errorf("fps %v is out of range (want %d to %d)", s.FPS, minFPS, maxFPS)
	case s.Time != nil && (*s.Time < 0 || *s.Time > motion.MaxDuration):
		return fmt.Errorf("time %v is out of range (want 0s to %v)", *s.Time, motion.MaxDuration)
	case s.Duration != 0 && (s.Duration < motion.MinStep || s.Duration > motion.MaxDuration):
		return fmt.Errorf("duration %v is out of range (want %v to %v)", s.Duration, motion.MinStep, motion.MaxDuration)
	case s.Padding != nil && !(*s.Padding >= 0 && *s.Padding <= geometry.MaxPadding):
		return fmt.Errorf("padding %v is out of range (want 0 to %v)", *s.Padding, geometry.MaxPadding)
	case slices.ContainsFunc(s.Sizes, badSide):
		return fmt.Errorf("sizes %v are out of range (want %d to %d)", s.Sizes, motion.MinSize, maxIconSide)
	case s.Loop < 0 || int(s.Loop) >= len(loopNames):
		return fmt.Errorf("unknown loop %d (want %s)", s.Loop, oneOf(loopNames))
	case s.Theme != ink.Light && s.Theme != ink.Dark:
		return fmt.Errorf("unknown theme %d (want light or dark)", s.Theme)
	case s.MaxBytes < 0:
		return fmt.Errorf("max-bytes %d is negative", s.MaxBytes)
	case s.Label != nil:
		return checkText(*s.Label)
	}
	return nil
}
