// Package home is how buddy's commands find their server: the folder that holds
// its token and address, and a client that uses them.
package home

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/jsonl"
	"github.com/buddy-avatar/buddy/cmd/internal/atomicfile"
)

// A Dir is buddy's home.
type Dir string

// Find returns $BUDDY_HOME, else buddy in the user's configuration directory.
// The folder need not exist.
func Find() (Dir, error) {
	if dir := os.Getenv("BUDDY_HOME"); dir != "" {
		return Dir(dir), nil
	}
	config, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("%w (set BUDDY_HOME)", err)
	}
	return Dir(filepath.Join(config, "buddy")), nil
}

func (d Dir) path(name string) string { return filepath.Join(string(d), name) }

const maxTokenBytes = 1024

// Token returns $BUDDY_TOKEN, else the token kept in d.
func (d Dir) Token() (string, error) {
	if token := os.Getenv("BUDDY_TOKEN"); token != "" {
		return checkToken(token, "BUDDY_TOKEN")
	}
	file, err := os.Open(d.path("token"))
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(jsonl.Text(file), 2*maxTokenBytes))
	if err != nil {
		return "", err
	}
	return checkToken(string(text), file.Name())
}

func checkToken(text, source string) (string, error) {
	token := strings.TrimSpace(text)
	if token == "" || len(token) > maxTokenBytes || strings.ContainsFunc(token, func(c rune) bool { return c < ' ' || c > '~' }) {
		return "", fmt.Errorf("%s must hold one line of 1 to %d ASCII characters", source, maxTokenBytes)
	}
	return token, nil
}

// EnsureToken is [Dir.Token], but makes a token if there is none. Servers that
// start together get the same one.
func (d Dir) EnsureToken() (string, error) {
	if token, err := d.Token(); !errors.Is(err, fs.ErrNotExist) {
		return token, err
	}
	if err := os.MkdirAll(string(d), 0o700); err != nil {
		return "", err
	}
	lock := flock.New(d.path("token.lock"))
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	if token, err := d.Token(); !errors.Is(err, fs.ErrNotExist) {
		return token, err
	}
	token := rand.Text()
	return token, atomicfile.WriteDurably(d.path("token"), []byte(token+"\n"), 0o600)
}
