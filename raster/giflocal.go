package raster

import (
	"image"
	"slices"
)

// A localPalette gives each frame a palette for just the pixels that it changes.
type localPalette struct {
	indexer
	quantizer *quantizer
	shown     *image.NRGBA // the true colour that each pixel was last painted for
	changes   []change
	tallies   []tally
}

// A change is a stretch of a row that must be painted.
type change struct{ y, from, to int }

// index chooses the palette for an area of the frame that w has just painted,
// and fills in that area of its planes.
func (l *localPalette) index(w *gifWorker, area image.Rectangle, slack int32) {
	m := w.painter.image
	l.changes, l.tallies = l.changes[:0], l.tallies[:0]
	for y := area.Min.Y; y < area.Max.Y; y++ {
		l.findChanges(y, rowOf(m, area, y), rowOf(l.shown, area, y), slack, w.pinned)
	}
	clear(w.now.rows(area))
	clear(w.before.rows(area))
	pixels := func(m *image.NRGBA, c change) []byte { return rowOf(m, area, c.y)[c.from*pixelBytes : c.to*pixelBytes] }
	for _, c := range l.changes {
		l.tallies = appendTallies(l.tallies, pixels(m, c))
	}
	l.quantizer.add(l.tallies, w.pinned, w.recipe.snap)
	l.quantizer.choose(&l.palette, maxColours, w.pinned, &w.recipe)
	l.reset(w.pinned, w.recipe.snap)

	for _, c := range l.changes {
		now, before := w.now.row(area, c.y), w.before.row(area, c.y)
		clear(before[c.from:c.to])
		l.indexRow(now[c.from:c.to], pixels(m, c), before[c.from:], 0)
		if w.matte {
			copy(pixels(l.shown, c), pixels(m, c))
		}
		// A run of a pinned colour may go on over pixels that need no painting.
		if rest := rowOf(m, area, c.y)[(c.to-1)*pixelBytes:]; slices.Contains(w.pinned, load(rest)) {
			for x := range runLength(rest) - 1 {
				now[c.to+x], before[c.to+x] = now[c.to-1], now[c.to-1]
			}
		}
	}
}

// findChanges notes where a row is further than slack from what is shown. Flat
// areas and pinned colours get no slack.
func (l *localPalette) findChanges(y int, row, shown []byte, slack int32, pinned []pixel) {
	flat, previous := false, pixel(0)
	for i := commonPrefix(row, shown) / pixelBytes; i*pixelBytes < len(row); {
		rest := row[i*pixelBytes:]
		c, old := load(rest), load(shown[i*pixelBytes:])
		flat = c == previous && flat || isFlat(row, i, c)
		previous = c
		if flat || c.alpha() != old.alpha() || c.rgb().distance(old.rgb()) > slack || slices.Contains(pinned, c) {
			if last := len(l.changes) - 1; last >= 0 && l.changes[last].y == y && l.changes[last].to == i {
				l.changes[last].to++
			} else {
				l.changes = append(l.changes, change{y, i, i + 1})
			}
		}
		i += 1 + commonPrefix(rest[pixelBytes:], shown[(i+1)*pixelBytes:])/pixelBytes
	}
}
