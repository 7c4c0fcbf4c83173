package state

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

// A save replaces one of these two files whole, so neither is ever half written.
// Most saves write only the small one.
const (
	allFile    = "all.jsonl"
	recentFile = "recent.jsonl" // what has changed since allFile was written
)

const (
	// saveGap gathers a burst of events into one save, well within the second that a crash may lose.
	saveGap = 250 * time.Millisecond
	// maxRecent changed sessions, some 200 kB, are saved before all are saved anew.
	maxRecent = 500
)

// A Folder keeps a store's sessions on disk. Each running server locks a
// numbered folder of its own, the lowest that is free.
type Folder struct {
	// Number is 1 unless another server was running when this one started.
	Number int

	store *Store
	path  string
	lock  *flock.Flock

	saving          sync.Mutex
	generation      string
	allAt, recentAt uint64 // the table's versions in the two files
}

// OpenFolder restores into store the sessions of every server under root that
// has ended. Warn hears of files that are damaged.
func OpenFolder(root string, store *Store, warn func(error)) (*Folder, error) {
	if err := os.MkdirAll(root, 0o700); err != nil {
		return nil, err
	}
	// Servers that start together take turns, since each locks the folders that it empties.
	opening := flock.New(filepath.Join(root, "open.lock"))
	if err := opening.Lock(); err != nil {
		return nil, err
	}
	defer opening.Close()

	f := &Folder{store: store}
	var emptied []string
	for number := 1; ; number++ {
		path := filepath.Join(root, strconv.Itoa(number))
		if _, missing := os.Stat(path); missing != nil && f.lock != nil {
			break
		}
		lock := flock.New(path + ".lock")
		if free, err := lock.TryLock(); err != nil {
			return nil, errors.Join(err, f.unlock())
		} else if !free {
			continue
		}
		f.load(path, warn)
		if f.lock == nil {
			f.Number, f.path, f.lock = number, path, lock
		} else {
			emptied = append(emptied, path)
			lock.Close()
		}
	}

	if err := errors.Join(os.MkdirAll(f.path, 0o700), f.Save()); err != nil {
		warn(err) // the next save may succeed
		return f, nil
	}
	for _, path := range emptied {
		os.Remove(filepath.Join(path, allFile)) // what is left behind is only read again
		os.Remove(filepath.Join(path, recentFile))
	}
	return f, nil
}

func (f *Folder) load(path string, warn func(error)) {
	files, _ := os.ReadDir(path) // a new server has no folder yet
	for _, file := range files {
		if filepath.Ext(file.Name()) == ".tmp" { // of a save that was killed
			os.Remove(filepath.Join(path, file.Name()))
		}
	}
	all, sessions, damage := readFile(filepath.Join(path, allFile))
	recent, changed, moreDamage := readFile(filepath.Join(path, recentFile))
	if err := errors.Join(damage, moreDamage); err != nil {
		warn(err)
	}
	if recent.Generation == all.Generation || damage != nil {
		outdated := map[string]bool{}
		for _, id := range recent.Removed {
			outdated[id] = true
		}
		for _, s := range changed {
			outdated[s.ID] = true
		}
		sessions = append(slices.DeleteFunc(sessions, func(s *entry) bool { return outdated[s.ID] }), changed...)
	}
	f.store.locked(func(now int64) {
		for _, s := range sessions {
			f.store.table.restore(s, now)
		}
	})
}

// Save returns once all that has been applied to the store is on the disk.
func (f *Folder) Save() error {
	f.saving.Lock()
	defer f.saving.Unlock()
	var (
		records [][]byte
		removed []string
		full    bool
		version uint64
	)
	f.store.locked(func(int64) {
		t := &f.store.table
		if version = t.version; version == f.recentAt {
			return
		}
		if records, removed, full = t.records(f.allAt); !full && len(records) > maxRecent {
			records, removed, full = t.records(0)
		}
	})
	if version == f.recentAt {
		return nil
	}

	name, h := recentFile, header{Generation: f.generation, Removed: removed}
	if full {
		name, h.Generation = allFile, rand.Text()
	}
	if err := writeFile(filepath.Join(f.path, name), h, records); err != nil {
		return fmt.Errorf("the sessions are not saved: %w", err)
	}
	if f.recentAt = version; full {
		f.generation, f.allAt = h.Generation, version
	}
	return nil
}

// Run saves each change until ctx ends. Warn hears of the first in a run of failures.
func (f *Folder) Run(ctx context.Context, warn func(error)) {
	failing := false
	f.store.Repeat(ctx, saveGap, func() bool {
		err := f.Save()
		if err != nil && !failing {
			warn(err)
		}
		failing = err != nil
		return failing
	})
}

// Close saves for the last time, and leaves the folder to the next server.
func (f *Folder) Close() error { return errors.Join(f.Save(), f.unlock()) }

func (f *Folder) unlock() error {
	if f.lock == nil {
		return nil
	}
	return f.lock.Close()
}
