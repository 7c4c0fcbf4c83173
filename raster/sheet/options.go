package sheet

import (
	"cmp"
	"fmt"
	"image/color"
	"time"

	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
)

// Limits of a board.
const (
	MaxPixels = 1 << 25 // in one frame; the backdrop takes four bytes for each
	MaxSide   = 16383   // in pixels, the most that WebP holds
	MaxLabel  = 200     // characters
	MaxFPS    = 120
	MaxCells  = 256
)

// Options say how a board is drawn. The zero value is a still picture of blue
// avatars on transparency, for a light page.
type Options struct {
	// Avatar describes every avatar, and its Scale applies to the whole board.
	// On [Sidebar] the default Size is 24.
	Avatar motion.Options
	// Ink is the avatars' colour. The default is [ink.Default].
	Ink color.NRGBA
	// Background is behind everything. The zero value is transparent.
	Background color.NRGBA
	// Theme is the page that is assumed to show through a Background that is
	// not opaque. Text and rules take their greys from one or the other.
	Theme ink.Theme

	// Act is played where [Board.Plays]. The default is [motion.Idle], and
	// [motion.Done] on [Filmstrip].
	Act motion.Act
	// Timeline, if not nil, is played instead of Act.
	Timeline []motion.Step
	// Cells are what [States] shows. The default is the six states.
	Cells []motion.Act

	// FPS, if not zero, animates the board at this rate. [Filmstrip] stays still.
	FPS float64
	// Once plays every motion one time, up to its resting pose.
	Once bool
	// Duration is the length that every loop is fitted to. An animation's
	// default is the 6.2 s of [motion.Done] where the six states have their short
	// loops, and otherwise the longest loop on the board.
	Duration time.Duration
	// Time, if not nil, freezes the board at that time, whatever FPS is, and is
	// where [Filmstrip] starts. Otherwise a still board shows the still poses.
	Time *time.Duration

	// Labels replace the board's text, and the board grows to hold them. A key is
	// the name of a state, expression, ink and so on, in any letter case, or
	// "title" for a heading. The error for an unknown key lists the board's keys.
	Labels map[string]string
	// Font is the contents of a TrueType or OpenType file or collection. The Go
	// fonts are the default, and supply the characters that Font lacks.
	Font []byte
	// FontIndex picks a font from a collection, counting from 0.
	FontIndex int
}

func (o *Options) check() error {
	if !(o.FPS >= 0 && o.FPS <= MaxFPS) {
		return fmt.Errorf("fps %v is out of range (want 0 to %d)", o.FPS, MaxFPS)
	}
	if o.Duration < 0 || o.Duration > motion.MaxDuration {
		return fmt.Errorf("duration %v is out of range (want 0 to %v)", o.Duration, motion.MaxDuration)
	}
	if len(o.Cells) > MaxCells {
		return fmt.Errorf("%d cells are too many (want at most %d)", len(o.Cells), MaxCells)
	}
	for _, act := range append([]motion.Act{cmp.Or[motion.Act](o.Act, motion.Idle)}, o.Cells...) {
		if err := motion.Check(act); err != nil {
			return err
		}
	}
	_, err := motion.NewAvatar(o.Avatar)
	return err
}
