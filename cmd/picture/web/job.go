package web

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/buddy-avatar/buddy/cmd/internal/response"
)

// A job is a request that has been understood, and is yet to be drawn.
type job struct {
	contentType string
	sharing     response.Sharing
	cost        cost
	write       func(context.Context, io.Writer) error
}

// draw returns the answer for k. Text is compressed as it is written, so only
// what will be sent is ever held. A crowded server has no room for a large answer.
func (j job) draw(ctx context.Context, k key, crowded bool) (_ *answer, err error) {
	defer func() { // net/http guards only its own goroutines
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	var body bytes.Buffer
	out := &guard{ctx: ctx, w: &body, limit: maxBodyBytes, past: errTooLarge}
	if crowded {
		out.limit, out.past = largeBytes, errBusy
	}
	err = response.Encode(out, k.gzip, func(w io.Writer) error { return j.write(ctx, w) })
	if err := cmp.Or(out.err, err); err != nil {
		return nil, err
	}
	return &answer{Answer: response.New(body.Bytes(), j.contentType, k.gzip, j.sharing)}, nil
}

// A guard stops an encoder that writes too much, or for nobody.
type guard struct {
	ctx   context.Context
	w     io.Writer
	limit int   // the bytes that are left
	past  error // what to say when they run out
	err   error // why it stopped, which the encoder may not pass on as it is
}

// Reserve makes g a [picture.Reserver].
func (g *guard) Reserve(bytes int64) error {
	if bytes > int64(g.limit) {
		g.err = g.past
	}
	g.err = cmp.Or(g.err, g.ctx.Err())
	return g.err
}

func (g *guard) Write(p []byte) (int, error) {
	if err := g.Reserve(int64(len(p))); err != nil {
		return 0, err
	}
	g.limit -= len(p)
	return g.w.Write(p)
}
