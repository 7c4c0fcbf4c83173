package pet

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/dshhome"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/jsonl"
	"github.com/buddy-avatar/buddy/cmd/internal/atomicfile"
)

const (
	// DefaultTitle heads the pet's bubble.
	DefaultTitle = "buddy"
	// DefaultMinGap is a [File.MinGap] that leaves time to read a bubble.
	DefaultMinGap = 200 * time.Millisecond
)

// DefaultPath returns where existing pets look for the file.
func DefaultPath() string {
	return cmp.Or(os.Getenv("DSH_PET_STATE"), filepath.Join(dshhome.Dir(), "pet_state.json"))
}

// A File is a status file to keep up to date.
type File struct {
	Path  string
	Title string // DefaultTitle if empty
	// MinGap is the least time from a write to one that changes only the bubble.
	MinGap time.Duration
	// Warn hears of the first in a run of failed writes.
	Warn func(error)
}

// Follow writes the store's pet status until ctx ends, and idle before and
// after. The store never waits for it.
func (f File) Follow(ctx context.Context, store *state.Store) {
	f.follow(ctx, store, f.write)
}

func (f File) follow(ctx context.Context, store *state.Store, write func(content) error) {
	var (
		last    content // as last attempted: a failure is retried at the next change
		lastAt  time.Time
		failing bool
	)
	show := func(c content) {
		err := write(c)
		if err != nil && !failing && f.Warn != nil {
			f.Warn(fmt.Errorf("pet file: %w", err))
		}
		last, lastAt, failing = c, time.Now(), err != nil
	}

	idle := contentOf(state.Pet{Status: state.PetIdle}, f.Title)
	show(idle)
	for ctx.Err() == nil {
		pet, changed := store.Pet()
		var gapEnds <-chan time.Time
		switch c, early := contentOf(pet, f.Title), f.MinGap-time.Since(lastAt); {
		case c == last:
		case c.Status == last.Status && early > 0:
			gapEnds = time.After(early)
		default:
			show(c)
		}
		select {
		case <-changed:
		case <-gapEnds:
		case <-ctx.Done():
		}
	}
	if last != idle || failing {
		show(idle)
	}
}

// Check returns an error if writing would replace a file that is not a pet's.
func (f File) Check() error {
	const maxBytes = 64 << 10 // many times a pet's
	info, err := os.Stat(f.Path)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil // nothing to lose
	}
	file, err := os.Open(f.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(jsonl.Text(file), maxBytes))
	if err != nil {
		return err
	}
	var old struct{ Status, Bubble *string }
	if json.Unmarshal(text, &old) != nil || old.Status == nil || old.Bubble == nil {
		return fmt.Errorf(`%s is not a pet's file, which is JSON with "status" and "bubble" (name another file, or delete it)`, f.Path)
	}
	return nil
}

func (f File) write(c content) error {
	if err := f.Check(); err != nil {
		return err
	}
	text, err := json.Marshal(c)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(f.Path), 0o700); err != nil {
		return err
	}
	return atomicfile.WriteBytes(f.Path, append(text, '\n'))
}
