// Package input reads the files that a user's options name.
package input

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/geometry/outline"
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
	read map[string]any
}

// Outline returns the body for an SVG drawing.
func (f *Files) Outline(path string) (*geometry.Body, error) {
	return load(f, path, outline.MaxBytes, func(data []byte) (*geometry.Body, error) { return outline.Read(bytes.NewReader(data)) })
}

// Font returns the content of a font's file.
func (f *Files) Font(path string) ([]byte, error) {
	return load(f, path, maxFontBytes, func(data []byte) ([]byte, error) { return data, nil })
}

func load[T any](f *Files, path string, limit int64, decode func([]byte) (T, error)) (T, error) {
	value, known := f.read[path].(T)
	if known {
		return value, nil
	}
	data, err := Read(path, limit)
	if err != nil {
		return value, err
	}
	if value, err = decode(data); err != nil {
		return value, fmt.Errorf("%s: %w", path, err)
	}
	if f.read == nil {
		f.read = map[string]any{}
	}
	f.read[path] = value
	return value, nil
}

// Paths returns the files that have been read.
func (f *Files) Paths() []string { return slices.Sorted(maps.Keys(f.read)) }

// Spare returns an error if writing to out would replace a file that was read.
func (f *Files) Spare(out string) error {
	for path := range f.read {
		source, _ := os.Stat(path)
		if target, err := os.Stat(out); err == nil && os.SameFile(source, target) {
			return fmt.Errorf("%s would be overwritten by the picture (choose another name)", path)
		}
	}
	return nil
}
