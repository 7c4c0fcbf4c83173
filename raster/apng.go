package raster

import (
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"math"
	"time"
)

// MaxAPNGRate is the most frames a second that an APNG can have. Browsers play
// a delay of 10 ms or less as 100 ms.
const MaxAPNGRate = 90

// EncodeAPNG writes f to w as an animated PNG that loops for ever, without loss
// and with full alpha, and stops at the first write error. A viewer that knows
// only PNG shows the first frame. A film of one frame becomes a plain PNG.
func EncodeAPNG(w io.Writer, f *Film, o *Options) error { return encodeAPNG(w, f, o, false) }

// EncodePalettedAPNG is [EncodeAPNG] in 256 colours, in about a third of the
// bytes. Ribbons band as in a GIF, but edges stay soft, and the background and
// the first cell's ink are exact. A film with no more colours loses nothing.
func EncodePalettedAPNG(w io.Writer, f *Film, o *Options) error { return encodeAPNG(w, f, o, true) }

func encodeAPNG(w io.Writer, f *Film, o *Options, paletted bool) error {
	if err := f.check(maxPNGSide); err != nil {
		return err
	}
	if f.Frames == 1 {
		return EncodeStrip(w, f, o)
	}
	a := &apngStream{Film: f, quality: o.quality(), length: milliseconds(f.Length)}
	switch frames := int64(f.Frames); {
	case a.length < frames*(1000/MaxAPNGRate):
		return fmt.Errorf("raster: %d frames in %v are too fast for an APNG (want at most %d a second)", f.Frames, f.Length, MaxAPNGRate)
	case a.length > frames*math.MaxUint16:
		return fmt.Errorf("raster: %d frames in %v are too slow for an APNG (want one at least every 65 s)", f.Frames, f.Length)
	}
	if a.format = formatOf(f); paletted && a.format.direct {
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
	return writeBatches(w, f, o, workers, (*apngWorker).encodeBatch, appendChunk(nil, "IEND"))
}

func milliseconds(d time.Duration) int64 { return d.Round(time.Millisecond).Milliseconds() }

// share returns a frame's part of a total. Carrying the remainder makes the
// parts add up at any frame rate.
func share(total int64, frame, frames int) int64 {
	return total*int64(frame+1)/int64(frames) - total*int64(frame)/int64(frames)
}

// An apngStream is what all the frames of an APNG have in common.
type apngStream struct {
	*Film
	quality Quality
	length  int64 // of the loop, in milliseconds
	format  *pngFormat
	reducer *reducer // nil if nothing may be lost
}

// appendFrame appends a frame whose image data replaces an area.
func (a *apngStream) appendFrame(dst []byte, frame int, area image.Rectangle, data []byte) []byte {
	// Browsers cut each delay to whole milliseconds, so a thirtieth of a second
	// would run fast.
	delay := binary.BigEndian.AppendUint16(binary.BigEndian.AppendUint16(nil, uint16(share(a.length, frame, a.Frames))), 1000)

	const keep, replace = 0, 0
	sequence := max(2*frame-1, 0) // the first frame's data has no number
	dst = appendChunk(dst, "fcTL", words(sequence, area.Dx(), area.Dy(), area.Min.X, area.Min.Y), delay, []byte{keep, replace})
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
