package raster

import (
	"image"
	"iter"
)

// A localPalette gives each frame a palette for just the pixels that it changes.
type localPalette struct {
	palette
	quantizer quantizer
	shown     *image.NRGBA // the frame on screen, before it was given a palette
	tallies   []tally
}

// index chooses the palette for an area of m, and fills in that area of the
// worker's two index planes.
func (l *localPalette) index(w *gifWorker, m *image.NRGBA, area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row, shown := rowOf(m, area, y), rowOf(l.shown, area, y)
		l.tallies = l.tallies[:0]
		for from, to := range changes(row, shown) {
			l.tallies = appendTallies(l.tallies, row[from*pixelBytes:to*pixelBytes])
		}
		l.quantizer.add(l.tallies, w.pinned)
	}
	l.quantizer.choose(&l.palette, w.pinned, recipe{goodEnough: 2, rounds: 2})
	w.indexer.use(&l.palette, w.pinned)

	for y := area.Min.Y; y < area.Max.Y; y++ {
		row, now, before := rowOf(m, area, y), indexRow(w.now, area, y), indexRow(w.before, area, y)
		clear(now)
		clear(before)
		for from, to := range changes(row, rowOf(l.shown, area, y)) {
			w.indexer.indexRow(now[from:to], row[from*pixelBytes:])
			// Beside a change, a pixel of the same exact colour may be painted
			// too, if that makes a run.
			if last := now[to-1]; last != unpainted && l.entries[last-1].rgb().pixel() == load(row[(to-1)*pixelBytes:]) {
				for x := range runLength(row[(to-1)*pixelBytes:]) - 1 {
					now[to+x], before[to+x] = last, last
				}
			}
			clear(before[from:to])
		}
	}
}

// changes yields the start and end of each stretch of pixels that differ
// between two rows.
func changes(row, old []byte) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for to := 0; ; {
			from := to + commonPrefix(row[to*pixelBytes:], old[to*pixelBytes:])/pixelBytes
			for to = from; to*pixelBytes < len(row) && load(row[to*pixelBytes:]) != load(old[to*pixelBytes:]); to++ {
			}
			if from == to || !yield(from, to) {
				return
			}
		}
	}
}
