package state

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"time"
)

// Time limits, in milliseconds. Each is still met at exactly its value.
const (
	silenceLimit  = 180_000    // thinking with no activity
	doneLimit     = 300_000    // showing an ending; keeping a closed session
	retryGrace    = 60_000     // a scheduled retry, past its due time
	retryInFlight = 600_000    // a started retry
	toolLease     = 1_800_000  // a silent call of an agent that may never report an interrupt
	runnerLease   = 45_000     // trusting a heartbeat; two in a row may be lost
	statusLag     = 1000       // a client's status following its hook
	lateStatus    = 5000       // reading that status after a turn has ended
	retention     = 21_600_000 // keeping a session with no events

	hostedRetention = 90 * 86_400_000 // remembering that a host's turn was seen
	hostedGrace     = 10_000          // a host's telling a new server of its open turns
)

const (
	// DefaultLongTask is the age at which a turn becomes a long task.
	DefaultLongTask = 90 * time.Second
	// HeartbeatInterval is how often a runner should send [Heartbeat].
	HeartbeatInterval = 14 * time.Second
)

// Size limits. An event that would exceed a count is refused. Strings are
// shortened instead, except a session's id.
const (
	MaxSessions  = 50_000
	MaxOpenCalls = 512     // in one session
	maxWaits     = 512     // in one session
	maxLineBytes = 8 << 20 // one line of a batch
	MaxIDBytes   = 512     // session, workspace, call, wait and retry ids
	maxNameBytes = 256     // event types, tool names and error codes
	maxTextBytes = 1024    // titles
	maxPathBytes = 4096    // directories
)

var (
	errSessionID = fmt.Errorf(`"session" must be a string of 1 to %d bytes`, MaxIDBytes)
	errSessions  = fmt.Errorf("more than %d sessions", MaxSessions)
	errCalls     = fmt.Errorf("more than %d open tool calls in one session", MaxOpenCalls)
	errWaits     = fmt.Errorf("more than %d waits in one session", maxWaits)
)

// clip returns at most limit bytes of s as valid UTF-8. It always copies: s is
// usually a slice of a line whose other contents must not stay in memory.
func clip(s string, limit int) string {
	return strings.Clone(strings.ToValidUTF8(s[:min(len(s), limit)], ""))
}

// clipID is clip for strings that must stay distinct from one another.
func clipID(s string) string {
	if len(s) <= MaxIDBytes {
		return strings.Clone(s)
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(s)))
}
