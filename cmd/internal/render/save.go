package render

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/buddy-avatar/buddy/cmd/internal/atomicfile"
	"github.com/buddy-avatar/buddy/golden"
)

// Save writes the file and any folders it needs, and reports whether it did. A
// file that already shows the same is left alone, so that another version of an
// encoder changes nothing in a repository.
func (d Drawn) Save() (written bool, err error) {
	if d.onDisk() {
		return false, nil
	}
	err = atomicfile.WriteBytes(d.Path, d.Data)
	if errors.Is(err, fs.ErrNotExist) {
		if err = os.MkdirAll(filepath.Dir(d.Path), 0o777); err == nil {
			err = atomicfile.WriteBytes(d.Path, d.Data)
		}
	}
	return err == nil, err
}

func (d Drawn) onDisk() bool {
	limit := int64(maxHeldBytes)
	if d.Picture.maxBytes > 0 {
		limit = min(limit, d.Picture.maxBytes)
	}
	if info, err := os.Stat(d.Path); err != nil || !info.Mode().IsRegular() || info.Size() > limit {
		return false
	}
	old, err := os.ReadFile(d.Path)
	return err == nil && (bytes.Equal(old, d.Data) || golden.Equal(old, d.Data))
}
