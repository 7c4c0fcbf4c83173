package server

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime/debug"
	"sync"

	"github.com/klauspost/compress/gzip"
)

// A job is a request that has been understood, and is yet to be drawn.
type job struct {
	contentType string
	immutable   bool
	cost        cost
	write       func(context.Context, io.Writer) error
}

// Every visitor pays for the bytes, and only the first for the time. Over SVG
// frames, level 2 saves 4 ms a set but sends 9% more; 7 takes twice as long to save 3%.
const gzipLevel = 6

var compressors = sync.Pool{New: func() any {
	w, _ := gzip.NewWriterLevel(nil, gzipLevel)
	return w
}}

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
	if k.gzip {
		compressor := compressors.Get().(*gzip.Writer)
		compressor.Reset(out)
		err = cmp.Or(j.write(ctx, compressor), compressor.Close())
		compressor.Reset(nil) // or the pool would keep the body
		compressors.Put(compressor)
	} else {
		err = j.write(ctx, out)
	}
	if err := cmp.Or(out.err, err); err != nil {
		return nil, err
	}
	return newAnswer(k, j, body.Bytes()), nil
}

// A guard stops an encoder that writes too much, or for nobody.
type guard struct {
	ctx   context.Context
	w     io.Writer
	limit int   // the bytes that are left
	past  error // what to say when they run out
	err   error // why it stopped, which the encoder may not pass on as it is
}

func (g *guard) Write(p []byte) (int, error) {
	if g.limit -= len(p); g.limit < 0 {
		g.err = g.past
	}
	if g.err = cmp.Or(g.err, g.ctx.Err()); g.err != nil {
		return 0, g.err
	}
	return g.w.Write(p)
}
