package picture

import (
	"cmp"
	"errors"
	"fmt"
)

// A request is a spec with the file that is to hold it. Its methods are the rules
// about which options fit, and the table of options says which rule is whose.
type request struct {
	spec      Spec
	format    *Format
	name      string     // empty if the picture is not going to a named file
	numbering *numbering // nil unless the name asks for a file a frame
}

func (s Spec) request(f *Format) (*request, error) {
	if f = cmp.Or(f, s.Format, s.Preset.defaultFormat()); f == nil {
		return nil, errors.New("no format is given, and no file's name to tell it (add one, such as format svg)")
	}
	if s.Format != nil && s.Format.shares(f) {
		f = s.Format
	}
	return newRequest(s, f, ""), nil
}

func newRequest(s Spec, f *Format, name string) *request {
	if f.preset != nil && (s.Preset == nil || s.Preset.name == f.preset.name) {
		s.Preset = f.preset
	}
	if s.Preset != nil && s.Preset.defaults != nil {
		s.Preset.defaults(&s)
	}
	return &request{spec: s, format: f, name: name}
}

func (s Spec) requestFile(name string) (*request, error) {
	f, err := FormatOf(name)
	if s.Preset == CodexPet {
		if err == nil {
			return nil, CodexPet.takes("a folder to write to, not a file such as %q", name)
		}
		return newRequest(s, cmp.Or(s.Format, s.Preset.defaultFormat()), name), nil
	}
	if s.Format != nil && (err != nil || s.Format.suits(name)) {
		f = s.Format
	} else if err != nil {
		return nil, err
	}
	r := newRequest(s, f, name)
	r.numbering = numberingIn(name)
	switch {
	case r.numbered() && !f.canBeStill():
		return nil, fmt.Errorf("%q asks for numbered frames, but a %s holds the whole loop", name, f)
	case r.numbered() && f.icon:
		return nil, fmt.Errorf("%q asks for numbered frames, but an ico is a still", name)
	}
	return r, nil
}

// check returns an error for the first option that does not fit.
func (r *request) check() error {
	if err := r.spec.checkRanges(); err != nil {
		return err
	}
	var given []*Option
	for _, o := range options() {
		if !o.isSet(&r.spec) {
			continue
		}
		if r.format == Live && o.traits&needsFile != 0 {
			return o.errorf("%s needs a file to write", o)
		}
		if o.fits != nil {
			if err := o.fits(r); err != nil {
				return o.errorf("%s: %w", o, err)
			}
		}
		if err := o.contradiction(given, &r.spec); err != nil {
			return err
		}
		given = append(given, o)
	}
	return nil
}

func (r *request) numbered() bool { return r.numbering != nil }

func (r *request) pet() bool { return r.spec.Preset == CodexPet }

// moves reports whether the picture shows the loop rather than one frame of it.
func (r *request) moves() bool { return r.spec.Time == nil && r.plays() }

func (r *request) plays() bool {
	switch s := &r.spec; {
	case r.numbered() || s.Atlas || !r.format.canBeStill():
		return true
	case r.format.moving == nil:
		return false
	case s.Animate != nil:
		return *s.Animate
	default: // a still of a timeline would show only its first step
		return s.Preset.plays(r.format) || s.Timeline != nil && s.Sheet == nil
	}
}

func (r *request) canMove() error {
	switch {
	case r.plays():
		return nil
	case r.format.moving == nil:
		return fmt.Errorf("an %s is a still picture", r.format)
	}
	return fmt.Errorf("this %s is a still picture (add animate)", r.format)
}

func (r *request) canFreeze() error {
	if r.numbered() {
		return fmt.Errorf("it picks one frame, but %q asks for them all", r.name)
	}
	return nil
}

func (r *request) canStretch() error {
	if s := &r.spec; s.Time != nil || s.Sheet != nil && decidedBy(*s.Sheet)&movesFrames != 0 {
		return nil // stills of the fitted loop
	}
	return r.canMove()
}

func (r *request) canShowBackground() error {
	if r.format.opaque && nrgba(r.spec.Background).A == 0 {
		return fmt.Errorf("an %s cannot be transparent (write a .webm)", r.format)
	}
	return nil
}

func (r *request) hasFormat() error {
	if r.spec.Format != r.format {
		return fmt.Errorf("%s contradicts %s", r.spec.Format, r.title())
	}
	return nil
}

func (r *request) isIcon() error {
	if !r.format.icon {
		return errors.New("only an .ico holds several (set size)")
	}
	return nil
}

func (r *request) canBeSized() error {
	if r.format.icon && r.spec.Size > maxIconSide {
		return fmt.Errorf("an ico is at most %d pixels wide", maxIconSide)
	}
	return nil
}

func (r *request) canBeScaled() error {
	if r.format.icon {
		return errors.New("an ico has sizes instead, such as 16,32,48")
	}
	return nil
}

func (r *request) canBeAtlas() error {
	switch {
	case r.format.atlas == nil:
		return fmt.Errorf("a sprite sheet cannot be %s (write a .png or .svg)", r.format)
	case r.numbered():
		return fmt.Errorf("a sprite sheet holds the whole loop, but %q asks for numbered frames", r.name)
	case !r.format.suits(r.name):
		return fmt.Errorf("the JSON goes beside the sheet, which needs a name such as sprites%s", r.format.Extension())
	}
	return nil
}

func (r *request) canBeSheet() error {
	switch {
	case r.format.Vector:
		return fmt.Errorf("it is made of pixels and cannot be %s (write a .png or .gif)", r.format)
	case r.format.icon:
		return errors.New("it is too large for an ico (write a .png or .gif)")
	}
	return nil
}

func (r *request) isSheet() error {
	if r.spec.Sheet == nil {
		return errors.New("only a sheet has text (add sheet, such as states)")
	}
	return nil
}

func (r *request) hasCells() error {
	if r.spec.Sheet == nil || r.spec.Sheet.String() != "states" {
		return errors.New("only the states sheet has them (add sheet states)")
	}
	return nil
}

// title is what errors call the picture.
func (r *request) title() string { return cmp.Or(r.name, "the "+r.format.Name) }
