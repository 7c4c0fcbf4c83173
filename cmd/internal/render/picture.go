package render

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/raster/sheet"
)

// A Picture is a set of options that agree with each other and with a format.
// It is safe for concurrent use.
type Picture struct {
	// Out is the file's name, or the pattern of the numbered frames' names.
	Out string
	// Notes tell the user what could not be done just as asked.
	Notes []string

	options
	given     []Setting // without the switches that are off
	numbering *numbering
	frames    int
	width     int // in logical pixels
	// prepared is nil if it is to be made when drawing: a manifest may list
	// thousands of pictures, and a seed's score or a sheet's backdrop is large.
	prepared *subject
	line     int // in a manifest
}

// New returns the picture that the settings describe. The extension of out
// picks the format unless a setting does, and a %04d in it asks for a file a
// frame. Every error is the user's, and one line long.
func New(out string, settings []Setting) (*Picture, error) {
	return newPicture(out, settings, outlines{})
}

func newPicture(out string, settings []Setting, known outlines) (*Picture, error) {
	p := &Picture{Out: out, options: defaultOptions(), numbering: numberingIn(out)}
	err := p.settle(settings, known)
	if misfit, ok := errors.AsType[misfitError](err); ok {
		if s := culprit(misfit.error); s.inherited {
			return newPicture(out, slices.DeleteFunc(slices.Clone(settings), func(t Setting) bool { return t == s }), known)
		}
	}
	if err != nil {
		return nil, err
	}
	return p, nil
}

// A misfitError is about a setting that is well formed but does not suit the
// picture. If it is one of a manifest's defaults, it gives way.
type misfitError struct{ error }

func (e misfitError) Unwrap() error { return e.error }

func (p *Picture) settle(settings []Setting, known outlines) error {
	if err := p.parse(settings); err != nil {
		return err
	}
	if err := p.agree(); err != nil {
		return misfitError{err}
	}
	if err := cmp.Or(p.checkRivals(true), p.complete()); err != nil {
		return err
	}
	if p.Has("outline") {
		if err := p.loadOutline(known); err != nil {
			return p.setting("outline").blame(fmt.Errorf("outline: %w", err))
		}
	}
	p.frames, p.width = 1, p.avatar.Size
	if p.moves() || p.timeline != nil || p.Has("sheet") || p.format.video {
		s, err := p.prepare()
		if err != nil {
			return err
		}
		p.prepared, p.frames = &s, s.frames
		if p.Has("sheet") {
			p.width = geometry.Round(float64(s.film.Width) / p.avatar.Scale)
		}
	}
	return nil
}

func (p *Picture) parse(settings []Setting) error {
	for _, s := range settings {
		option, err := s.apply(&p.options)
		if err != nil {
			return err
		}
		if on, _ := parseSwitch(s.Value); on || option.Kind != Switch {
			s.Name = option.Name
			p.given = append(p.given, s)
		}
	}
	return nil
}

// agree settles the format and looks for a setting that does not fit.
func (p *Picture) agree() error {
	switch implied, err := formatOf(p.Out); {
	case p.format == nil && p.preset != nil && (p.Out == "-" || p.Out == "/dev/stdout"):
		p.format, _ = parseName(p.preset.formats()[0], formats)
	case p.format == nil && err != nil:
		return err
	case p.format == nil:
		p.format = implied
	case err == nil && !p.format.suits(p.Out):
		return p.setting("format").blame(fmt.Errorf("format %s contradicts the name %q", p.format, p.Out))
	}
	if p.numbered() && p.format.still == nil {
		return fmt.Errorf("%q asks for numbered frames, but a %s holds the whole loop", p.Out, p.format)
	}
	if p.numbered() && p.format.icon {
		return fmt.Errorf("%q asks for numbered frames, but an ico is a still", p.Out)
	}
	if p.Has("preset") && !p.setting("preset").inherited {
		for _, name := range decidedByPreset {
			if s := p.setting(name); s.inherited {
				return s.blame(errors.New("as a default it gives way to the preset"))
			}
		}
	}
	for _, option := range vocabulary() {
		if option.fits != nil && p.Has(option.Name) {
			if err := option.fits(p); err != nil {
				return p.setting(option.Name).blame(fmt.Errorf("%s: %w", option.Name, err))
			}
		}
	}
	return p.checkRivals(false)
}

// checkRivals blames the weaker of two rival settings. Two defaults are as weak
// as each other, so they count only once no others are left to give way.
func (p *Picture) checkRivals(amongDefaults bool) error {
	for i, a := range p.given {
		for _, b := range p.given[i+1:] {
			if (a.inherited && b.inherited) != amongDefaults {
				continue
			}
			if err := cmp.Or(p.rivalry(a.Name, b.Name), p.rivalry(b.Name, a.Name)); err != nil {
				if a.inherited && !b.inherited {
					return a.blame(err)
				}
				return b.blame(err)
			}
		}
	}
	return nil
}

func (p *Picture) rivalry(a, b string) error {
	if a == "sheet" && slices.Contains(decidedBy(p.board), b) {
		return fmt.Errorf("%s contradicts the %s sheet, which decides that itself", b, p.board)
	}
	for _, set := range rivals {
		if slices.Contains(set, a) && slices.Contains(set, b) {
			return fmt.Errorf("%s and %s contradict each other (keep one)", a, b)
		}
	}
	return nil
}

func (p *Picture) canFreeze() error {
	switch {
	case p.numbered():
		return fmt.Errorf("it picks one frame, but %q asks for them all", p.Out)
	case p.setting("time").inherited && p.format.still == nil:
		return errors.New("as a default it leaves animations moving")
	}
	return nil
}

func (p *Picture) canMove() error {
	switch {
	case p.numbered() || p.sprites || p.format.still == nil:
		return nil
	case p.format.moving == nil:
		return fmt.Errorf("an %s is a still picture", p.format)
	case p.animate || !p.still && (p.preset.plays(p.format) || p.tellsStory()):
		return nil
	}
	return fmt.Errorf("this %s is a still picture (add animate)", p.format)
}

// tellsStory reports whether p asks for a timeline, of which a still would show
// only the first step.
func (p *Picture) tellsStory() bool {
	return p.Has("timeline") && !p.setting("timeline").inherited && !p.Has("sheet")
}

func (p *Picture) canShowBackground() error {
	if p.format.opaque && p.background.A == 0 {
		return fmt.Errorf("an %s cannot be transparent (write a .webm)", p.format)
	}
	return nil
}

func (p *Picture) canStretch() error {
	if p.Has("time") || p.Has("sheet") && p.board == sheet.Filmstrip {
		return nil // stills of the fitted loop
	}
	return p.canMove()
}

// complete fills in the defaults that depend on other options.
func (p *Picture) complete() error {
	// A sheet's text needs its background, but an emoji is seen on pages of every colour.
	if !p.Has("background") && (p.format.matte || p.Has("sheet")) && p.preset == nil {
		p.background = p.theme.Background()
	}
	switch limit := p.format.maxFPS; {
	case p.sprites && !p.Has("fps"):
		p.fps = atlasFPS
	case !p.Has("fps"):
		p.fps = cmp.Or(p.format.fps, p.fps)
	case limit > 0 && p.fps > limit && !p.numbered() && !p.sprites:
		p.Notes = append(p.Notes, fmt.Sprintf("fps lowered from %v to %v, the most that browsers play in this format", p.fps, limit))
		p.fps = limit
	}
	if p.preset != nil {
		return p.applyPreset()
	}
	return nil
}

func (p *Picture) hasAct() bool { return p.Has("state") || p.Has("mood") || p.Has("expression") }

// setting returns the setting with a name, or the zero one.
func (p *Picture) setting(name string) Setting {
	if i := named(p.given, name); i >= 0 {
		return p.given[i]
	}
	return Setting{}
}

func (p *Picture) moves() bool { return !p.Has("time") && p.canMove() == nil }

// Format returns the kind of file that p is.
func (p *Picture) Format() *Format { return p.format }

// numbered reports whether p is a file for each frame.
func (p *Picture) numbered() bool { return p.numbering != nil }

// Frames returns how many frames p has.
func (p *Picture) Frames() int { return p.frames }

// Has reports whether an option was given and, if it is a switch, turned on.
func (p *Picture) Has(option string) bool { return named(p.given, option) >= 0 }

// Act returns the state, mood or expression that p shows, unless it has a timeline.
func (p *Picture) Act() motion.Act { return p.act }

// FPS returns the frame rate.
func (p *Picture) FPS() float64 { return p.fps }

// Side returns the side of one avatar in device pixels.
func (p *Picture) Side() int { return geometry.Round(float64(p.avatar.Size) * p.avatar.Scale) }

// Path returns the name of one of p's files, counting from 0.
func (p *Picture) Path(file int) string {
	switch {
	case p.numbered():
		return p.numbering.path(file)
	case p.sprites && file == 1:
		return p.Out + atlasSuffix
	}
	return p.Out
}

// Files returns how many files p is. A sprite sheet's second is its atlas.
func (p *Picture) Files() int {
	switch {
	case p.numbered():
		return p.Frames()
	case p.sprites:
		return 2
	}
	return 1
}

// Label returns the accessible name.
func (p *Picture) Label() string {
	switch {
	case p.Has("label"):
		return p.label
	case p.Has("sheet"):
		return p.board.String()
	case p.timeline != nil || p.sprites && !p.hasAct():
		return "agent status"
	}
	return p.act.String()
}
