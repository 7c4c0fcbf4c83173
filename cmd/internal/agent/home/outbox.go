package home

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
	"github.com/buddy-avatar/buddy/cmd/internal/atomicfile"
)

const (
	// maxOutbox batches wait for a server. The oldest then gives way.
	maxOutbox      = 1000
	ifKilledSuffix = "-if-killed.jsonl"
)

// A Batch is the path of a file of events that wait for a server.
type Batch string

func (b Batch) lock() string { return string(b) + ".lock" }

// Remove may fail: someone else may have taken the batch.
func (b Batch) Remove() {
	os.Remove(string(b))
	os.Remove(b.lock())
}

// Outbox returns the batches that a server should take, the oldest first.
func (d Dir) Outbox() (batches []Batch) {
	files, _ := os.ReadDir(d.path("outbox")) // no folder, no batches
	for _, file := range files {
		b := Batch(filepath.Join(d.path("outbox"), file.Name()))
		heldBack := strings.HasSuffix(file.Name(), ifKilledSuffix) && isHeld(b.lock())
		if filepath.Ext(file.Name()) == ".jsonl" && !heldBack {
			batches = append(batches, b)
		}
	}
	return batches
}

// newBatch fails if the home does not exist, which means that no server has run.
func newBatch(suffix string) (Dir, Batch, error) {
	d, err := Find()
	if err != nil {
		return "", "", err
	}
	if err := os.Mkdir(d.path("outbox"), 0o700); err != nil && !os.IsExist(err) {
		return "", "", err
	}
	return d, Batch(filepath.Join(d.path("outbox"), fmt.Sprintf("%019d%s", time.Now().UnixNano(), suffix))), nil
}

// write does not wait for the disk, since an agent waits for its hook.
func (b Batch) write(messages []state.Message) error {
	lines, err := state.Batch(messages...)
	if err != nil {
		return err
	}
	return atomicfile.WritePrivately(string(b), lines)
}

// Leave keeps messages for the next server, in place of any left on the same subject.
func Leave(subject string, messages ...state.Message) error {
	suffix := fmt.Sprintf("-%.8x.jsonl", sha256.Sum256([]byte(subject)))
	d, b, err := newBatch(suffix)
	if err != nil {
		return err
	}
	older := d.Outbox()
	if err := b.write(messages); err != nil {
		return err
	}
	for i, old := range older {
		if strings.HasSuffix(string(old), suffix) || i <= len(older)-maxOutbox {
			old.Remove()
		}
	}
	return nil
}

// LeaveIfKilled keeps messages that a server takes only if this process ends
// without calling withdraw. The system then drops the lock that holds them back.
func LeaveIfKilled(messages ...state.Message) (withdraw func(), err error) {
	_, b, err := newBatch(fmt.Sprintf("-%d%s", os.Getpid(), ifKilledSuffix))
	if err != nil {
		return nil, err
	}
	lock := flock.New(b.lock())
	if err := lock.Lock(); err != nil {
		return nil, err
	}
	withdraw = func() {
		os.Remove(string(b)) // first, while no server would take it
		lock.Close()
		b.Remove()
	}
	if err := b.write(messages); err != nil {
		withdraw()
		return nil, err
	}
	return withdraw, nil
}
