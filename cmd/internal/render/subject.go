package render

import (
	"errors"
	"fmt"
	"image/color"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/raster"
	"github.com/buddy-avatar/buddy/svg"
)

// A subject is what a picture shows, as scenes and as pixels yet to be painted.
type subject struct {
	frames     int
	clip, pose geometry.Clip // what plays, and its still pose; a sheet has neither
	film       *raster.Film
	atlas      *raster.Atlas // a sprite sheet has only this and its animations
	animations []raster.Animation
}

func (p *Picture) prepare() (subject, error) {
	if p.Has("sheet") {
		film, err := p.layOut()
		if err != nil {
			return subject{}, err
		}
		return subject{frames: film.Frames, film: film}, p.checkWork(film)
	}
	s, err := p.play()
	if err != nil {
		return subject{}, errors.New(withoutPackage(err))
	}
	return s, nil
}

func (p *Picture) play() (s subject, err error) {
	avatar, err := motion.NewAvatar(p.Character())
	if err != nil {
		return s, err
	}
	if p.sprites {
		return p.packAtlas(avatar)
	}
	var m motion.Motion
	if p.timeline == nil {
		m = avatar.Play(p.act)
	} else if m, err = avatar.Timeline(p.timeline); err != nil {
		return s, err
	}
	m = m.Fit(p.duration)
	s.pose = m.Still()
	switch {
	case p.Has("time"):
		s.clip = m.At(p.time)
	case !p.moves():
		s.clip = s.pose
	case p.preset == nil:
		s.clip = m.Loop(p.fps)
	default:
		if s.clip, err = p.loopForPreset(m); err != nil {
			return s, err
		}
	}
	s.frames, s.film = s.clip.Frames, raster.NewFilm(s.clip, p.ink(), p.background)
	return s, p.checkWork(s.film)
}

// Clip returns the scenes that p shows and their colours. It reports false for a
// sheet or an atlas, which are not one clip.
func (p *Picture) Clip() (clip geometry.Clip, ink, background color.NRGBA, ok bool) {
	if p.Has("sheet") || p.sprites {
		return clip, ink, background, false
	}
	s, err := p.prepare() // New has met whatever could fail
	return s.clip, p.ink(), p.background, err == nil
}

// filmAt returns the picture drawn at another size, a device pixel to a logical one.
func (p *Picture) filmAt(side int) (*raster.Film, error) {
	resized := *p
	resized.avatar.Size, resized.avatar.Scale = side, 1
	s, err := resized.prepare()
	return s.film, err
}

// Character returns the avatar's options, with the seed's choice for those not given.
func (p *Picture) Character() motion.Options {
	o := p.avatar
	if p.Has("seed") {
		id := motion.Identify(p.seed)
		o.Score, o.Phase = id.Score, id.Phase
		if !p.Has("shape") && !p.Has("outline") {
			o.Body = id.Body
		}
	}
	return o
}

// Ink returns the colour that was asked for, or else the one derived from a
// project or seed, which is yet to be made legible.
func (p *Picture) Ink() (c color.NRGBA, derived bool) {
	switch {
	case p.Has("project"):
		return ink.ForProject(p.project), true
	case p.Has("seed") && !p.Has("color"):
		return motion.Identify(p.seed).Ink, true
	}
	return p.color, false
}

// ink returns the colour that is drawn.
func (p *Picture) ink() color.NRGBA {
	c, derived := p.Ink()
	switch {
	case !derived:
		return c
	case p.background.A == 0:
		return ink.Legible(c, p.theme.Background())
	}
	return ink.Legible(c, p.background)
}

func (p *Picture) checkWork(f *raster.Film) error {
	if p.format.Vector && !p.numbered() && f.Frames > svg.MaxAnimatedFrames {
		return fmt.Errorf("%d frames are too many (at most %d in an svg; shorten the loop or lower fps)", f.Frames, svg.MaxAnimatedFrames)
	}
	if p.format.video && f.Width*f.Height > maxVideoPixels {
		return fmt.Errorf("%dx%d pixels are too many for a video (at most %d, as in 3072x3072: lower size or scale)", f.Width, f.Height, maxVideoPixels)
	}
	limit := min(maxFrames, maxWork/(int64(f.Width)*int64(f.Height)))
	if int64(f.Frames) > limit {
		return fmt.Errorf("%d frames are too many (at most %d at %dx%d pixels: shorten the loop or lower fps)", f.Frames, limit, f.Width, f.Height)
	}
	return nil
}
