package main

import (
	"context"
	"io"
	"time"
)

// tidyingTime is how long work may go on after Ctrl-C before it is taken to be stuck.
const tidyingTime = 250 * time.Millisecond

// unlessInterrupted does work that Ctrl-C may not reach, such as writing to a
// pipe that nobody reads. If it gives up on the work, the program must end.
func unlessInterrupted(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return err
	case <-time.After(tidyingTime):
		return ctx.Err()
	}
}

// An interruptibleWriter gives way to Ctrl-C.
type interruptibleWriter struct {
	ctx context.Context
	w   io.Writer
}

func (w interruptibleWriter) Write(p []byte) (int, error) {
	err := unlessInterrupted(w.ctx, func() error {
		_, err := w.w.Write(p)
		return err
	})
	if err != nil {
		return 0, err
	}
	return len(p), nil
}
