package live

import (
	"fmt"
	"net/http"
)

// A receipt is the answer to a batch of events.
type receipt struct {
	OK       bool      `json:"ok"` // every line was applied
	Error    string    `json:"error,omitempty"`
	Accepted int       `json:"accepted"`
	Rejected int       `json:"rejected"`
	Errors   []badLine `json:"errors"`
	Warnings []warning `json:"warnings,omitempty"`
}

// A warning is about a line that was accepted, but probably not read as it was meant.
type warning struct {
	Line    int    `json:"line"`
	Warning string `json:"warning"`
}

type badLine struct {
	Line  int    `json:"line"`
	Error string `json:"error"`
}

func (c *receipt) reject(line int, err error) {
	if c.Rejected++; c.Rejected == 1 {
		c.Error = fmt.Sprintf("line %d: %v", line, err)
	}
	if len(c.Errors) < maxListedLines {
		c.Errors = append(c.Errors, badLine{line, err.Error()})
	}
}

func (c *receipt) warn(line int, text string) {
	if len(c.Warnings) < maxListedLines {
		c.Warnings = append(c.Warnings, warning{line, text})
	}
}

func (l *Routes) postEvents(w http.ResponseWriter, r *http.Request) {
	c, status := receipt{Errors: []badLine{}}, http.StatusOK
	var err error
	if r.ContentLength > maxBatchBytes {
		err = &http.MaxBytesError{Limit: maxBatchBytes}
	} else {
		c.Accepted, err = l.store.Ingest(http.MaxBytesReader(w, r.Body, maxBatchBytes), c.reject, c.warn)
	}
	if err != nil {
		err = unreadable(err)
		c.Error, status = err.Error(), statusOf(err)
	} else if c.Accepted == 0 && c.Rejected > 0 {
		status = http.StatusBadRequest
	}
	c.OK = c.Error == ""
	writeJSON(w, status, c)
}
