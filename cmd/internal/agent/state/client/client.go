// Package client reads the status that Claude Code and Codex keep of their own
// sessions, for what their hooks leave out. It looks only where a hook has
// pointed, keeps nothing but the status, and has none to give where that is
// missing, unreadable or on another machine.
package client

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
)

// pollGap is chosen so that a key shows within a second, of which the client may take 0.4.
const pollGap = 200 * time.Millisecond

// Follow corrects the store's sessions until ctx ends. It rests while no turn is under way.
func Follow(ctx context.Context, store *state.Store) {
	c := newCodex(ctx)
	defer c.keepOnly(nil)
	store.Repeat(ctx, pollGap, func() bool {
		watches := store.Watches()
		c.keepOnly(watches)
		for _, w := range watches {
			switch w.Source {
			case state.SourceClaude:
				store.Observe(w, readClaude(w))
			case state.SourceCodex:
				store.Observe(w, c.read(w))
			}
		}
		return len(watches) > 0
	})
}

// ownID returns the client's id for a session, which ends buddy's: "codex:PARENT/ID".
func ownID(session string) string { return session[strings.LastIndexAny(session, ":/")+1:] }

// isLocal refuses a path that would depend on the server's directory, or reach another machine.
func isLocal(path string) bool {
	return filepath.IsAbs(path) && len(filepath.VolumeName(path)) <= len("C:")
}

var errNoFile = errors.New("not a plain file on this machine")

// statFile is [os.Stat] for a path that a hook gave. Opening a pipe would block.
func statFile(path string) (os.FileInfo, error) {
	if !isLocal(path) {
		return nil, errNoFile
	}
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return nil, errNoFile
	}
	return info, err
}

// readTail returns at most limit bytes from the end of a file, or nil.
func readTail(path string, size, limit int64) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	tail := make([]byte, min(size, limit))
	n, err := file.ReadAt(tail, size-int64(len(tail)))
	if err != nil && !errors.Is(err, io.EOF) {
		return nil
	}
	return tail[:n]
}

// isRunning tells a process from a later one with its id by its start, where the system gives that.
func isRunning(pid int, start string) bool {
	if runtime.GOOS != "linux" {
		exists, err := process.PidExists(int32(pid))
		return exists || err != nil
	}
	// See proc_pid_stat(5). The state and the start are fields 3 and 22, after a name that may hold anything.
	stat, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
	return len(fields) > 19 && string(fields[0]) != "Z" && (start == "" || start == string(fields[19]))
}
