package golden

import (
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Status is the outcome of a comparison.
type Status string

// Every status but Same is a failure.
const (
	Same       Status = "same"       // equal, within the options
	Different  Status = "different"  // both were read, and they differ
	Missing    Status = "missing"    // the actual picture does not exist
	Extra      Status = "extra"      // the expected picture does not exist
	Unreadable Status = "unreadable" // damaged, past a limit, or nothing to compare
)

// A Result is the comparison of one pair. Callers may change Name, and may
// make results of their own for the reports.
type Result struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	// Reason says in one line what is wrong.
	Reason string `json:"reason,omitempty"`
	// First is where the pictures first part, if that is in a frame.
	First *Instant `json:"first,omitempty"`
	// Pixels counts those off by more than the tolerance, over all frames.
	// When the sizes differ it is the area of the larger picture.
	Pixels int64 `json:"pixels"`
	// Share and Mean are the worst of any frame, in the units of [Options].
	Share float64 `json:"share"`
	Mean  float64 `json:"mean"`
	// Largest is the largest error in any channel, out of 255, rounded up.
	Largest int `json:"largest"`

	want, got Source
	opts      Options
	// worst is the failing frame that differs most visibly.
	worst      *Instant
	visibility float64
}

// An Instant is a time in an animation and the frame each side shows then.
type Instant struct {
	Frame         int           `json:"frame"`
	ExpectedFrame int           `json:"expected_frame"`
	Time          time.Duration `json:"time_ns"`
}

// OK reports whether the pair passed.
func (r Result) OK() bool { return r.Status == Same }

// String returns one line that is safe to print on a terminal.
func (r Result) String() string {
	line := string(r.Status)
	if r.Reason != "" {
		line += ": " + printable(strings.TrimPrefix(r.Reason, r.Name+": "))
	}
	if r.Name != "" {
		line = printable(r.Name) + ": " + line
	}
	return line
}

// printable quotes text that holds control characters or is not UTF-8.
func printable(s string) string {
	if strings.ContainsFunc(s, func(c rune) bool { return !unicode.IsGraphic(c) || c == unicode.ReplacementChar }) {
		return strconv.Quote(s)
	}
	return s
}
