package png

import (
	"context"
	"encoding/binary"
	"image"
	"io"
	"time"

	"github.com/klauspost/compress/zlib"

	"github.com/buddy-avatar/buddy/raster/internal/frames"
	"github.com/buddy-avatar/buddy/raster/internal/quant"
)

// MaxRate is the most frames a second. Browsers play a delay of 10 ms or less as 100 ms.
const MaxRate = 90

// tick is the unit of delays. Browsers cut each to whole milliseconds, so a
// thirtieth of a second would run fast.
const tick = time.Millisecond

// EncodeAnimated writes f to w as an APNG. Given a recipe, it makes do with a
// palette even if f has too many colours for one.
func EncodeAnimated(ctx context.Context, w io.Writer, f *frames.Film, level int, r *quant.Recipe) error {
	a, painters := &animation{Film: f, level: level}, f.Painters()
	var err error
	if a.ticks, err = (frames.Clock{Format: "an APNG", Tick: tick, MaxRate: MaxRate}).Ticks(f); err != nil {
		return err
	}
	var reducer *quant.Reducer
	if r == nil {
		a.format, err = FormatOf(ctx, f)
	} else if reducer, err = quant.NewReducer(ctx, f, painters, *r); err == nil {
		a.format = new(Format)
		for _, c := range reducer.Colours() {
			a.format.Admit(c)
		}
	}
	if err != nil {
		return err
	}

	header := a.format.appendHeader(nil, f.Bounds().Size())
	if f.Frames > 1 {
		header = appendChunk(header, "acTL", words(f.Frames, f.Plays()))
	}
	workers := make([]*worker, len(painters))
	for i, p := range painters {
		workers[i] = &worker{animation: a, Tracker: frames.NewTracker(p)}
		if reducer != nil {
			workers[i].indexed = reducer.NewImage()
		}
	}
	return frames.Write(ctx, w, f, workers, (*worker).encodeBatch, header, appendChunk(nil, "IEND"))
}

// An animation is what all the frames of an APNG have in common.
type animation struct {
	*frames.Film
	level  int
	ticks  int64 // in the whole loop
	format *Format
}

// appendFrame appends a frame whose image data replaces an area.
func (a *animation) appendFrame(dst []byte, frame int, area image.Rectangle, data []byte) []byte {
	fraction := binary.BigEndian.AppendUint16(nil, uint16(frames.Delay(a.ticks, frame, a.Frames)))
	fraction = binary.BigEndian.AppendUint16(fraction, uint16(time.Second/tick))

	const keep, replace = 0, 0
	sequence := max(2*frame-1, 0) // the first frame's data has no number
	if a.Frames > 1 {
		dst = appendChunk(dst, "fcTL", words(sequence, area.Dx(), area.Dy(), area.Min.X, area.Min.Y), fraction, []byte{keep, replace})
	}
	if frame == 0 {
		return appendChunk(dst, "IDAT", data)
	}
	return appendChunk(dst, "fdAT", words(sequence+1), data)
}

// A worker encodes batches of frames.
type worker struct {
	*animation
	*frames.Tracker
	indexed *quant.Image // nil if nothing may be lost
	quick   quickDeflater
	data    []byte
}

func (w *worker) encodeBatch(batch int, dst []byte) []byte {
	for frame, area := range w.Changes(batch) {
		if area.Empty() { // a frame needs a pixel
			area = image.Rect(0, 0, 1, 1)
		}
		dst = w.appendFrame(dst, frame, area, w.compress(area))
	}
	return dst
}

// compress returns the image data of an area, which is valid until the next call.
func (w *worker) compress(area image.Rectangle) []byte {
	if w.format.Direct && w.level < zlib.BestCompression {
		return w.quick.compress(w.format, w.Shown, area)
	}
	d := newDeflater(w.level)
	defer d.release()
	if w.indexed == nil {
		d.add(w.format, w.Shown, area)
	} else {
		w.indexed.Reduce(w.Shown, area)
		w.indexed.Lengthen()
		d.addIndices(w.indexed.Indices, area.Dx())
	}
	w.data = append(w.data[:0], d.finish()...)
	return w.data
}
