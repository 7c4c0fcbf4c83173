package picture

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"math"

	"github.com/buddy-avatar/buddy/raster"
)

const (
	// leastRate is as far as a preset lowers the frame rate to save bytes. Below
	// it the ribbons no longer read as motion.
	leastRate = 10
	// A try of more than mostSaving times the limit is given up: the least rate
	// saves at most eleven twelfths.
	mostSaving = 12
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

// mayDropColours reports whether an animation that is too large may be tried again
// with a palette. Only a preset overrules a quality that was asked for.
func (e *encoder) mayDropColours() bool {
	return e.Format.palette && e.MaxBytes() > 0 && !e.numbered() && !e.spec.Atlas &&
		(e.quality == raster.Normal || e.spec.Preset != nil && e.quality != raster.Small)
}

// encodeToFit encodes an animation until it is small enough. WebP and APNG first
// give up colours, and then under a preset any format gives up frames.
func (e *encoder) encodeToFit(w io.Writer) error {
	limit := e.MaxBytes()
	for lesser := *e.Picture; ; {
		var held bytes.Buffer
		try := &meter{ctx: e.ctx, w: &held, limit: limit}
		mayDropFrames := e.spec.Preset != nil && e.spec.FPS == 0 && lesser.FPS > leastRate && e.film != nil && e.film.Frames > 1
		if mayDropFrames && !e.mayDropColours() {
			try.limit *= mostSaving // its size tells how many to drop
		}
		switch err := e.encode(try, 0); {
		case try.full() && e.mayDropColours():
			e.quality = raster.Small
			continue
		case err != nil:
			return err
		case try.size <= limit || limit == 0:
			_, err := held.WriteTo(w)
			return err
		}
		// Bytes are nearly in proportion to frames. Whole hundredths of a second
		// keep a GIF's frames evenly timed.
		delay := 100 * e.film.Length.Seconds() / float64(e.film.Frames)
		lesser.FPS = max(100/math.Ceil(delay*float64(try.size)/float64(limit)), leastRate)
		var err error
		if e.subject, err = lesser.newSubject(); err != nil {
			return err
		}
	}
}

// fitAtlas lowers the default rate of a sprite sheet until every phone can load
// it. If no rate will do, it keeps the one it has and says so.
func (p *Picture) fitAtlas(s *subject) *subject {
	const side = raster.PortableAtlasSide
	room := raster.AtlasFrames(p.Avatar.Side(), side)
	if s.atlas == nil || s.frames <= room {
		return s
	}
	lesser := *p
	for _, lesser.FPS = range []float64{20, 15, 12, leastRate} { // which divide the 60 Hz of most displays
		if p.spec.FPS != 0 {
			break
		}
		if fewer, err := lesser.newSubject(); err == nil && fewer.frames <= room {
			p.Notes = append(p.Notes, fmt.Sprintf("fps lowered from %v to %v, so that the sheet fits the %d px that phones can load", p.FPS, lesser.FPS, side))
			p.FPS = lesser.FPS
			return fewer
		}
	}
	p.Notes = append(p.Notes, fmt.Sprintf("the sheet is %d px wide, and many phones load at most %d (lower size or fps, or write one state to a sheet)", s.atlas.Size().X, side))
	return s
}
