package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Resolve returns where a file written to path would land. It is
// [filepath.EvalSymlinks] for a path whose end need not exist yet.
func Resolve(path string) (string, error) {
	const separator = string(filepath.Separator)
	resolved, err := filepath.EvalSymlinks(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return resolved, err
	}
	dir, name := filepath.Split(strings.TrimRight(filepath.FromSlash(path), separator))
	if name == "" || name == ".." {
		return "", err // a missing drive, or the parent of a missing folder
	}
	if dir != "" {
		if dir, err = Resolve(dir); err != nil {
			return "", err
		}
	}
	path = filepath.Join(dir, name)
	target, err := os.Readlink(path)
	if err != nil {
		return path, nil // not a link, but the missing part itself
	}
	if !filepath.IsAbs(target) {
		target = filepath.Dir(path) + separator + target
	}
	return Resolve(target)
}
