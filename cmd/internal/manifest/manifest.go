// Package manifest reads a file that lists pictures, and draws them.
package manifest

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/buddy-avatar/buddy/cmd/internal/input"
	"github.com/buddy-avatar/buddy/cmd/internal/yamlfile"
	"github.com/buddy-avatar/buddy/cmd/picture"
)

const (
	maxBytes = 4 << 20
	maxText  = 32 << 20 // of its values, with aliases and defaults written out
	maxFiles = 100_000
	// maxHeldBytes bounds a file that is drawn, since it is held in memory to be
	// compared with the one on disk.
	maxHeldBytes = 256 << 20
)

// A Manifest is a file that lists pictures.
type Manifest struct {
	Path     string
	Pictures []*Picture // at least one
	// Leftovers are the frames on disk that follow the end of a numbered loop.
	Leftovers []string
}

// A Picture is one entry of a manifest.
type Picture struct {
	*picture.Picture
	Out string // it includes the manifest's folder

	spec     picture.Spec
	settings []setting // its own, and then the defaults of other names
	line     int
}

// Load reads a manifest and checks all of it, so that a mistake anywhere stops
// the work before any file is written. Unless allowOutside is set, every file
// must lie in the manifest's folder or below it.
func Load(path string, allowOutside bool) (*Manifest, error) {
	data, err := input.Read(path, maxBytes)
	if err != nil {
		return nil, err
	}
	m := &Manifest{Path: path}
	if err := m.load(data, allowOutside); err != nil {
		return nil, yamlfile.Locate(path, err)
	}
	return m, nil
}

func (m *Manifest) load(data []byte, allowOutside bool) error {
	doc, err := readDocument(data)
	if err != nil {
		return err
	}
	var files input.Files
	if err := m.checkDefaults(doc.defaults, &files); err != nil {
		return err
	}
	tree, err := newTree(filepath.Dir(m.Path), allowOutside)
	if err != nil {
		return err
	}
	for _, e := range doc.pictures {
		p, err := m.resolve(e, doc.defaults, &files)
		if err == nil {
			err = tree.claim(p)
		}
		if err != nil {
			return yamlfile.OnLine(cmp.Or(lineToBlame(err, slices.Concat(e.settings, doc.defaults)), e.outLine()), err)
		}
		m.Pictures = append(m.Pictures, p)
	}
	for _, p := range m.Pictures {
		m.Leftovers = append(m.Leftovers, slices.DeleteFunc(Leftovers(p.Picture), tree.has)...)
	}
	for _, path := range files.Paths() {
		if err := tree.spare(path); err != nil {
			return err
		}
	}
	return nil
}

// checkDefaults finds a bad value even if no picture takes it. Files are read only if one does.
func (m *Manifest) checkDefaults(defaults []setting, files *input.Files) error {
	var character []setting // whose motions the others may name
	if i := named(defaults, "character"); i >= 0 {
		character = []setting{defaults[i]}
	}
	for _, s := range defaults {
		if s.option == nil {
			return yamlfile.OnLine(s.line, errors.New("out cannot be a default: each picture needs its own"))
		}
		if s.option.Kind == picture.File {
			continue
		}
		if _, err := picture.ParseSettings(m.options(append(character, s)), files); err != nil {
			return yamlfile.OnLine(lineToBlame(err, defaults), err)
		}
	}
	return nil
}

func (m *Manifest) resolve(e entry, defaults []setting, files *input.Files) (*Picture, error) {
	var out string
	if i := named(e.settings, "out"); i >= 0 {
		out = e.settings[i].value
	}
	if out == "" {
		return nil, errors.New("the picture has no out (want a file name, such as out: done.gif)")
	}
	if strings.Contains(out, `\`) {
		return nil, fmt.Errorf("out: %s has a backslash (write / between folders, on every system)", out)
	}
	// Whatever the format option says, a manifest overwrites nothing but pictures. A pet is a folder of them.
	_, err := picture.FormatOf(out)
	if i := named(e.settings, "preset"); err != nil && (i < 0 || !strings.EqualFold(e.settings[i].value, picture.CodexPet.String())) {
		return nil, err
	}
	p := &Picture{Out: m.beside(out), settings: slices.Clip(e.settings), line: e.outLine()}
	if p.spec, err = picture.ParseWithDefaults(p.Out, m.options(e.settings), m.options(defaults), files); err != nil {
		return nil, err
	}
	for _, s := range defaults {
		if named(e.settings, s.name) < 0 {
			p.settings = append(p.settings, s)
		}
	}
	p.Picture, err = p.spec.ResolveFile(p.Out)
	return p, err
}

// options returns the settings but out, with files' names relative to the manifest.
func (m *Manifest) options(settings []setting) (options []picture.Setting) {
	for _, s := range settings {
		if s.option == nil {
			continue
		}
		if s.option.Kind == picture.File {
			s.value = m.beside(s.value)
		}
		options = append(options, picture.Setting{Option: s.option, Value: s.value})
	}
	return options
}

func (m *Manifest) beside(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(filepath.Dir(m.Path), path)
}

// lineToBlame returns the line of the setting that err is about, or 0.
func lineToBlame(err error, settings []setting) int {
	if e, ok := errors.AsType[*picture.OptionError](err); ok {
		if i := named(settings, e.Option.Name); i >= 0 {
			return settings[i].line
		}
	}
	return 0
}
