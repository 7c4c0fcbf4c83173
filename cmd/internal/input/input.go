// Package input reads the files that a user's options name.
package input

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/buddy-avatar/buddy/cmd/internal/character"
	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/geometry/outline"
	"github.com/buddy-avatar/buddy/motion"
)

const maxFontBytes = 256 << 20 // a collection of CJK fonts can pass 100 MiB

// Read returns the content of a regular file of at most limit bytes. It looks
// before it opens, which could block on a pipe.
func Read(path string, limit int64) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, fmt.Errorf("cannot read %s: %w", path, errors.Unwrap(err))
	case !info.Mode().IsRegular() || info.Size() > limit:
		return nil, fmt.Errorf("%s is not a file of at most %d MiB", path, limit>>20)
	}
	return os.ReadFile(path)
}

// Files reads each file once, since all of a manifest's pictures may share it.
// The zero value is ready to use.
type Files struct {
	read map[string]file
}

// A file is one that has been asked for.
type file struct {
	info  os.FileInfo // from before it was read; nil if it was missing
	value any         // nil if it could not be read
}

// Character returns the character in a file, which is YAML or packed.
func (f *Files) Character(path string) (*motion.Character, error) {
	return load(f, path, motion.MaxPackedBytes, func(data []byte) (*motion.Character, error) {
		return character.Decode(path, data, f.Outline)
	})
}

// Characters returns the character in each file. Their names differ, so that URLs can tell them apart.
func (f *Files) Characters(paths []string) (all []*motion.Character, _ error) {
	for _, path := range paths {
		c, err := f.Character(path)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(all, func(other *motion.Character) bool { return strings.EqualFold(other.Name, c.Name) }) {
			return nil, fmt.Errorf("%s: another character is named %q too", path, c.Name)
		}
		all = append(all, c)
	}
	return all, nil
}

// Outline returns the body for an SVG drawing.
func (f *Files) Outline(path string) (*geometry.Body, error) {
	return load(f, path, outline.MaxBytes, func(data []byte) (*geometry.Body, error) {
		body, err := outline.Read(bytes.NewReader(data))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		return body, nil
	})
}

// Font returns the content of a font's file.
func (f *Files) Font(path string) ([]byte, error) {
	return load(f, path, maxFontBytes, func(data []byte) ([]byte, error) { return data, nil })
}

func load[T any](f *Files, path string, limit int64, decode func([]byte) (T, error)) (T, error) {
	value, known := f.read[path].value.(T)
	if known {
		return value, nil
	}
	if f.read == nil {
		f.read = map[string]file{}
	}
	info, _ := os.Stat(path)
	f.read[path] = file{info: info}
	data, err := Read(path, limit)
	if err != nil {
		return value, err
	}
	if value, err = decode(data); err == nil {
		f.read[path] = file{info, value}
	}
	return value, err
}

// Changed reports whether any file has been saved, made or deleted since it was asked for.
func (f *Files) Changed() bool {
	for path, was := range f.read {
		now, _ := os.Stat(path)
		if now == nil || was.info == nil {
			if now != nil || was.info != nil {
				return true
			}
		} else if !os.SameFile(now, was.info) || now.Size() != was.info.Size() || !now.ModTime().Equal(was.info.ModTime()) {
			return true
		}
	}
	return false
}

// Paths returns the files that have been read.
func (f *Files) Paths() []string { return slices.Sorted(maps.Keys(f.read)) }

// Spare returns an error if writing to out would replace a file that was read.
func (f *Files) Spare(out string) error {
	for path, source := range f.read {
		if target, err := os.Stat(out); err == nil && os.SameFile(source.info, target) {
			return fmt.Errorf("%s would be overwritten (choose another name)", path)
		}
	}
	return nil
}
