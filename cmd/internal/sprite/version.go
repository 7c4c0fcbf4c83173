package sprite

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
)

// Version names the renderer, for URLs that promise never to change. It is
// derived, so nobody can forget to raise it: from the commit and Go release of a
// clean build, which makes it equal across processors, and otherwise from the
// program's own bytes.
func Version() string { return version() }

var version = sync.OnceValue(func() string {
	hash := sha256.New()
	if info, ok := debug.ReadBuildInfo(); ok && isCommitted(info.Main.Version) && !slices.ContainsFunc(info.Deps, isReplaced) {
		hash.Write([]byte(info.GoVersion + " " + info.Main.Version))
	} else if err := copyProgram(hash); err != nil {
		return strings.ToLower(rand.Text()[:12]) // caches lose, but are never wrong
	}
	return hex.EncodeToString(hash.Sum(nil)[:6])
})

func isCommitted(version string) bool {
	return strings.HasPrefix(version, "v") && !strings.HasSuffix(version, "+dirty")
}

// isReplaced reports whether a module may have changed with no change to the main one.
func isReplaced(m *debug.Module) bool { return m.Replace != nil }

func copyProgram(w io.Writer) error {
	path, err := os.Executable()
	if err != nil {
		return err
	}
	program, err := os.Open(path)
	if err != nil {
		return err
	}
	defer program.Close()
	_, err = io.Copy(w, program)
	return err
}
