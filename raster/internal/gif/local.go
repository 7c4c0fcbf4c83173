package gif

import (
	"image"
	"slices"

	"github.com/buddy-avatar/buddy/raster/internal/pixel"
	"github.com/buddy-avatar/buddy/raster/internal/quant"
)

// A localPalette gives each frame a palette for just the pixels that it changes.
type localPalette struct {
	quant.Indexer
	quantizer *quant.Quantizer
	shown     *image.NRGBA // the true colour that each pixel was last painted for
	changes   []change
	tallies   []quant.Tally
	pinned    []pixel.Pixel
}

// A change is a stretch of a row that must be painted.
type change struct{ y, from, to int }

// index chooses the palette for an area of the frame that w has just painted,
// and fills in that area of its planes.
func (l *localPalette) index(w *worker, area image.Rectangle, slack int32) {
	m := w.frame.NRGBA
	l.pinned = quant.Pin(append(l.pinned[:0], w.pinned...), w.frame.Solids, false)
	l.changes, l.tallies = l.changes[:0], l.tallies[:0]
	for y := area.Min.Y; y < area.Max.Y; y++ {
		l.findChanges(y, pixel.Row(m, area, y), pixel.Row(l.shown, area, y), slack, l.pinned)
	}
	clear(w.now.rows(area))
	clear(w.before.rows(area))
	pixels := func(m *image.NRGBA, c change) []byte {
		return pixel.Row(m, area, c.y)[c.from*pixel.Size : c.to*pixel.Size]
	}
	for _, c := range l.changes {
		l.tallies = quant.AppendTallies(l.tallies, pixels(m, c), false)
	}
	l.quantizer.Add(l.tallies, l.pinned, w.recipe.Snap)
	l.Choose(l.quantizer, l.pinned, &w.recipe)

	for _, c := range l.changes {
		now, before := w.now.row(area, c.y), w.before.row(area, c.y)
		clear(before[c.from:c.to])
		l.IndexRow(now[c.from:c.to], pixels(m, c), before[c.from:], 0)
		if w.Opaque {
			copy(pixels(l.shown, c), pixels(m, c))
		}
		// A run of a pinned colour may go on over pixels that need no painting.
		if rest := pixel.Row(m, area, c.y)[(c.to-1)*pixel.Size:]; slices.Contains(l.pinned, pixel.Load(rest)) {
			for x := range pixel.RunLength(rest) - 1 {
				now[c.to+x], before[c.to+x] = now[c.to-1], now[c.to-1]
			}
		}
	}
}

// findChanges notes where a row is further than slack from what is shown. Flat
// areas and pinned colours get no slack.
func (l *localPalette) findChanges(y int, row, shown []byte, slack int32, pinned []pixel.Pixel) {
	flat, previous := false, pixel.Pixel(0)
	for i := pixel.CommonPrefix(row, shown) / pixel.Size; i*pixel.Size < len(row); {
		rest := row[i*pixel.Size:]
		c, old := pixel.Load(rest), pixel.Load(shown[i*pixel.Size:])
		flat = c == previous && flat || pixel.IsFlat(row, i, c)
		previous = c
		if flat || c.Alpha() != old.Alpha() || quant.Distance(c, old) > slack || slices.Contains(pinned, c) {
			if last := len(l.changes) - 1; last >= 0 && l.changes[last].y == y && l.changes[last].to == i {
				l.changes[last].to++
			} else {
				l.changes = append(l.changes, change{y, i, i + 1})
			}
		}
		i += 1 + pixel.CommonPrefix(rest[pixel.Size:], shown[(i+1)*pixel.Size:])/pixel.Size
	}
}
