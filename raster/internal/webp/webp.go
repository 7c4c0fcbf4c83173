// Package webp writes lossless WebP (RFC 9649), still and animated.
//
// It is made for flat shapes with smooth edges, and spends nothing on the search
// that photographs need: a pixel is only ever compared with its neighbours.
package webp

import (
	"context"
	"errors"
	"image"
	"io"
	"math"
	"time"

	"github.com/buddy-avatar/buddy/raster/internal/frames"
	"github.com/buddy-avatar/buddy/raster/internal/quant"
)

const (
	// MaxSide is the most that libwebp writes, one less than the format holds.
	MaxSide = 1<<14 - 1
	// MaxRate is the most frames a second. Browsers play a delay of 10 ms or less as 100 ms.
	MaxRate = 90

	maxBytes = math.MaxUint32 - 1
	maxDelay = 1<<24 - 1
)

// Options say how a film is encoded.
type Options struct {
	Recipe  *quant.Recipe           // of a palette; nil if nothing may be lost
	Reserve func(bytes int64) error // if not nil, it may refuse the size so far
}

// EncodeStill writes m to w, every byte of it exactly.
func EncodeStill(w io.Writer, m *image.NRGBA) error {
	e := encoder{exact: true, opaque: m.Opaque()}
	_, err := w.Write(endChunk(e.appendLossless([]byte(riffHeader), m, m.Rect), 0))
	return err
}

// Encode writes f to w: a still if it has one frame, and otherwise an animation.
func Encode(ctx context.Context, w io.Writer, f *frames.Film, o Options) error {
	ticks, err := frames.Clock{Format: "a WebP", Tick: time.Millisecond, MaxRate: MaxRate}.Ticks(f)
	if err != nil {
		return err
	}
	painters := f.Painters()
	workers := make([]*worker, len(painters))
	for i, p := range painters {
		workers[i] = &worker{film: f, ticks: ticks, Tracker: frames.NewTracker(p), encoder: encoder{exact: f.Frames == 1, opaque: f.Opaque}}
	}
	if o.Recipe != nil {
		reducer, err := quant.NewReducer(ctx, f, painters, *o.Recipe)
		if err != nil {
			return err
		}
		for _, w := range workers {
			w.reduced = reducer.NewImage()
		}
	}

	file := newFile(f)
	err = frames.Encode(ctx, f, workers, (*worker).encodeBatch, func(data []byte) error {
		switch file.add(data); {
		case file.size > maxBytes:
			return errors.New("a WebP holds at most 4 GiB (lower its size, rate or length)")
		case o.Reserve != nil:
			return o.Reserve(file.size)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return file.writeTo(w)
}

// A worker encodes batches of frames.
type worker struct {
	*frames.Tracker
	encoder
	film    *frames.Film
	ticks   int64        // in the whole loop
	reduced *quant.Image // nil if nothing may be lost
}

func (w *worker) encodeBatch(batch int, dst []byte) []byte {
	for frame, area := range w.Changes(batch) {
		if w.film.Frames == 1 {
			return w.appendArea(dst, area)
		}
		area.Min = area.Min.Div(2).Mul(2) // a frame's corner is even
		start := len(dst)
		dst = appendFrameHeader(dst, area, int(frames.Delay(w.ticks, frame, w.film.Frames)))
		if !area.Empty() {
			dst = w.appendArea(dst, area)
		}
		dst = endChunk(dst, start)
	}
	return dst
}

func (w *worker) appendArea(dst []byte, area image.Rectangle) []byte {
	if w.reduced == nil {
		return w.appendLossless(dst, w.Shown, area)
	}
	w.reduced.Reduce(w.Shown, area)
	w.reduced.Fit()
	w.parseIndices(w.reduced.Indices, area.Dx(), w.reduced)
	return w.appendIndexed(dst, area.Size(), w.reduced.Palette)
}
