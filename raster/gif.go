package raster

import (
	"cmp"
	"context"
	"encoding/binary"
	"image"
	"io"
	"math"
	"slices"
	"time"
)

// MaxGIFRate is the most frames a second that a GIF can have. Browsers play a
// delay under 20 ms as 100 ms.
const MaxGIFRate = 50

var gifClock = clock{"a GIF", 10 * time.Millisecond, MaxGIFRate}

const (
	// maxPinned leaves a film with very many inks some colours for its edges.
	maxPinned = 128
	// panelRun is how many equal pixels in a row make a backdrop's colour a pinned one.
	panelRun = 48
)

// EncodeGIF writes f to w as a GIF that loops for ever, and stops at the first
// write error.
//
// The background and the inks are exact in every frame. On an opaque background
// edges are blended with it. On any other, a pixel is either its full colour or
// transparent, so that the picture has no halo on a page of any colour.
func EncodeGIF(ctx context.Context, w io.Writer, f *Film, o *Options) error {
	if err := cmp.Or(f.check(math.MaxUint16), o.check()); err != nil {
		return err
	}
	ticks, err := gifClock.loopTicks(f)
	if err != nil {
		return err
	}
	g := &gifStream{Film: f, recipe: recipeFor(f, o.quality()), ticks: ticks, matte: f.opaque()}
	g.pin()

	workers := make([]*gifWorker, f.workers(f.batches()))
	for i := range workers {
		workers[i] = newGIFWorker(g)
	}
	if g.recipe.samples > 0 {
		if err := g.chooseSharedPalette(ctx, workers); err != nil {
			return err
		}
	}
	if _, err := w.Write(g.header()); err != nil {
		return err
	}
	return writeBatches(ctx, w, f, o, workers, (*gifWorker).encodeBatch, []byte{';'})
}

// A gifStream is what all the frames of a GIF have in common.
type gifStream struct {
	*Film
	recipe recipe
	ticks  int64    // in the whole loop
	matte  bool     // every pixel is opaque, so a frame need paint only what it changes
	pinned []pixel  // colours that every palette has exactly
	shared *indexer // nil if each frame has its own
}

// pin lists the background, the inks, and the colours of the backdrop's panels.
func (g *gifStream) pin() {
	add := func(c pixel) {
		if len(g.pinned) < maxPinned && !slices.Contains(g.pinned, c) {
			g.pinned = append(g.pinned, c)
		}
	}
	if toPixel(g.Background).visible() {
		add(solid(g.Background))
	}
	for _, cell := range g.Cells {
		add(solid(cell.Ink))
	}
	var runs []tally
	for y := 0; g.Backdrop != nil && y < g.Height; y++ {
		runs = appendTallies(runs[:0], rowOf(g.Backdrop, g.Bounds(), y))
		for _, run := range runs {
			if run.count >= panelRun {
				add(run.colour)
			}
		}
	}
}

// chooseSharedPalette makes one palette from a sample of the frames.
func (g *gifStream) chooseSharedPalette(ctx context.Context, workers []*gifWorker) error {
	samples := g.recipe.samples
	rowStep := 1 + g.Height/200 // neighbouring rows of a large picture tell the same
	q := newQuantizer()
	err := inOrder(workers, samples, func(w *gifWorker, i int, dst []tally) []tally {
		m := w.painter.Paint((2*i + 1) * g.Frames / (2 * samples))
		for y := i % rowStep; y < g.Height; y += rowStep {
			dst = appendTallies(dst, rowOf(m, m.Rect, y))
		}
		return dst
	}, func(_ int, tallies []tally) error {
		q.add(tallies, g.pinned, g.recipe.snap)
		return ctx.Err()
	})
	if err != nil {
		return err
	}
	g.shared = new(indexer)
	q.choose(&g.shared.palette, maxColours, g.pinned, &g.recipe)
	g.shared.reset(g.pinned, g.recipe.snap)
	return nil
}

func (g *gifStream) header() []byte {
	const eightBitChannels = 0x70
	h := appendPoint([]byte("GIF89a"), image.Pt(g.Width, g.Height))
	if g.shared == nil {
		h = append(h, eightBitChannels, unpainted, 0)
	} else {
		h = append(h, eightBitChannels|tableFlags(&g.shared.palette), unpainted, 0)
		h = g.shared.appendTable(h, toPixel(g.Background))
	}
	if g.Frames > 1 {
		h = append(h, "!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"...) // loop for ever
	}
	return h
}

// appendFrameHeader appends what comes before a frame's image data. A frame
// with a palette of its own gives it as local.
func (g *gifStream) appendFrameHeader(dst []byte, frame int, area image.Rectangle, local *palette) []byte {
	const transparent, keep, clearAfter = 1, 1 << 2, 2 << 2
	flags := byte(transparent | keep)
	switch {
	case !g.matte: // painting cannot make a pixel transparent again
		flags = transparent | clearAfter
	case frame == 0:
		flags = keep
	}
	dst = append(dst, '!', 0xf9, 4, flags)
	dst = binary.LittleEndian.AppendUint16(dst, uint16(delay(g.ticks, frame, g.Frames)))
	dst = append(dst, unpainted, 0, ',')
	dst = appendPoint(appendPoint(dst, area.Min), area.Size())
	if local == nil {
		return append(dst, 0)
	}
	return local.appendTable(append(dst, tableFlags(local)), toPixel(g.Background))
}

// tableFlags announces a colour table.
func tableFlags(p *palette) byte { return 0x80 | byte(p.bits()-1) }

func appendPoint(dst []byte, p image.Point) []byte {
	return binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(dst, uint16(p.X)), uint16(p.Y))
}
