package quant

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"github.com/buddy-avatar/buddy/raster/internal/frames"
	"github.com/buddy-avatar/buddy/raster/internal/pixel"
)

// Unpainted is the index that leaves a GIF's pixel as it is. The palette follows it.
const Unpainted = 0

// An Indexer maps pixels to a GIF's palette, remembering the answer for each
// bucket. Any number of goroutines may index rows at once.
type Indexer struct {
	palette
	scorers [0x100]scorer
	pinned  int                              // how many colours, from index 1
	snap    int32                            // see Recipe
	known   [opaqueBuckets / 4]atomic.Uint32 // four indices each; Unpainted until worked out
	crowded []uint32                         // buckets with several pinned colours, never remembered
}

// NewIndexer returns the indexer of one palette for all of a film.
func NewIndexer(ctx context.Context, f *frames.Film, painters []*frames.Painter, r Recipe) (*Indexer, error) {
	q, pinned, err := survey(ctx, f, painters, &r, false)
	if err != nil {
		return nil, err
	}
	x := new(Indexer)
	x.Choose(q, pinned, &r)
	return x, nil
}

// Choose starts afresh with a palette for the colours that q has counted.
func (x *Indexer) Choose(q *Quantizer, pinned []pixel.Pixel, r *Recipe) {
	colours := q.choose(pinned, r)
	if len(pinned) > 1 && r.Samples > 0 { // a frame uses all of a palette of its own
		rampFirst(colours[len(pinned):], colours[0], colours[1])
	}
	x.set(colours)
	x.pixels = x.pixels[:0]
	for i, c := range colours {
		x.pixels, x.scorers[1+i] = append(x.pixels, pixel.Pixel(c.r|c.g<<8|c.b<<16)|pixel.Opaque), newScorer(c, 1+i)
	}

	x.pinned, x.snap, x.crowded = len(pinned), r.Snap, crowdedBuckets(x.crowded[:0], pinned)
	clear(x.known[:])
	for i, c := range pinned {
		x.remember(bucket(c), uint8(1+i))
	}
}

// crowdedBuckets appends the buckets that have more than one of some colours.
func crowdedBuckets(dst []uint32, colours []pixel.Pixel) []uint32 {
	for i, c := range colours {
		if slices.ContainsFunc(colours[:i], func(p pixel.Pixel) bool { return bucket(p) == bucket(c) }) {
			dst = append(dst, bucket(c))
		}
	}
	return dst
}

// rampFirst sorts colours by their distance from the line through a and b, the
// background and the ink. A frame without ribbons then has only low indices,
// and can be written with shorter codes.
func rampFirst(colours []colour, a, b colour) {
	squared := func(v int64) int64 { return v * v }
	// Sixteen times the squared area of the triangle a, b, c, by Heron's formula.
	offLine := func(c colour) int64 {
		ab, ac, bc := int64(a.distance(b)), int64(a.distance(c)), int64(b.distance(c))
		return 4*ab*ac - squared(ab+ac-bc)
	}
	slices.SortStableFunc(colours, func(c, d colour) int { return cmp.Compare(offLine(c), offLine(d)) })
}

func (x *Indexer) remember(bucket uint32, index uint8) {
	if !slices.Contains(x.crowded, bucket) {
		x.known[bucket/4].Or(uint32(index) << (bucket % 4 * 8))
	}
}

// search returns the index for a colour whose bucket is not known.
func (x *Indexer) search(c pixel.Pixel) uint8 {
	if slices.Contains(x.crowded, opaqueBucket(c)) {
		return uint8(1 + x.nearest(opaqueColour(c)))
	}
	// Asking for the centre makes the answer independent of who asked first.
	want := opaqueColour(bucketCentre(c | pixel.Opaque))
	best := x.nearest(want)
	if best >= x.pinned {
		reach := x.colours[best].distance(want) + x.snap
		for i, pinned := range x.colours[:x.pinned] {
			if d := pinned.distance(want); d < reach {
				best, reach = i, d
			}
		}
	}
	x.remember(opaqueBucket(c), uint8(1+best))
	return uint8(1 + best)
}

// IndexRow writes an index to dst for each pixel of row. An edge pixel keeps the
// index it has in shown if that adds less than slack to its squared error,
// unless it is to have a pinned colour. Nor does it after a pixel that changes,
// where there is no unpainted run to lengthen and so little to save.
func (x *Indexer) IndexRow(dst, row, shown []byte, slack int32) {
	row, shown = row[:len(dst)*pixel.Size:len(dst)*pixel.Size], shown[:len(dst)]
	allowed, urgent := score(slack)<<scoreShift, score(x.pinned) // indices up to urgent are painted at once
	if slack == 0 {
		urgent = 0xff
	}
	var changed score // negative after a pixel that changes
	for i := 0; uint(i) < uint(len(dst)); {
		c, index := pixel.At(row, i), uint8(Unpainted)
		if visible(c) {
			bucket := opaqueBucket(c)
			if index = uint8(x.known[bucket/4].Load() >> (bucket % 4 * 8)); index == Unpainted {
				index = x.search(c)
			}
		}
		if pixel.IsFlat(row, i, c) {
			if int(index) <= x.pinned && visible(c) && x.pixels[index-1] != c|pixel.Opaque {
				index = uint8(1 + x.nearest(opaqueColour(c))) // only edges snap
			}
			i, changed = pixel.FillRun(dst, row, i, index), 0
			continue
		}
		old := shown[i]
		added := x.scorers[old].minus(x.scorers[index]).score(pack(c))
		keep := uint8(((added - allowed) & (urgent - score(index)) &^ changed) >> 63) // all ones, or none
		dst[i], changed = index^(index^old)&keep, -score((index^old)&^keep)
		i++
	}
}
