package raster

import (
	"bytes"
	"image"
)

// A gifWorker encodes frames of a GIF. What it writes for a frame depends on
// that frame and the one before alone, so it does not matter which worker does it.
type gifWorker struct {
	*gifStream
	painter *Painter
	next    int // the frame after the last one encoded; 0 before any

	// An index for every pixel. Where the two agree, the screen needs no change.
	now, before *image.Alpha
	indexer     indexer
	local       *localPalette // if the frames share none

	packedNow, packedBefore []byte
	coder                   lzwCoder
}

func newGIFWorker(g *gifStream) *gifWorker {
	w := &gifWorker{gifStream: g, painter: NewPainter(g.Film), now: image.NewAlpha(g.Bounds()), before: image.NewAlpha(g.Bounds())}
	if g.quality == Best {
		w.local = &localPalette{shown: image.NewNRGBA(g.Bounds())}
	}
	return w
}

func (w *gifWorker) encodeBatch(batch int, dst []byte) []byte {
	from, to := w.batch(batch)
	if w.next == 0 {
		w.painter.forget()
		if w.local == nil {
			w.indexer.use(w.shared, w.pinned)
		}
	}
	if from != w.next && w.opaque() {
		w.skipTo(from - 1)
	}
	for frame := from; frame < to; frame++ {
		dst = w.appendFrame(dst, frame)
	}
	w.next = to
	return dst
}

// skipTo takes a frame to be on screen without encoding it.
func (w *gifWorker) skipTo(frame int) {
	w.painter.Paint(frame)
	if w.local == nil {
		w.indexDamage()
	}
	w.show(w.damaged())
}

func (w *gifWorker) appendFrame(dst []byte, frame int) []byte {
	m := w.painter.Paint(frame)
	area, p, local := w.damaged(), w.shared, (*palette)(nil)
	if w.local == nil {
		w.indexDamage()
	} else {
		w.local.index(w, m, area)
		p, local = &w.local.palette, &w.local.palette
	}
	changed := differingPixels(w.now, w.before, area)
	if changed.Empty() { // a frame needs a pixel
		changed = image.Rect(0, 0, 1, 1)
		w.packedNow, w.packedBefore = append(w.packedNow[:0], unpainted), append(w.packedBefore[:0], unpainted)
	} else {
		w.packedNow, w.packedBefore = pack(w.packedNow, w.now, changed), pack(w.packedBefore, w.before, changed)
	}
	if w.opaque() {
		w.show(changed)
	}
	dst = w.appendFrameHeader(dst, frame, changed, local)
	return w.coder.encode(dst, w.packedNow, w.packedBefore, p.bits())
}

// damaged returns where the frame just painted may differ from the screen,
// which a transparent GIF clears between frames.
func (w *gifWorker) damaged() (area image.Rectangle) {
	if !w.opaque() {
		return w.Bounds()
	}
	for _, r := range w.painter.damage {
		area = area.Union(r)
	}
	return area
}

func (w *gifWorker) indexDamage() {
	for _, r := range w.painter.damage {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			w.indexer.indexRow(indexRow(w.now, r, y), rowOf(w.painter.image, r, y))
		}
	}
}

// show notes that an area of the frame just painted is on screen.
func (w *gifWorker) show(area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		if w.local == nil {
			copy(indexRow(w.before, area, y), indexRow(w.now, area, y))
		} else {
			copy(rowOf(w.local.shown, area, y), rowOf(w.painter.image, area, y))
		}
	}
}

// indexRow returns m's row y between the sides of r.
func indexRow(m *image.Alpha, r image.Rectangle, y int) []byte {
	return m.Pix[m.PixOffset(r.Min.X, y):][:r.Dx()]
}

// pack returns the rows of an area end to end, in dst's memory.
func pack(dst []byte, m *image.Alpha, area image.Rectangle) []byte {
	dst = dst[:0]
	for y := area.Min.Y; y < area.Max.Y; y++ {
		dst = append(dst, indexRow(m, area, y)...)
	}
	return dst
}

// differingPixels returns the smallest part of area that has every pixel in
// which a and b differ.
func differingPixels(a, b *image.Alpha, area image.Rectangle) image.Rectangle {
	left, right, top, bottom := area.Dx(), 0, area.Max.Y, area.Min.Y
	for y := area.Min.Y; y < area.Max.Y; y++ {
		rowA, rowB := indexRow(a, area, y), indexRow(b, area, y)
		if bytes.Equal(rowA, rowB) {
			continue
		}
		top, bottom = min(top, y), y+1
		left = commonPrefix(rowA[:left], rowB[:left])
		if !bytes.Equal(rowA[right:], rowB[right:]) {
			for right = len(rowA); rowA[right-1] == rowB[right-1]; right-- {
			}
		}
	}
	return image.Rectangle{image.Pt(area.Min.X+left, top), image.Pt(area.Min.X+right, bottom)}
}
