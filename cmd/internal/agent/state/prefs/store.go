// Package prefs keeps the user's project colours and settings, in the formats
// of the dsh-grok-buddy plugin. That plugin's files are read until buddy has
// its own, and never written: the plugin would overwrite the changes.
package prefs

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

// Errors that are the caller's doing wrap one of these. Any other is a failure to write.
var (
	ErrInvalid = errors.New("invalid")
	ErrRefused = errors.New("refused")
)

// Options say where a [Store] keeps its files.
type Options struct {
	// Dir holds buddy's copies. It is created at the first write.
	Dir string
	// DSHHome is the home of DeepSeek Harness. If empty, the plugin's files are not read.
	DSHHome string
	// Warn hears once of each damaged file. Nil discards warnings.
	Warn func(error)
	// Rand chooses automatic colours. Nil means a random seed.
	Rand *rand.Rand
}

// A Store reads and changes the two files. It is safe for concurrent use, also
// by several processes.
type Store struct {
	dir      string
	colors   file[Colors]
	settings file[Settings]

	writing sync.Mutex // also guards rand
	rand    *rand.Rand
}

// New returns a store. It touches no file until it is used.
func New(o Options) *Store {
	if o.Warn == nil {
		o.Warn = func(error) {}
	}
	if o.Rand == nil {
		o.Rand = rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
	}
	return &Store{
		dir:      o.Dir,
		colors:   newFile(o, "colors.json", parseColors),
		settings: newFile(o, "settings.json", parseSettings),
		rand:     o.Rand,
	}
}

func newFile[T any](o Options, name string, parse func(object) (*T, []string)) file[T] {
	plugin := ""
	if o.DSHHome != "" {
		plugin = filepath.Join(o.DSHHome, "dsh-grok-buddy", name)
	}
	return file[T]{own: filepath.Join(o.Dir, name), plugin: plugin, parse: parse, warn: o.Warn}
}

// Colors returns the colours on disk. The value must not be changed, and is
// the same pointer for as long as the file is the same.
func (s *Store) Colors() *Colors { return s.colors.load().value }

// Settings is like [Store.Colors], for the settings.
func (s *Store) Settings() *Settings { return s.settings.load().value }

// lockTimeout stops a suspended process from holding up the others for good.
const lockTimeout = 10 * time.Second

// update runs change, which loads and saves, as the only writer of the directory.
func (s *Store) update(change func() error) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	lock := flock.New(filepath.Join(s.dir, "prefs.lock"))
	if _, err := lock.TryLockContext(ctx, time.Millisecond); err != nil {
		return fmt.Errorf("locking %s: %w", lock.Path(), err)
	}
	defer lock.Close()
	return change()
}
