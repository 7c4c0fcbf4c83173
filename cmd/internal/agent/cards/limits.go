package cards

import "time"

// MaxRequestBytes bounds a request to open a card. JSON can spend six bytes on one of HTML.
const MaxRequestBytes = 2 << 20

// MinTimeout and MaxTimeout bound how long a card waits.
const (
	MinTimeout = time.Second
	MaxTimeout = time.Hour
)

const (
	maxOpen  = 2048
	maxEnded = 1024 // whose answers are remembered

	maxHTMLBytes = 256 << 10
	maxDataBytes = 256 << 10
	maxTextBytes = 1024 // a title, or an action's id or label
	maxActions   = 8

	maxNodes    = 200
	maxPosition = 100_000
	// maxFlowBytes leaves room in an answer for the positions that the editor adds.
	maxFlowBytes = 40_000
	// maxResultBytes is under the 50,000 at which DeepSeek Harness cuts a tool's result.
	maxResultBytes = 48_000
)

const (
	htmlHeight, flowHeight = 320, 380
	minHeight, maxHeight   = 160, 900

	defaultTimeout  = 10 * time.Minute
	freeMemoryDelay = 500 * time.Millisecond
)
