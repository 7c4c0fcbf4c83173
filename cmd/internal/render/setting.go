package render

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
)

// A Setting is an option and its value, as the user wrote them.
type Setting struct {
	Name, Value string

	line      int  // in a manifest
	inherited bool // from a manifest's defaults: it gives way wherever it does not fit
}

// FromQuery returns the settings in a URL's query. It refuses sheets, and options
// that name files.
func FromQuery(query url.Values) ([]Setting, error) {
	var settings []Setting
	for _, name := range slices.Sorted(maps.Keys(query)) {
		option, err := lookUp(name)
		if err != nil {
			return nil, err
		}
		if option.Kind == File {
			return nil, fmt.Errorf("%s: a URL cannot name a file", option.Name)
		}
		if option.local {
			return nil, fmt.Errorf("%s: it is a flag and a manifest key, but not a URL parameter", option.Name)
		}
		for _, value := range query[name] {
			if value == "" && (option.Name == "color" || option.Name == "background") {
				return nil, fmt.Errorf("%s has no value (# ends a URL's query: leave it out, or write %%23)", option.Name)
			}
			if named(settings, option.Name) >= 0 {
				return nil, fmt.Errorf("%s is given twice", option.Name)
			}
			settings = append(settings, Setting{Name: option.Name, Value: value})
		}
	}
	return settings, nil
}

// named returns the index of the setting with a name, or -1.
func named(settings []Setting, name string) int {
	return slices.IndexFunc(settings, func(s Setting) bool { return s.Name == name })
}

// apply parses s into o.
func (s Setting) apply(o *options) (*Option, error) {
	option, err := lookUp(s.Name)
	if err != nil {
		return nil, err
	}
	if err := option.parse(o, s.Value); err != nil {
		return nil, s.blame(fmt.Errorf("%s: %s", option.Name, withoutPackage(err)))
	}
	return option, nil
}

// A settingError is an error that one setting is to blame for.
type settingError struct {
	error
	setting Setting
}

func (s Setting) blame(err error) error { return settingError{err, s} }

// culprit returns the setting that err blames, or the zero one.
func culprit(err error) Setting {
	e, _ := errors.AsType[settingError](err)
	return e.setting
}

// withoutPackage drops the "motion: " that starts a library's errors, since
// users know the option and not the package.
func withoutPackage(err error) string {
	if first, rest, ok := strings.Cut(err.Error(), ": "); ok && !strings.Contains(first, " ") {
		return rest
	}
	return err.Error()
}
