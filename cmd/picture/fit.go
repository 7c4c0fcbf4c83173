package picture

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"math"
)

const (
	// leastRate is as far as a preset lowers the frame rate to save bytes. Below
	// it the ribbons no longer read as motion.
	leastRate = 10
	// A first try of more than mostSaving times the limit is given up: a palette
	// saves two thirds, and the least rate at most eight ninths.
	mostSaving = 32
)

// MaxBytes returns the most that a file of p may have, or 0 if there is no limit.
// An atlas's JSON does not count.
func (p *Picture) MaxBytes() int64 {
	if limit := p.spec.Preset.maxBytesAt(p.Avatar.Side()); limit > 0 {
		return min(limit, cmp.Or(p.spec.MaxBytes, math.MaxInt64))
	}
	return p.spec.MaxBytes
}

func (p *Picture) tooLarge(file int) error {
	name, limit := cmp.Or(p.Path(file), p.title()), p.MaxBytes()
	if limit == p.spec.MaxBytes {
		return fmt.Errorf("%s would be over max-bytes %d (lower size, fps, duration or quality)", name, limit)
	}
	return fmt.Errorf("%s would be over the %d bytes that %s takes (lower fps, duration or quality)", name, limit, p.spec.Preset)
}

// encodeToFit encodes a preset's animation until it is small enough. An APNG
// first gives up colours, and then any format gives up frames.
func (e *encoder) encodeToFit(w io.Writer) error {
	limit := e.MaxBytes()
	for lesser := *e.Picture; ; {
		var held bytes.Buffer
		if err := e.encode(&meter{ctx: e.ctx, w: &held, limit: mostSaving * limit}, 0); err != nil {
			return err
		}
		switch size := int64(held.Len()); {
		case size <= limit || limit == 0:
			_, err := held.WriteTo(w)
			return err
		case e.film.Frames == 1:
			return e.tooLarge(0)
		case e.Format.suits(".png") && !e.paletted:
			e.paletted = true
			continue
		case e.spec.FPS != 0 || lesser.FPS <= leastRate:
			return e.tooLarge(0)
		default:
			// Bytes are nearly in proportion to frames. Whole hundredths of a second
			// keep a GIF's frames evenly timed.
			delay := 100 * e.film.Length.Seconds() / float64(e.film.Frames)
			lesser.FPS = max(100/math.Ceil(delay*float64(size)/float64(limit)), leastRate)
		}
		var err error
		if e.subject, err = lesser.newSubject(); err != nil {
			return err
		}
	}
}
