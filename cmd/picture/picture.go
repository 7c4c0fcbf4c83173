package picture

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"weak"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
)

// A Picture is a spec resolved for a format: every default is filled in and every
// limit checked. Its fields are for reading, and it is safe for concurrent use.
type Picture struct {
	Format *Format
	// Avatar has the choices of the seed and of the preset.
	Avatar motion.Options
	// Act is what plays, unless there is a timeline or a sheet.
	Act motion.Act
	// Ink is the colour that is drawn, on Background.
	Ink, Background color.NRGBA
	// BaseInk is Ink before it was adjusted for contrast.
	BaseInk color.NRGBA
	FPS     float64
	Frames  int
	// Width is in logical pixels. That of one avatar in device pixels is Avatar.Side.
	Width int
	// Label is the accessible name.
	Label string
	// Notes tell the user what could not be done just as asked.
	Notes []string

	request
	exactInk bool
	sides    []int // of each image, in device pixels; only an icon has several
	// measured is weak because a program may hold thousands of pictures, and a
	// seed's score or a sheet's backdrop is large.
	measured weak.Pointer[subject]
}

// Resolve returns the picture that s describes in format f. A nil f stands for
// s.Format or else the preset's own.
func (s Spec) Resolve(f *Format) (*Picture, error) {
	r, err := s.request(f)
	if err != nil {
		return nil, err
	}
	return r.resolve()
}

// ResolveFile returns the picture that s describes as a file. The extension of its
// name picks the format, and a number such as %04d in it asks for a file a frame.
func (s Spec) ResolveFile(name string) (*Picture, error) {
	r, err := s.requestFile(name)
	if err != nil {
		return nil, err
	}
	return r.resolve()
}

func (r *request) resolve() (*Picture, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	p := &Picture{request: *r, Format: r.format, Act: cmp.Or[motion.Act](r.spec.Act, motion.Idle)}
	p.resolveAvatar()
	p.resolveColours()
	p.resolveRate()
	if err := p.checkPreset(); err != nil {
		return nil, err
	}
	s, err := p.newSubject()
	if err != nil {
		return nil, err
	}
	s = p.fitAtlas(s)
	p.measured, p.Frames, p.Width = weak.Make(s), s.frames, p.Avatar.Size
	if p.spec.Sheet != nil {
		p.Width = geometry.Round(float64(s.film.Width) / p.Avatar.Scale)
	}
	p.resolveLabel()
	return p, nil
}

// resolveAvatar also takes the seed's ink, so that the seed is hashed once.
func (p *Picture) resolveAvatar() {
	s := &p.spec
	var id motion.Identity
	if s.seeded() {
		id = motion.Identify(s.Seed)
	}
	p.BaseInk = id.Ink
	p.Avatar = motion.Options{
		Size: cmp.Or(s.Size, defaultSize), Scale: cmp.Or(s.Scale, 1), Body: cmp.Or(s.Body, id.Body, geometry.Blob()),
		KeepBody: s.KeepBody, SlimDots: s.SlimDots, FullLoops: s.Loop == FullLoop, Score: id.Score, Phase: id.Phase,
		Cue: s.Cue, Inputs: s.Inputs,
	}
	if s.Character != nil {
		p.dress(s.Character)
	}
	if s.Preset != nil && s.Size == 0 {
		p.Avatar.Scale = cmp.Or(s.Scale, s.Preset.scale)
		p.Avatar.Size = geometry.Round(float64(s.Preset.side) / p.Avatar.Scale)
	}
	switch {
	case !p.Format.icon || s.Size != 0:
		p.sides = []int{p.Avatar.Side()}
	case len(s.Sizes) > 0:
		p.sides = slices.Compact(slices.Sorted(slices.Values(s.Sizes)))
	default:
		p.sides = []int{16, 32, 48}
	}
}

func (p *Picture) resolveColours() {
	s := &p.spec
	switch {
	case s.Color != nil:
		p.BaseInk, p.exactInk = nrgba(s.Color), true
	case s.ProjectColor != nil:
		p.BaseInk = nrgba(s.ProjectColor)
	case p.BaseInk.A == 0: // neither a seed nor a character has given one
		p.BaseInk, p.exactInk = ink.Default(), true
	}
	p.BaseInk.A = 0xff

	switch {
	case s.Background != nil:
		p.Background = nrgba(s.Background)
	case s.Preset != nil: // an emoji is seen on pages of every colour
	case p.Format.matte || s.Sheet != nil: // a sheet's text needs its background
		p.Background = s.Theme.Background()
	}
	behind := p.Background
	if behind.A == 0 {
		behind = s.Theme.Background()
	}
	p.Ink = p.InkOn(behind)
}

// InkOn returns the ink as it is drawn on a background. A seed's or a project's
// is adjusted for contrast, and a colour that was asked for is not.
func (p *Picture) InkOn(background color.NRGBA) color.NRGBA {
	if p.exactInk {
		return p.BaseInk
	}
	return ink.Legible(p.BaseInk, background)
}

func (p *Picture) resolveRate() {
	s, limit := &p.spec, p.Format.maxFPS
	switch {
	case s.FPS == 0 && (s.Atlas || p.Format == Live):
		p.FPS = liveFPS
	case s.FPS == 0:
		p.FPS = cmp.Or(s.Preset.rate(), defaultFPS)
	case limit > 0 && s.FPS > limit && !p.numbered() && !s.Atlas:
		p.FPS = limit
		p.Notes = append(p.Notes, fmt.Sprintf("fps lowered from %v to %v, the most that browsers play in this format", s.FPS, limit))
	default:
		p.FPS = s.FPS
	}
}

func (p *Picture) resolveLabel() {
	switch s := &p.spec; {
	case s.Label != nil:
		p.Label = *s.Label
	case s.Sheet != nil:
		p.Label = s.Sheet.String()
	case s.Timeline != nil || p.showsAllStates():
		p.Label = "agent status"
	default:
		p.Label = p.Act.String()
	}
}

func nrgba(c color.Color) color.NRGBA {
	if n := color.NRGBAModel.Convert(c).(color.NRGBA); n.A > 0 {
		return n
	}
	return color.NRGBA{}
}
