package quant

import (
	"context"
	"math"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/buddy-avatar/buddy/raster/internal/frames"
	"github.com/buddy-avatar/buddy/raster/internal/pixel"
)

// A Reducer maps pixels to one set of colours, alpha included, for all of a film.
// A pixel's colour so does not depend on its frame, and nothing flickers. It is
// safe for concurrent use.
type Reducer struct {
	palette
	slack, step int32
	pinned      [0x100]bool // by index
	steady      [0x100]bool // pinned, or the rim of such a colour
	known       []uint32    // for each of two buckets, isKnown and an index; shared atomically
	crowded     []uint32    // buckets with several pinned colours, never remembered
}

const isKnown = 0x100

// NewReducer returns the reducer of a film. Its colours are all different, and
// each is followed by a similar one.
func NewReducer(ctx context.Context, f *frames.Film, painters []*frames.Painter, recipe Recipe) (*Reducer, error) {
	q, pinned, err := survey(ctx, f, painters, &recipe, true)
	if err != nil {
		return nil, err
	}
	r := &Reducer{slack: recipe.Slack, step: max(recipe.Step, 1), crowded: crowdedBuckets(nil, pinned)}
	r.pixels = slices.Clone(pinned)
	for _, c := range q.choose(pinned, &recipe)[len(pinned):] {
		if p := r.entryFor(c, pinned); !slices.Contains(r.pixels, p) {
			r.pixels = append(r.pixels, p)
		}
	}
	r.known = q.slots                     // empty again, and the pages that these colours need are mapped already
	if len(r.pixels) < recipe.Colours/2 { // a plain picture shows small errors, and has few bytes to save
		r.slack /= 4
	}
	chain(r.pixels)
	colours := make([]colour, len(r.pixels))
	for i, p := range r.pixels {
		r.steady[i] = slices.Contains(pinned, p) || slices.Contains(pinned, p|pixel.Opaque)
		if colours[i], r.pinned[i] = colourOf(p), slices.Contains(pinned, p); r.pinned[i] {
			r.remember(bucket(p), uint8(i))
		}
	}
	r.set(colours)
	return r, nil
}

// entryFor returns a pixel near c. That is a pinned colour with c's alpha if it is
// about as near as any, so that the rim of a flat shape has exactly its colour.
func (r *Reducer) entryFor(c colour, pinned []pixel.Pixel) pixel.Pixel {
	const tint = 6 // a squared distance that cannot be seen
	p, alpha := c.pixel(r.step), c.pixel(1).Alpha()
	for _, flat := range pinned {
		if rim := flat.WithAlpha(alpha); flat != 0 && alpha < 0xff && colourOf(rim).distance(c) <= colourOf(p).distance(c)+tint {
			return rim
		}
	}
	return p
}

// chain orders pixels so that each differs little from the one before. WebP
// stores a palette as differences.
func chain(pixels []pixel.Pixel) {
	cost := func(p, q pixel.Pixel) (sum int) {
		for shift := 0; shift < 32; shift += 8 {
			d := int(int8(p>>shift - q>>shift))
			sum += bits.Len(uint(d * d))
		}
		return sum
	}
	for i := 1; i < len(pixels); i++ {
		best, least := i, math.MaxInt
		for k := i; k < len(pixels); k++ {
			if c := cost(pixels[i-1], pixels[k]); c < least {
				best, least = k, c
			}
		}
		pixels[i], pixels[best] = pixels[best], pixels[i]
	}
}

func (r *Reducer) remember(bucket uint32, index uint8) {
	if !slices.Contains(r.crowded, bucket) {
		atomic.OrUint32(&r.known[bucket/2], (isKnown|uint32(index))<<(bucket%2*16))
	}
}

// search returns the index for a pixel whose bucket is not known.
func (r *Reducer) search(p pixel.Pixel) uint8 {
	if slices.Contains(r.crowded, bucket(p)) {
		return uint8(r.nearest(colourOf(p)))
	}
	// Asking for the centre makes the answer independent of who asked first.
	index := uint8(r.nearest(colourOf(bucketCentre(p))))
	r.remember(bucket(p), index)
	return index
}
