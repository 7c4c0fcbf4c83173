package render

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// A Manifest is a file that lists pictures.
type Manifest struct {
	Path     string
	Pictures []*Picture // at least one; each Out includes the manifest's folder
	// Leftovers are the frames on disk that follow the end of a numbered loop.
	Leftovers []string
}

// Load reads a manifest and checks all of it, so that a mistake anywhere stops
// the work before any file is written. Unless allowOutside is set, every file
// must lie in the manifest's folder or below it.
func Load(path string, allowOutside bool) (*Manifest, error) {
	if err := checkFile(path, maxManifestBytes); err != nil {
		return nil, err
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	m := &Manifest{Path: path}
	if err := m.load(f, allowOutside); err != nil {
		return nil, m.locate(err, 0)
	}
	return m, nil
}

func (m *Manifest) load(r io.Reader, allowOutside bool) error {
	doc, err := readDocument(r)
	if err != nil {
		return err
	}
	for _, s := range doc.defaults {
		if s.Name == "out" {
			return s.blame(errors.New("out cannot be a default: each picture needs its own"))
		}
		if _, err := m.anchor(s).apply(new(options)); err != nil {
			return err
		}
	}
	tree, err := newTree(filepath.Dir(m.Path), allowOutside)
	if err != nil {
		return err
	}
	known := outlines{}
	for _, e := range doc.pictures {
		p, err := m.picture(e, doc.defaults, known)
		if err == nil {
			err = tree.claim(p)
		}
		if err != nil {
			return onLine(cmp.Or(culprit(err).line, e.outLine()), err)
		}
		m.Pictures = append(m.Pictures, p)
	}
	for _, p := range m.Pictures {
		m.Leftovers = append(m.Leftovers, slices.DeleteFunc(p.Leftovers(), tree.has)...)
	}
	for _, path := range slices.Sorted(maps.Keys(known)) {
		if err := tree.spare(path); err != nil {
			return err
		}
	}
	return nil
}

func (m *Manifest) picture(e entry, defaults []Setting, known outlines) (*Picture, error) {
	var out string
	var settings []Setting
	for _, s := range defaults {
		if named(e.settings, s.Name) < 0 {
			s.inherited = true
			settings = append(settings, m.anchor(s))
		}
	}
	for _, s := range e.settings {
		if s.Name == "out" {
			out = s.Value
		} else {
			settings = append(settings, m.anchor(s))
		}
	}
	if out == "" {
		return nil, errors.New("the picture has no out (want a file name, such as out: done.gif)")
	}
	if strings.Contains(out, `\`) {
		return nil, fmt.Errorf("out: %s has a backslash (write / between folders, on every system)", out)
	}
	// Whatever the format option says, a manifest overwrites nothing but pictures.
	if _, err := formatOf(out); err != nil {
		return nil, err
	}
	p, err := newPicture(m.beside(out), settings, known)
	if err != nil {
		return nil, err
	}
	p.line, p.prepared = e.outLine(), nil
	return p, nil
}

// anchor makes a setting that names a file relative to the manifest.
func (m *Manifest) anchor(s Setting) Setting {
	if option, err := lookUp(s.Name); err == nil && option.Kind == File {
		s.Value = m.beside(s.Value)
	}
	return s
}

func (m *Manifest) beside(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(filepath.Dir(m.Path), path)
}

func onLine(line int, err error) error { return Setting{line: line}.blame(err) }

// locate starts an error with the manifest's name and the line, if there is one.
func (m *Manifest) locate(err error, line int) error {
	if line = cmp.Or(culprit(err).line, line); line > 0 {
		return fmt.Errorf("%s:%d: %w", m.Path, line, err)
	}
	return fmt.Errorf("%s: %w", m.Path, err)
}

// Frames returns how many frames all the pictures have together.
func (m *Manifest) Frames() (n int) {
	for _, p := range m.Pictures {
		n += p.Frames()
	}
	return n
}

// A Drawn is one file of a manifest, in memory.
type Drawn struct {
	Picture *Picture
	Path    string
	Data    []byte
}

// Draw draws every picture, several at once, and hands each file to take, which
// must be safe for concurrent use and may keep it. A picture that fails does not
// stop the others. The failures are returned in the manifest's order.
func (m *Manifest) Draw(ctx context.Context, take func(Drawn) error, progress Progress) []error {
	failures := make([]error, len(m.Pictures))
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := int(taken.Add(1)) - 1; i < len(m.Pictures); i = int(taken.Add(1)) - 1 {
				p := m.Pictures[i]
				if err := p.Draw(ctx, inMemory(p, take), progress); err != nil {
					failures[i] = m.locate(err, p.line)
				}
			}
		})
	}
	workers.Wait()
	return slices.DeleteFunc(failures, func(err error) bool { return err == nil })
}

func inMemory(p *Picture, take func(Drawn) error) Sink {
	return func(path string, fill func(io.Writer) error) error {
		var held heldFile
		if err := fill(&held); err != nil {
			return err
		}
		return take(Drawn{p, path, held.data.Bytes()})
	}
}

type heldFile struct{ data bytes.Buffer }

func (h *heldFile) Write(p []byte) (int, error) {
	if h.data.Len()+len(p) > maxHeldBytes {
		return 0, fmt.Errorf("the picture is over %d MiB, too large for a manifest (use buddy render)", maxHeldBytes>>20)
	}
	return h.data.Write(p)
}
