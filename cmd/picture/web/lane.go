package web

import (
	"context"
	"errors"
	"sync/atomic"
	"time"
)

var errBusy = errors.New("the server is busy (try again in a second)")

// A lane runs a few tasks at once and lets a bounded number wait, in order.
// Heavy renders have a lane of their own, so that light ones can pass them.
type lane struct {
	running  chan struct{}
	admitted atomic.Int64 // running or waiting
	limit    int64
}

func newLane(running, waiting int) *lane {
	return &lane{running: make(chan struct{}, running), limit: int64(running + waiting)}
}

// run calls f when its turn comes, unless the lane is full or slow, or ctx ends first.
func (l *lane) run(ctx context.Context, f func() error) error {
	defer l.admitted.Add(-1)
	if l.admitted.Add(1) > l.limit {
		return errBusy
	}
	select {
	case l.running <- struct{}{}:
		defer func() { <-l.running }()
		return f()
	case <-time.After(maxWait):
		return errBusy
	case <-ctx.Done():
		return ctx.Err()
	}
}
