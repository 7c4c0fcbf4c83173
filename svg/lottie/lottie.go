// Package lottie writes clips as Lottie animations, which native apps play: as
// JSON, as a dotLottie archive, and as a Telegram sticker (TGS).
//
// A file has only shape layers, paths, fills and linear keyframes, which every
// player knows. Its curves are those of package svg's animations.
package lottie

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image/color"
	"io"
	"slices"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/svg/internal/track"
)

// An Animation is a clip, and the name of the marker by which a player finds it.
type Animation struct {
	Name string
	Clip geometry.Clip
}

// Options say how clips are painted. A nil *Options is the zero value.
type Options struct {
	// Ink paints the body and the symbols. Its alpha is ignored. It is in the slot
	// "ink", and its fills have that name for players that know no slots.
	Ink color.NRGBA
	// Background fills the canvas. The zero value leaves it transparent.
	Background color.NRGBA
	// Size is the width in points. The default is that of the canvas in pixels.
	Size int
	// Label is the file's name for itself.
	Label string
	// Themes are the other inks that a dotLottie offers.
	Themes []Theme
	// MaxBytes is the size that a sticker must fit, if less than [MaxStickerBytes].
	MaxBytes int
}

// leastDetail is the side in pixels whose detail a smaller picture gets too, since
// phones show it at two or three pixels to a point.
const leastDetail = 192

// stillLength is how long a clip of one frame lasts, unless it has a length.
const stillLength = time.Second

// Encode writes the animations to w as Lottie JSON, one after the other, each under
// its marker. They must have one size, and should have one frame rate.
//
// Whether a file loops is up to its player. A clip that plays once ends at rest.
func Encode(ctx context.Context, w io.Writer, animations []Animation, o *Options) error {
	c, err := compose(animations, o)
	if err != nil {
		return err
	}
	return c.encode(ctx, w)
}

// A composition is the plan of a file.
type composition struct {
	Options
	detail   track.Options
	rate     float64 // in frames a second
	segments []segment
	sticker  bool
}

// A segment is an animation with its place in the file, in frames.
type segment struct {
	Animation
	start, frames int
}

func compose(animations []Animation, o *Options) (*composition, error) {
	if len(animations) == 0 {
		return nil, errors.New("there is no animation to write")
	}
	side := animations[0].Clip.Side
	c := &composition{Options: *cmp.Or(o, &Options{}), detail: track.Options{Grid: track.Grid(max(side, leastDetail)), Apart: true}, rate: StickerRate}
	frames, length := 0, time.Duration(0)
	for i, a := range animations {
		switch err := track.Check(a.Clip); {
		case err != nil:
			return nil, err
		case a.Clip.Side != side:
			return nil, fmt.Errorf("animation %q is %d px (want %d, as the first)", a.Name, a.Clip.Side, side)
		case a.Name == "" || slices.ContainsFunc(animations[:i], func(b Animation) bool { return b.Name == a.Name }):
			return nil, fmt.Errorf("animation %d is named %q (want a name of its own)", i+1, a.Name)
		case a.Clip.Frames > 1:
			frames, length = frames+a.Clip.Frames, length+a.Clip.Length
		}
	}
	if c.Size = cmp.Or(c.Size, side); c.Size < 1 {
		return nil, fmt.Errorf("cannot show a picture at a width of %d (want at least 1)", c.Size)
	}
	if frames > 0 {
		c.rate = float64(frames) / length.Seconds()
	}
	start := 0
	for _, a := range animations {
		s := segment{a, start, a.Clip.Frames}
		if s.frames == 1 {
			s.frames = max(geometry.Round(cmp.Or(a.Clip.Length, stillLength).Seconds()*c.rate), 1)
		}
		// Players show the frame at a marker's end too, so that one is left to it.
		c.segments, start = append(c.segments, s), start+s.frames+1
	}
	return c, nil
}

// frames returns the length of the whole file.
func (c *composition) frames() int {
	last := c.segments[len(c.segments)-1]
	return last.start + last.frames
}

func (c *composition) encode(ctx context.Context, w io.Writer) error {
	t := &text{composition: c}
	t.header()
	for _, s := range c.segments {
		tracks, err := track.Record(ctx, s.Clip, c.detail)
		if err != nil {
			return err
		}
		for _, each := range slices.Backward(tracks) { // the first layer is on top
			t.layer(s, each)
			if err := t.flush(w); err != nil {
				return err
			}
		}
	}
	t.footer()
	return t.flush(w)
}
