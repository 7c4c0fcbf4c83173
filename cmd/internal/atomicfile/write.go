// Package atomicfile replaces files by rename, so that a failure, a full disk
// included, leaves the old file whole.
//
// Missing folders are made. A replaced file keeps its permissions, and a symbolic
// link keeps pointing to it. Devices, pipes and standard output cannot be replaced
// and are written directly.
package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"
)

// Write replaces the file at path with what fill writes, unless fill fails.
// The writer is not buffered. Write does not wait for the disk.
func Write(path string, fill func(io.Writer) error) error {
	return replacement{path: path, perm: 0o666}.write(fill)
}

// WriteBytes is [Write] for content that is already in memory.
func WriteBytes(path string, data []byte) error {
	return Write(path, from(data))
}

// WritePrivately is [WriteBytes] for a new file that only its owner may read.
func WritePrivately(path string, data []byte) error {
	return replacement{path: path, perm: 0o600}.write(from(data))
}

// WriteDurably is [WriteBytes] for what must survive a power cut: it returns
// when the data is on the disk. A new file gets perm, less the umask.
func WriteDurably(path string, data []byte, perm fs.FileMode) error {
	return replacement{path: path, perm: perm, durable: true}.write(from(data))
}

// SetAside renames a damaged file, so that no write replaces it, and returns its new path.
func SetAside(path string) (string, error) {
	aside := path + ".damaged-" + time.Now().Format("20060102-150405.000000")
	return aside, os.Rename(path, aside)
}

func from(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

type replacement struct {
	path    string
	perm    fs.FileMode
	exists  bool // perm is the old file's, and exact
	durable bool
}

func (r replacement) write(fill func(io.Writer) error) error {
	// A rename would replace even a read-only file, so ask for the right to
	// write first. Opening changes nothing.
	old, err := os.OpenFile(r.path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return r.rename(fill)
	} else if err != nil {
		return r.failure(err)
	}
	defer old.Close()
	info, err := old.Stat()
	if err != nil {
		return r.failure(err)
	}
	if !info.Mode().IsRegular() {
		return fill(writer{old, r})
	}
	if stdout, err := os.Stdout.Stat(); err == nil && os.SameFile(info, stdout) {
		return fill(writer{os.Stdout, r}) // /dev/stdout, redirected to a file
	}
	old.Close() // Windows does not rename over an open file
	r.perm, r.exists = info.Mode().Perm(), true
	return r.rename(fill)
}

func (r replacement) rename(fill func(io.Writer) error) (err error) {
	target := r.path
	if _, err := os.Readlink(target); err == nil {
		if target, err = Resolve(target); err != nil {
			return r.failure(err)
		}
	}
	// Not filepath.Dir and Join, which would clean "link/.." to the wrong folder.
	// Not os.CreateTemp, whose mode ignores the umask.
	dir, _ := filepath.Split(target)
	create := func() (*os.File, error) {
		return os.OpenFile(fmt.Sprintf("%s.buddy-%016x.tmp", dir, rand.Uint64()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, r.perm)
	}
	temp, err := create()
	if errors.Is(err, fs.ErrNotExist) && dir != "" {
		if err = os.MkdirAll(dir, 0o777); err == nil {
			temp, err = create()
		}
	}
	if err != nil {
		return r.failure(err)
	}
	defer func() {
		if err != nil {
			temp.Close()
			os.Remove(temp.Name())
		}
	}()
	if r.exists {
		_ = temp.Chmod(r.perm) // undoes the umask; FAT and some shares have no modes
	}
	if err := fill(writer{temp, r}); err != nil {
		return err
	}
	if r.durable {
		if err := temp.Sync(); err != nil {
			return r.failure(err)
		}
	}
	if err := temp.Close(); err != nil {
		return r.failure(err)
	}
	if err := os.Rename(temp.Name(), target); err != nil {
		return r.failure(err)
	}
	if r.durable {
		syncDir(dir + ".")
	}
	return nil
}

// syncDir makes a rename durable where the system can: Windows cannot. The new
// file is already in place, so a failure here is not a failure to write it.
func syncDir(path string) {
	if dir, err := os.Open(path); err == nil {
		_ = dir.Sync()
		dir.Close()
	}
}

// failure names the file that the caller knows, never the temporary one.
func (r replacement) failure(err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return &fs.PathError{Op: "cannot write", Path: r.path, Err: err}
}

type writer struct {
	file *os.File
	replacement
}

func (w writer) Write(p []byte) (int, error) {
	n, err := w.file.Write(p)
	if err != nil {
		err = w.failure(err)
	}
	return n, err
}
