package picture

import (
	"cmp"
	"maps"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

// Parse returns the spec that a URL's query describes. The query may come from
// anyone: it cannot name a file, or ask for a sheet, an atlas or a preset. It can
// name one of the given characters.
func Parse(query Query, characters ...*Character) (Spec, error) {
	var settings []Setting
	for _, name := range slices.Sorted(maps.Keys(query)) {
		o, err := LookUp(name)
		switch {
		case err != nil:
			return Spec{}, err
		case o.traits&notInURL != 0:
			return Spec{}, o.errorf("%s: it is a flag and a manifest key, but not a URL parameter", o)
		}
		for _, value := range query[name] {
			if value == "" && o.traits&takesHex != 0 {
				return Spec{}, o.errorf("%s has no value (# ends a URL's query: leave it out, or write %%23)", o)
			}
			settings = append(settings, Setting{o, value})
		}
	}
	return ParseSettings(settings, servedFiles{characters})
}

// A Setting is an option and its value, as the user wrote it.
type Setting struct {
	Option *Option
	Value  string
}

func (s Setting) namesMotions() bool { return s.Option.traits&namesMotions != 0 }

// turn says when a setting is read. A file waits until the rest are known to be right.
func (s Setting) turn() int {
	switch {
	case s.namesMotions():
		return 0
	case s.Option.Kind != File:
		return 1
	}
	return 2
}

// Files reads the files that settings name.
type Files interface {
	Character(path string) (*Character, error)
	Outline(path string) (*geometry.Body, error)
	Font(path string) ([]byte, error)
}

// ParseSettings returns the spec that the settings describe. With nil files, a
// setting that names a file is an error.
func ParseSettings(settings []Setting, files Files) (Spec, error) {
	p := parser{files: files}
	err := p.addAll(settings)
	return p.spec, err
}

// ParseWithDefaults is [ParseSettings] for one of many files that share defaults.
// A default is left out where the picture has its own value or a rival of it, and
// where it does not fit, as a frame rate does not fit a still.
func ParseWithDefaults(name string, settings, defaults []Setting, files Files) (Spec, error) {
	if i := slices.IndexFunc(defaults, Setting.namesMotions); i >= 0 && !slices.ContainsFunc(settings, Setting.namesMotions) {
		settings = append(slices.Clip(settings), defaults[i]) // it fits every picture
	}
	p := parser{files: files}
	if err := p.addAll(settings); err != nil {
		return Spec{}, err
	}
	own := p
	for _, d := range slices.SortedStableFunc(slices.Values(defaults), byDependence) {
		if !p.takes(d, &own, name) {
			continue
		}
		before, _ := p.spec.requestFile(name)
		if err := p.add(d); err != nil {
			return Spec{}, err
		}
		if before != nil && !before.moves() && own.spec.Timeline == nil && p.spec.Timeline != nil {
			p.spec.Animate = new(false) // only a picture's own timeline makes it play
		}
	}
	return p.spec, nil
}

// byDependence puts first the defaults that decide whether later ones fit.
func byDependence(a, b Setting) int {
	stage := func(s Setting) int {
		lastToFirst := []trait{picksAct, picksPlayback, picksLayout, picksFormat}
		for i, t := range slices.Backward(lastToFirst) {
			if s.Option.traits&t != 0 {
				return -1 - i
			}
		}
		return 0
	}
	return cmp.Or(stage(a)-stage(b), cmp.Compare(a.Option.traits&movesFrames, b.Option.traits&movesFrames)) // time beats animate
}

// A parser is a spec in the making.
type parser struct {
	spec  Spec
	files Files
	named []*Option
	given []*Option // those named, but for switches that are off
}

func (p *parser) addAll(settings []Setting) error {
	for i, s := range settings {
		if slices.ContainsFunc(settings[:i], func(t Setting) bool { return t.Option == s.Option }) {
			return s.Option.errorf("%s is given twice", s.Option)
		}
	}
	for _, s := range slices.SortedStableFunc(slices.Values(settings), func(a, b Setting) int { return a.turn() - b.turn() }) {
		if err := p.add(s); err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) add(s Setting) error {
	o := s.Option
	if o.Kind == File && p.files == nil {
		return o.errorf("%s: no file can be named here", o)
	}
	if err := o.contradiction(p.given, &p.spec); err != nil && o.Kind == File {
		return err
	}
	if err := o.parse(&p.spec, s.Value, p.files); err != nil {
		return o.errorf("%s: %w", o, err)
	}
	p.named = append(p.named, o)
	if o.Kind == Switch && !o.isSet(&p.spec) {
		return nil
	}
	err := o.contradiction(p.given, &p.spec)
	p.given = append(p.given, o)
	return err
}

// takes reports whether a default applies to the file with a name, whose own
// settings gave own.
func (p *parser) takes(d Setting, own *parser, name string) bool {
	o, trial := d.Option, p.spec
	if slices.Contains(own.named, o) {
		return false
	}
	// A file is read only if it is used. A bad value is taken, for add to report.
	if o.Kind != File && (o.parse(&trial, d.Value, nil) != nil || o.Kind == Switch && !o.isSet(&trial)) {
		return true
	}
	r, err := trial.requestFile(name)
	if err != nil || o.fits != nil && o.fits(r) != nil || o.yields != nil && o.yields(r) {
		return false
	}
	if (own.spec.Preset != nil || r.format.preset != nil) && o.traits&underPreset != 0 {
		return false
	}
	// Between two defaults of one kind nothing decides, so add reports them.
	const alternatives = picksAct | picksInk | picksBody | picksLayout
	rivals := p.given
	if o.traits&alternatives != 0 {
		rivals = own.given
	}
	return o.contradiction(rivals, &trial) == nil
}
