// Package gif writes films as GIF.
package gif

import (
	"context"
	"encoding/binary"
	"image"
	"io"
	"math/bits"
	"time"

	"github.com/buddy-avatar/buddy/raster/internal/frames"
	"github.com/buddy-avatar/buddy/raster/internal/pixel"
	"github.com/buddy-avatar/buddy/raster/internal/quant"
)

// MaxRate is the most frames a second. Browsers play a delay under 20 ms as 100 ms.
const MaxRate = 50

// unpainted is the index that leaves a pixel as it is.
const unpainted = quant.Unpainted

// Encode writes f to w.
func Encode(ctx context.Context, w io.Writer, f *frames.Film, r quant.Recipe) error {
	ticks, err := frames.Clock{Format: "a GIF", Tick: 10 * time.Millisecond, MaxRate: MaxRate}.Ticks(f)
	if err != nil {
		return err
	}
	g, painters := &stream{Film: f, recipe: r, ticks: ticks}, f.Painters()
	if r.Samples > 0 {
		if g.shared, err = quant.NewIndexer(ctx, f, painters, r); err != nil {
			return err
		}
	} else {
		g.pinned = quant.Pin(nil, f.Flat(), false)
	}
	workers := make([]*worker, len(painters))
	for i, p := range painters {
		workers[i] = newWorker(g, p)
	}
	return frames.Write(ctx, w, f, workers, (*worker).encodeBatch, g.header(), []byte{';'})
}

// A stream is what all the frames of a GIF have in common.
type stream struct {
	*frames.Film
	recipe quant.Recipe
	ticks  int64          // in the whole loop
	shared *quant.Indexer // nil if each frame has its own
	pinned []pixel.Pixel  // colours that those have exactly
}

func (g *stream) header() []byte {
	const eightBitChannels = 0x70
	h := appendPoint([]byte("GIF89a"), image.Pt(g.Width, g.Height))
	if g.shared == nil {
		h = append(h, eightBitChannels, unpainted, 0)
	} else {
		h = append(h, eightBitChannels|tableFlags(g.shared.Colours()), unpainted, 0)
		h = g.appendTable(h, g.shared.Colours())
	}
	if g.Frames > 1 && !g.Once {
		h = append(h, "!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"...) // loop for ever
	}
	return h
}

// appendFrameHeader appends what comes before a frame's image data. A frame
// with a palette of its own gives it as local.
func (g *stream) appendFrameHeader(dst []byte, frame int, area image.Rectangle, local []pixel.Pixel) []byte {
	const transparent, keep, clearAfter = 1, 1 << 2, 2 << 2
	flags := byte(transparent | keep)
	switch {
	case !g.Opaque && g.Once && frame == g.Frames-1: // it must stay
	case !g.Opaque: // painting cannot make a pixel transparent again
		flags = transparent | clearAfter
	case frame == 0:
		flags = keep
	}
	dst = append(dst, '!', 0xf9, 4, flags)
	dst = binary.LittleEndian.AppendUint16(dst, uint16(frames.Delay(g.ticks, frame, g.Frames)))
	dst = append(dst, unpainted, 0, ',')
	dst = appendPoint(appendPoint(dst, area.Min), area.Size())
	if local == nil {
		return append(dst, 0)
	}
	return g.appendTable(append(dst, tableFlags(local)), local)
}

// tableBits returns the size of an index to some colours, which follow
// unpainted. GIF's least is 2.
func tableBits(colours []pixel.Pixel) int { return max(bits.Len(uint(len(colours))), 2) }

// tableFlags announces a colour table.
func tableFlags(colours []pixel.Pixel) byte { return 0x80 | byte(tableBits(colours)-1) }

// appendTable appends a colour table, padded to a power of two.
func (g *stream) appendTable(dst []byte, colours []pixel.Pixel) []byte {
	// Viewers that ignore transparency then show the background.
	dst = append(dst, byte(g.Background), byte(g.Background>>8), byte(g.Background>>16))
	for _, c := range colours {
		dst = append(dst, byte(c), byte(c>>8), byte(c>>16))
	}
	return append(dst, make([]byte, 3*(1<<tableBits(colours)-1-len(colours)))...)
}

func appendPoint(dst []byte, p image.Point) []byte {
	return binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(dst, uint16(p.X)), uint16(p.Y))
}
