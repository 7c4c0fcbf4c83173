package raster

import (
	"cmp"
	"context"
	"encoding/binary"
	"image"
	"io"
	"time"
)

// MaxAPNGRate is the most frames a second that an APNG can have. Browsers play
// a delay of 10 ms or less as 100 ms.
const MaxAPNGRate = 90

// Browsers cut each delay to whole milliseconds, so a thirtieth of a second
// would run fast.
var apngClock = clock{"an APNG", time.Millisecond, MaxAPNGRate}

// EncodeAPNG writes f to w as an animated PNG that loops for ever, without loss
// and with full alpha, and stops at the first write error. A viewer that knows
// only PNG shows the first frame. A film of one frame becomes a plain PNG.
func EncodeAPNG(ctx context.Context, w io.Writer, f *Film, o *Options) error {
	return encodeAPNG(ctx, w, f, o, false)
}

// EncodePalettedAPNG is [EncodeAPNG] in 256 colours, in about a third of the
// bytes. Ribbons band as in a GIF, but edges stay soft, and the background and
// the first cell's ink are exact. A film with no more colours loses nothing.
func EncodePalettedAPNG(ctx context.Context, w io.Writer, f *Film, o *Options) error {
	return encodeAPNG(ctx, w, f, o, true)
}

func encodeAPNG(ctx context.Context, w io.Writer, f *Film, o *Options, paletted bool) error {
	if err := cmp.Or(f.check(maxPNGSide), o.check()); err != nil {
		return err
	}
	if f.Frames == 1 {
		return EncodeStrip(ctx, w, f, o)
	}
	ticks, err := apngClock.loopTicks(f)
	if err != nil {
		return err
	}
	format, err := formatOf(ctx, f)
	if err != nil {
		return err
	}
	a := &apngStream{Film: f, quality: o.quality(), ticks: ticks, format: format}
	if paletted && format.direct {
		a.reducer = newReducer(f)
		a.format = a.reducer.format()
	}

	const forEver = 0
	if _, err := w.Write(appendChunk(a.format.appendHeader(nil, f.Bounds().Size()), "acTL", words(f.Frames, forEver))); err != nil {
		return err
	}
	workers := make([]*apngWorker, f.workers(f.batches()))
	for i := range workers {
		workers[i] = &apngWorker{apngStream: a, painter: NewPainter(f), shown: image.NewNRGBA(f.Bounds())}
	}
	return writeBatches(ctx, w, f, o, workers, (*apngWorker).encodeBatch, appendChunk(nil, "IEND"))
}

// An apngStream is what all the frames of an APNG have in common.
type apngStream struct {
	*Film
	quality Quality
	ticks   int64 // in the whole loop
	format  *pngFormat
	reducer *reducer // nil if nothing may be lost
}

// appendFrame appends a frame whose image data replaces an area.
func (a *apngStream) appendFrame(dst []byte, frame int, area image.Rectangle, data []byte) []byte {
	fraction := binary.BigEndian.AppendUint16(nil, uint16(delay(a.ticks, frame, a.Frames)))
	fraction = binary.BigEndian.AppendUint16(fraction, uint16(time.Second/apngClock.tick))

	const keep, replace = 0, 0
	sequence := max(2*frame-1, 0) // the first frame's data has no number
	dst = appendChunk(dst, "fcTL", words(sequence, area.Dx(), area.Dy(), area.Min.X, area.Min.Y), fraction, []byte{keep, replace})
	if frame == 0 {
		return appendChunk(dst, "IDAT", data)
	}
	return appendChunk(dst, "fdAT", words(sequence+1), data)
}

// An apngWorker encodes frames. What it writes for one depends on that frame
// and the one before alone, so it does not matter which worker does it.
type apngWorker struct {
	*apngStream
	painter *Painter
	shown   *image.NRGBA // the frame painted last
	reduced []byte       // a row
}

func (w *apngWorker) encodeBatch(batch int, dst []byte) []byte {
	from, to := w.batch(batch)
	if from > 0 {
		w.show(from - 1)
	}
	for frame := from; frame < to; frame++ {
		area := w.show(frame)
		switch {
		case frame == 0:
			area = w.Bounds()
		case area.Empty(): // a frame needs a pixel
			area = image.Rect(0, 0, 1, 1)
		}
		d := newDeflater(w.quality)
		d.add(w.format, w.shown, area)
		dst = w.appendFrame(dst, frame, area, d.finish())
		d.release()
	}
	return dst
}

// show paints a frame into shown and returns the smallest area that has every
// pixel it changed.
func (w *apngWorker) show(frame int) (changed image.Rectangle) {
	m := w.painter.Paint(frame)
	for _, area := range w.painter.damage {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			before, now := rowOf(w.shown, area, y), rowOf(m, area, y)
			if w.reducer != nil {
				w.reduced = w.reducer.appendRow(w.reduced[:0], now)
				now = w.reduced
			}
			left, right := commonPrefix(before, now)/pixelBytes, area.Dx()-commonSuffix(before, now)/pixelBytes
			changed = changed.Union(image.Rectangle{image.Pt(area.Min.X+left, y), image.Pt(area.Min.X+right, y+1)})
			copy(before, now)
		}
	}
	return changed
}
