package live

import "time"

const (
	maxBatchBytes    = 32 << 20
	maxListedLines   = 1000     // errors that one answer names, and warnings
	maxColorBytes    = 64 << 10 // the longest id and directory, escaped
	maxProjectsBytes = 4 << 20
	maxControlBytes  = 4 << 10
	maxSampleBytes   = 256 << 10
	maxSampleRows    = 200
	maxTickets       = 16 // links not yet followed
	maxStreams       = 128
)

const (
	// frameGap gathers a burst of events into one frame. The first is not delayed.
	frameGap = 4 * time.Millisecond
	// pingInterval lets a page tell a quiet server from a frozen one, and keeps
	// proxies from closing the stream.
	pingInterval = 5 * time.Second
	// frameTimeout is how long a reader may take over one frame before it is dropped.
	frameTimeout = 30 * time.Second
)
