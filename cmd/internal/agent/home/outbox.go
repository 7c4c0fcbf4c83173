package home

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
	"github.com/buddy-avatar/buddy/cmd/internal/atomicfile"
)

// maxOutbox batches wait for a server. The oldest then gives way.
const maxOutbox = 1000

// Outbox returns the paths of the batches of events that wait for a server, the oldest first.
func (d Dir) Outbox() (paths []string) {
	files, _ := os.ReadDir(d.path("outbox")) // no folder, no batches
	for _, file := range files {
		if filepath.Ext(file.Name()) == ".jsonl" {
			paths = append(paths, filepath.Join(d.path("outbox"), file.Name()))
		}
	}
	return paths
}

// Leave keeps messages for the next server, in place of any left on the same
// subject. It fails if the home does not exist, which means that no server has run.
func Leave(subject string, messages ...state.Message) error {
	d, err := Find()
	if err != nil {
		return err
	}
	lines, err := state.Batch(messages...)
	if err != nil {
		return err
	}
	if err := os.Mkdir(d.path("outbox"), 0o700); err != nil && !os.IsExist(err) {
		return err
	}
	older, suffix := d.Outbox(), fmt.Sprintf("-%.8x.jsonl", sha256.Sum256([]byte(subject)))
	if err := atomicfile.WriteDurably(filepath.Join(d.path("outbox"), fmt.Sprintf("%019d%s", time.Now().UnixNano(), suffix)), lines, 0o600); err != nil {
		return err
	}
	for i, path := range older {
		if strings.HasSuffix(path, suffix) || i <= len(older)-maxOutbox {
			os.Remove(path) // a server may have taken it
		}
	}
	return nil
}
