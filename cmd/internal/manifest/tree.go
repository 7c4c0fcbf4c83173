package manifest

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/buddy-avatar/buddy/cmd/internal/atomicfile"
	"github.com/buddy-avatar/buddy/cmd/internal/yamlfile"
)

// A tree is the folder that a manifest may write in, and the files claimed so
// far. It judges a path by where it really leads, through any symbolic links.
type tree struct {
	root         string
	allowOutside bool
	folders      map[string]string // where each really is
	claimed      map[string]int    // the line that writes each file
}

func newTree(dir string, allowOutside bool) (t *tree, err error) {
	t = &tree{allowOutside: allowOutside, folders: map[string]string{}, claimed: map[string]int{}}
	t.root, err = t.folder(dir)
	return t, err
}

var errTooManyFiles = fmt.Errorf("the manifest draws more than %d files", maxFiles)

func (t *tree) claim(p *Picture) error {
	if len(t.claimed)+p.Files() > maxFiles {
		return errTooManyFiles
	}
	for file := range p.Files() {
		path := p.Path(file)
		target, err := t.file(path)
		if err != nil {
			return fmt.Errorf("cannot write %s: %w", path, err)
		}
		if inner, err := filepath.Rel(t.root, target); !t.allowOutside && (err != nil || !filepath.IsLocal(inner)) {
			return fmt.Errorf("out: %s is outside the manifest's folder (--allow-outside permits it)", target)
		}
		if line, taken := t.claimed[keyOf(target)]; taken {
			return fmt.Errorf("out: %s is already written by line %d", path, line)
		}
		t.claimed[keyOf(target)] = p.line
	}
	return nil
}

// has reports whether a picture has claimed a file.
func (t *tree) has(path string) bool {
	target, _ := t.file(path)
	_, taken := t.claimed[keyOf(target)]
	return taken
}

// spare returns an error if a picture has claimed a file that is to be read.
func (t *tree) spare(path string) error {
	target, err := t.file(path)
	if line, taken := t.claimed[keyOf(target)]; taken {
		return yamlfile.OnLine(line, fmt.Errorf("out: %s would replace a file that a picture is drawn from", path))
	}
	return err
}

func keyOf(path string) string {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return strings.ToLower(path) // as their disks usually do
	}
	return path
}

func (t *tree) file(path string) (string, error) {
	dir, err := t.folder(filepath.Dir(path))
	if err != nil {
		return "", err
	}
	path = filepath.Join(dir, filepath.Base(path))
	if _, err := os.Readlink(path); err == nil {
		return atomicfile.Resolve(path)
	}
	return path, nil
}

func (t *tree) folder(path string) (string, error) {
	if known, ok := t.folders[path]; ok {
		return known, nil
	}
	target, err := atomicfile.Resolve(path)
	if err != nil {
		return "", err
	}
	if !filepath.IsAbs(target) {
		// Not filepath.Abs: the working directory may be known by a link, and ".."
		// leads to the parent of the real one.
		here, err := os.Getwd()
		if err != nil {
			return "", err
		}
		if here, err = filepath.EvalSymlinks(here); err != nil {
			return "", err
		}
		target = filepath.Join(here, target)
	}
	t.folders[path] = target
	return target, nil
}
