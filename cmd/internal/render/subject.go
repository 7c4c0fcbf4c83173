package render

import (
	"errors"
	"fmt"
	"image/color"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/raster"
)

// A subject is what a picture shows, as scenes and as pixels yet to be painted.
type subject struct {
	clip geometry.Clip // a sheet has none
	film *raster.Film
}

func (p *Picture) prepare() (subject, error) {
	if p.has("sheet") {
		film, err := p.layOut()
		if err != nil {
			return subject{}, err
		}
		return subject{film: film}, checkWork(film)
	}
	clip, err := p.play()
	if err != nil {
		return subject{}, errors.New(withoutPackage(err))
	}
	film := raster.NewFilm(clip, p.ink(), p.background)
	return subject{clip, film}, checkWork(film)
}

func (p *Picture) play() (geometry.Clip, error) {
	avatar, err := motion.NewAvatar(p.character())
	if err != nil {
		return geometry.Clip{}, err
	}
	var m motion.Motion
	if p.timeline == nil {
		m = avatar.Play(p.act)
	} else if m, err = avatar.Timeline(p.timeline); err != nil {
		return geometry.Clip{}, err
	}
	m = m.Fit(p.duration)
	switch {
	case p.has("time"):
		return m.At(p.time), nil
	case p.moves():
		return m.Loop(p.fps), nil
	}
	return m.Still(), nil
}

// character returns the avatar's options, with the seed's choice for those not given.
func (p *Picture) character() motion.Options {
	o := p.avatar
	if p.has("seed") {
		id := motion.Identify(p.seed)
		o.Score, o.Phase = id.Score, id.Phase
		if !p.has("shape") {
			o.Body = id.Body
		}
	}
	return o
}

// ink returns a colour that was asked for exactly, and a derived one made legible.
func (p *Picture) ink() color.NRGBA {
	behind := p.background
	if behind.A == 0 {
		behind = p.theme.Background()
	}
	switch {
	case p.has("project"):
		return ink.Legible(ink.ForProject(p.project), behind)
	case p.has("seed") && !p.has("color"):
		return ink.Legible(motion.Identify(p.seed).Ink, behind)
	}
	return p.color
}

func checkWork(f *raster.Film) error {
	limit := min(maxFrames, maxWork/(int64(f.Width)*int64(f.Height)))
	if int64(f.Frames) > limit {
		return fmt.Errorf("%d frames are too many (at most %d at %dx%d pixels: shorten the loop or lower fps)", f.Frames, limit, f.Width, f.Height)
	}
	return nil
}
