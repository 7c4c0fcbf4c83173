package picture

import (
	"fmt"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/raster"
	"github.com/buddy-avatar/buddy/svg"
)

// A subject is what a picture shows, as scenes and as pixels yet to be painted.
type subject struct {
	frames     int
	clip, pose geometry.Clip // what plays, and its still pose; a sheet has neither
	film       *raster.Film
	atlas      *raster.Atlas      // a sprite sheet has only this and its animations
	animations []raster.Animation // a format with markers has only these
}

// subject returns the one that was measured, or an equal one.
func (p *Picture) subject() (*subject, error) {
	if s := p.measured.Value(); s != nil {
		return s, nil
	}
	return p.newSubject()
}

func (p *Picture) newSubject() (*subject, error) {
	if p.spec.Sheet != nil {
		film, err := p.layOutSheet()
		if err != nil {
			return nil, err
		}
		p.cropCells(film)
		return &subject{frames: film.Frames, film: film}, p.checkWork(film)
	}
	avatar, err := motion.NewAvatar(p.Avatar)
	if err != nil {
		return nil, err
	}
	switch {
	case p.spec.Atlas || p.Format.markers:
		return p.nameAnimations(avatar)
	case p.pet():
		film, err := p.layOutPet(avatar)
		if err != nil {
			return nil, err
		}
		p.cropCells(film)
		return &subject{frames: 1, film: film}, nil
	}
	m, err := p.Play(avatar)
	if err != nil {
		return nil, err
	}
	s := &subject{pose: m.Still()}
	if p.spec.Time != nil {
		s.pose = m.At(*p.spec.Time)
	}
	switch {
	case !p.moves():
		s.clip = s.pose
	case p.spec.Preset == nil:
		s.clip = m.Loop(p.FPS)
	default:
		if s.clip, err = p.loopForPreset(m); err != nil {
			return nil, err
		}
	}
	p.crop(&s.clip, &s.pose)
	s.frames, s.film = s.clip.Frames, raster.NewFilm(s.clip, p.Ink, p.Background)
	return s, p.checkWork(s.film)
}

// crop applies the padding. All that one file shows is cropped alike, so that the
// body has one size in it.
func (p *Picture) crop(clips ...*geometry.Clip) {
	if p.spec.Padding != nil {
		geometry.Crop(*p.spec.Padding, clips...)
	}
}

func (p *Picture) cropCells(f *raster.Film) {
	clips := make([]*geometry.Clip, len(f.Cells))
	for i := range f.Cells {
		clips[i] = &f.Cells[i].Clip
	}
	p.crop(clips...)
}

// Play returns p's act or timeline, fitted to its duration, as played by an avatar
// made from p.Avatar.
func (p *Picture) Play(avatar *motion.Avatar) (motion.Motion, error) {
	steps := p.spec.Timeline
	if steps == nil {
		return p.timed(avatar.Play(p.Act)), nil
	}
	m, err := avatar.Timeline(steps)
	if err != nil {
		return m, err
	}
	return p.timed(m), nil
}

// timed returns a loop as the loop and duration options have it.
func (p *Picture) timed(m motion.Motion) motion.Motion {
	if p.spec.Loop == PlayOnce {
		m = m.Once()
	}
	return m.Fit(p.spec.Duration)
}

// Films returns what p shows, before it is encoded: one film, or one for each
// size of an icon or animation of a sprite sheet.
func (p *Picture) Films() (films []*raster.Film, err error) {
	if p.Format.icon {
		return p.iconFilms()
	}
	s, err := p.subject()
	if err != nil {
		return nil, err
	}
	if s.animations == nil {
		return []*raster.Film{s.film}, nil
	}
	for _, a := range s.animations {
		films = append(films, raster.NewFilm(a.Clip, p.Ink, p.Background))
	}
	return films, nil
}

// iconFilms draws each size afresh, so that the small ones get their bolder details.
func (p *Picture) iconFilms() (films []*raster.Film, err error) {
	for _, side := range p.sides {
		resized := *p
		resized.Avatar.Size, resized.Avatar.Scale = side, 1
		s, err := resized.newSubject()
		if err != nil {
			return nil, err
		}
		films = append(films, s.film)
	}
	return films, nil
}

// nameAnimations returns what plays or, if nothing was asked for, all six states.
func (p *Picture) nameAnimations(avatar *motion.Avatar) (s *subject, err error) {
	s = new(subject)
	acts := []motion.Act{p.Act}
	if p.showsAllStates() {
		acts = nil
		for _, state := range motion.States() {
			acts = append(acts, state)
		}
	}
	for _, act := range acts {
		one := *p
		one.Act = act
		m, err := one.Play(avatar)
		if err != nil {
			return nil, err
		}
		a := raster.Animation{Name: act.String(), Clip: m.Loop(p.FPS)}
		if p.spec.Timeline != nil {
			a.Name = "timeline"
		}
		if p.spec.Time != nil {
			a.Clip = m.At(*p.spec.Time)
		}
		s.animations, s.frames = append(s.animations, a), s.frames+a.Clip.Frames
	}
	var clips []*geometry.Clip
	for i := range s.animations {
		clips = append(clips, &s.animations[i].Clip)
	}
	if p.crop(clips...); !p.spec.Atlas {
		return s, p.checkWork(&raster.Film{Width: 1, Height: 1, Frames: s.frames})
	}
	s.atlas, err = raster.NewAtlas(s.animations...)
	return s, err
}

func (r *request) showsAllStates() bool {
	s := &r.spec
	return (s.Atlas || r.format.markers) && s.Act == nil && s.Timeline == nil && s.Time == nil
}

func (p *Picture) checkWork(f *raster.Film) error {
	if p.Format.Vector && !p.numbered() && f.Frames > svg.MaxAnimatedFrames {
		return fmt.Errorf("%d frames are too many (at most %d in the format %s; shorten the loop or lower fps)", f.Frames, svg.MaxAnimatedFrames, p.Format)
	}
	if p.Format.video && f.Width*f.Height > maxVideoPixels {
		return fmt.Errorf("%dx%d pixels are too many for a video (at most %d, as in 3072x3072: lower size or scale)", f.Width, f.Height, maxVideoPixels)
	}
	limit := min(maxFrames, maxWork/(int64(f.Width)*int64(f.Height)))
	if int64(f.Frames) > limit && p.Format != Live {
		return fmt.Errorf("%d frames are too many (at most %d at %dx%d pixels: shorten the loop or lower fps)", f.Frames, limit, f.Width, f.Height)
	}
	return nil
}
