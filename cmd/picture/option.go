package picture

import (
	"fmt"
	"slices"
	"strings"
)

// An Option is a field of [Spec] as users write it: a flag, a URL parameter or a
// key of a manifest.
type Option struct {
	Name    string
	Default string // empty if there is none, or if it depends on other options
	Help    string // one line; a word in backquotes names the value
	Kind    Kind
	// Choices, if not nil, lists the named values.
	Choices func() []string

	field
	traits trait
	// fits, if not nil, says why the option makes no sense for a request.
	fits func(r *request) error
	// yields, if not nil, reports whether a default gives way although it fits.
	yields func(r *request) bool
}

// Kind is the form of an option's value.
type Kind int

// The kinds.
const (
	Value  Kind = iota
	Switch      // on or off; naming it turns it on
	List        // items between commas; see [JoinList]
	Pairs       // key=value items between commas
	File        // a path. A URL can give only the name of a character.
)

// A field connects an option to its part of a spec.
type field struct {
	parse func(s *Spec, text string, files Files) error
	isSet func(s *Spec) bool
}

// fieldOf returns the field for a value that is set unless it is zero.
func fieldOf[T comparable](in func(*Spec) *T, parse func(string) (T, error)) field {
	var zero T
	return field{
		parse: func(s *Spec, text string, _ Files) (err error) { *in(s), err = parse(text); return err },
		isSet: func(s *Spec) bool { return *in(s) != zero },
	}
}

// setIf returns f with another test of whether it is set.
func (f field) setIf(isSet func(*Spec) bool) field { return field{f.parse, isSet} }

// A trait is something that an option decides, or a rule that holds for it.
type trait uint

const (
	// Two options that share one of these contradict each other.
	picksAct trait = 1 << iota
	picksInk
	picksBody
	picksLayout
	picksSide
	picksPlayback
	picksRate

	picksIdentity
	picksFormat
	namesMotions // it is read before the options that may name them
	movesFrames  // it means nothing where every frame is still
	underPreset  // as a default it gives way to a picture's own preset
	needsFile    // it means nothing to [Live]
	takesHex     // a # in its value is easily lost
	notInURL     // a server could not bound its cost
)

const rivalTraits = picksIdentity - 1

// Options returns every option, in the order that help shows them.
func Options() []*Option { return slices.Clone(options()) }

// LookUp returns the option with a name, in any letter case. If there is none,
// the error lists the options, after the other names that the caller would take.
func LookUp(name string, others ...string) (*Option, error) {
	for _, o := range options() {
		if strings.EqualFold(o.Name, name) {
			return o, nil
		}
	}
	return nil, fmt.Errorf("unknown option %q (want %s)", name, oneOf(slices.Concat(others, textsOf(options()))))
}

// String returns the option's name.
func (o *Option) String() string { return o.Name }

// SetIn reports whether s has a value for o other than Go's zero.
func (o *Option) SetIn(s Spec) bool { return o.isSet(&s) }

// An OptionError is an error that one option is to blame for.
type OptionError struct {
	Option *Option
	Err    error // it names the option
}

func (e *OptionError) Error() string { return e.Err.Error() }

// Unwrap returns e.Err.
func (e *OptionError) Unwrap() error { return e.Err }

func (o *Option) errorf(format string, args ...any) error {
	return &OptionError{o, fmt.Errorf(format, args...)}
}

// contradiction returns an error if o cannot join the given options of s.
func (o *Option) contradiction(given []*Option, s *Spec) error {
	for _, other := range given {
		if other.traits&o.traits&rivalTraits != 0 {
			return o.errorf("%s and %s contradict each other (keep one)", other, o)
		}
	}
	for _, each := range append(slices.Clip(given), o) {
		if s.Preset != nil && each.traits&s.Preset.decides != 0 {
			return o.errorf("%s contradicts the preset %s, which decides that itself", each, s.Preset)
		}
	}
	if s.Sheet != nil {
		for _, each := range append(slices.Clip(given), o) {
			if each.traits&decidedBy(*s.Sheet) != 0 {
				return o.errorf("%s contradicts the %s sheet, which decides that itself", each, s.Sheet)
			}
		}
	}
	return nil
}
