package home

import (
	"errors"
	"fmt"
	"math"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/buddy-avatar/buddy/cmd/internal/atomicfile"
)

// ErrNoServer says that no running server has recorded its address.
var ErrNoServer = errors.New(`no server is running (start one with "buddy serve")`)

// A record is the path, less its extension, of two files: a server's URL, and
// a lock that the server holds. The system drops the lock however the server
// ends, so the token is never sent to whoever has the port next.
type record string

func (r record) url() string  { return string(r) + ".url" }
func (r record) lock() string { return string(r) + ".lock" }

func isHeld(path string) bool {
	lock := flock.New(path, flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free
}

// remove may fail: a record left behind is not held, and does no harm.
func (r record) remove() {
	os.Remove(r.url())
	os.Remove(r.lock())
}

// records returns the lowest rank first, and then the oldest.
func (d Dir) records() (records []record) {
	files, _ := os.ReadDir(d.path("servers")) // no folder, no servers
	for _, file := range files {
		if name, ok := strings.CutSuffix(file.Name(), ".url"); ok {
			records = append(records, record(filepath.Join(d.path("servers"), name)))
		}
	}
	return records
}

// A Rank orders the running servers. Commands use the lowest, from 1.
type Rank uint16

const (
	// LastResort is for a server that stores nothing.
	LastResort Rank = math.MaxUint16 - 1
	// Unlisted is for a server that commands use only if BUDDY_URL names it.
	Unlisted Rank = math.MaxUint16
)

func (r Rank) prefix() string { return fmt.Sprintf("%05d-", r) }

// Record notes that a server of this home is at url, until forget is called or the process ends.
func (d Dir) Record(url string, rank Rank) (forget func(), err error) {
	if err := os.MkdirAll(d.path("servers"), 0o700); err != nil {
		return nil, err
	}
	for _, old := range d.records() {
		if !isHeld(old.lock()) {
			old.remove()
		}
	}
	name := fmt.Sprintf("%s%019d-%d", rank.prefix(), time.Now().UnixNano(), os.Getpid())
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

// address returns the base URL of the record's server, or "" if that has ended.
func (r record) address() string {
	if url, err := os.ReadFile(r.url()); err == nil && isHeld(r.lock()) {
		return strings.TrimSpace(string(url))
	}
	return ""
}

// FirstServer returns the base URL that commands use without BUDDY_URL, or "".
func (d Dir) FirstServer() string {
	for _, r := range d.records() {
		if url := r.address(); url != "" && !strings.HasPrefix(filepath.Base(string(r)), Unlisted.prefix()) {
			return url
		}
	}
	return ""
}

// Address returns $BUDDY_URL, else [Dir.FirstServer], with no slash at its end.
// Without $BUDDY_TOKEN it must be a server of this home, since the home's token will go to it.
func (d Dir) Address() (string, error) {
	given := strings.TrimRight(strings.TrimSpace(os.Getenv("BUDDY_URL")), "/")
	if given == "" {
		if first := d.FirstServer(); first != "" {
			return first, nil
		}
		return "", ErrNoServer
	}
	u, err := url.Parse(given)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" {
		return "", errors.New("BUDDY_URL must start with http:// or https://")
	}
	if os.Getenv("BUDDY_TOKEN") != "" {
		return given, nil
	}
	// The recorded address is the one to use: localhost may also lead to another program, on ::1.
	for _, r := range d.records() {
		own := r.address()
		if own == given || strings.EqualFold(strings.NewReplacer("127.0.0.1", "localhost", "[::1]", "localhost").Replace(own), given) {
			return own, nil
		}
	}
	return "", fmt.Errorf("BUDDY_URL is %s, where no server of this home is running (for another server, set BUDDY_TOKEN too)", u.Redacted())
}
