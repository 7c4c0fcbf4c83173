package prefs

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/jsonl"
	"github.com/buddy-avatar/buddy/cmd/internal/atomicfile"
)

// maxFileBytes limits each of the two files.
const maxFileBytes = 16 << 20

var errTooLarge = fmt.Errorf("larger than %d bytes", maxFileBytes)

// An object is a JSON object whose values are left as they were written, so
// that those buddy does not understand survive a rewrite.
type object map[string]json.RawMessage

// field decodes o[key]. If it is absent or of another type, the result is zero.
func field[T any](o object, key string) (value T) {
	_ = json.Unmarshal(o[key], &value)
	return value
}

// with returns a copy of o in which key has a value made of plain JSON types.
func (o object) with(key string, value any) object {
	changed := object{}
	maps.Copy(changed, o)
	changed[key] = encode(value)
	return changed
}

func encode(value any) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(value) // strings, booleans and parsed JSON always encode
	return text.Bytes()
}

// A file is one of the two files. The disk is its only memory: another process
// may write it, and a failed write leaves nothing to roll back.
type file[T any] struct {
	own, plugin string                                // paths; the plugin's copy is read until buddy has its own
	parse       func(object) (_ *T, skipped []string) // the entries that it could not use
	warn        func(error)

	mu   sync.Mutex
	last *contents[T]
}

type contents[T any] struct {
	path    string
	text    []byte
	readErr string
	damaged bool
	object  object
	value   *T
}

// load reads the file, and parses it or warns of it only if it has changed.
func (f *file[T]) load() *contents[T] {
	f.mu.Lock()
	defer f.mu.Unlock()
	c := &contents[T]{path: f.own}
	text, err := readText(f.own)
	if errors.Is(err, fs.ErrNotExist) && f.plugin != "" {
		c.path = f.plugin
		text, err = readText(f.plugin)
	}
	c.text, c.readErr = text, fmt.Sprint(err)
	if last := f.last; last != nil && last.path == c.path && last.readErr == c.readErr && bytes.Equal(last.text, text) {
		return last
	}

	if err == nil {
		if _, err = jsonl.Object(text); err == nil {
			err = json.Unmarshal(text, &c.object)
		}
	}
	if c.damaged = err != nil && !errors.Is(err, fs.ErrNotExist); c.damaged {
		f.warn(fmt.Errorf("ignoring %s: %w", c.path, err))
	}
	var skipped []string
	if c.value, skipped = f.parse(c.object); skipped != nil {
		f.warn(fmt.Errorf("ignoring part of %s: %s", c.path, slices.Min(skipped)))
	}
	f.last = c
	return c
}

func readText(path string) ([]byte, error) {
	in, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	text, err := io.ReadAll(io.LimitReader(jsonl.Text(in), maxFileBytes+1))
	if len(text) > maxFileBytes {
		return nil, errTooLarge
	}
	return text, err
}

// save replaces the contents that load gave, under the store's lock.
func (f *file[T]) save(old *contents[T], o object) error {
	if o["version"] == nil {
		o = o.with("version", 1)
	}
	text := encode(o)
	if len(text) > maxFileBytes {
		return fmt.Errorf("%s would be %w", filepath.Base(f.own), errTooLarge)
	}
	if !old.damaged || old.path != f.own {
		return atomicfile.WriteDurably(f.own, text, 0o600)
	}

	// A slip of the editor is easily mended, as long as the text still exists.
	aside, err := atomicfile.SetAside(f.own)
	if err != nil {
		return err
	}
	if err := atomicfile.WriteDurably(f.own, text, 0o600); err != nil {
		return errors.Join(err, os.Rename(aside, f.own))
	}
	f.warn(fmt.Errorf("the damaged %s is kept as %s", filepath.Base(f.own), aside))
	return nil
}
