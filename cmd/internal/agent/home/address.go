package home

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/buddy-avatar/buddy/cmd/internal/atomicfile"
)

// errNoServer says that no running server has recorded its address.
var errNoServer = errors.New(`no server is running (start one with "buddy serve")`)

// A record is the path, less its extension, of two files: a server's URL, and
// a lock that the server holds. The system drops the lock however the server
// ends, so the token is never sent to whoever has the port next.
type record string

func (r record) url() string  { return string(r) + ".url" }
func (r record) lock() string { return string(r) + ".lock" }

func (r record) held() bool {
	lock := flock.New(r.lock(), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free
}

// remove may fail: a record left behind is not held, and does no harm.
func (r record) remove() {
	os.Remove(r.url())
	os.Remove(r.lock())
}

// records returns the newest first.
func (d Dir) records() (records []record) {
	files, _ := os.ReadDir(d.path("servers")) // no folder, no servers
	for _, file := range slices.Backward(files) {
		if name, ok := strings.CutSuffix(file.Name(), ".url"); ok {
			records = append(records, record(filepath.Join(d.path("servers"), name)))
		}
	}
	return records
}

// Record makes url the address that buddy's commands use, until forget is
// called, the process ends or a newer server is recorded. A standby gives way
// to any server that is not one.
func (d Dir) Record(url string, standby bool) (forget func(), err error) {
	if err := os.MkdirAll(d.path("servers"), 0o700); err != nil {
		return nil, err
	}
	for _, old := range d.records() {
		if !old.held() {
			old.remove()
		}
	}
	name := fmt.Sprintf("%019d-%d", time.Now().UnixNano(), os.Getpid())
	if standby {
		name = "0-" + name // it sorts as the oldest
	}
	r := record(filepath.Join(d.path("servers"), name))
	lock := flock.New(r.lock())
	if err := lock.Lock(); err != nil {
		return nil, err
	}
	forget = func() {
		lock.Close()
		r.remove()
	}
	if err := atomicfile.WriteBytes(r.url(), []byte(url+"\n")); err != nil {
		forget()
		return nil, err
	}
	return forget, nil
}

// Address returns $BUDDY_URL, else the base URL of the newest recorded server
// that is still running. It has no slash at its end.
func (d Dir) Address() (string, error) {
	if url := strings.TrimSpace(os.Getenv("BUDDY_URL")); url != "" {
		if !strings.Contains(url, "://") {
			return "", errors.New("BUDDY_URL must start with http:// or https://")
		}
		return strings.TrimRight(url, "/"), nil
	}
	for _, r := range d.records() {
		if url, err := os.ReadFile(r.url()); err == nil && r.held() {
			return strings.TrimSpace(string(url)), nil
		}
	}
	return "", errNoServer
}
