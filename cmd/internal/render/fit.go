package render

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"math"
)

// leastRate is as far as a preset lowers the frame rate to save bytes. Below it
// the ribbons no longer read as motion.
const leastRate = 10

type tooLargeError struct {
	error
	size int64
}

// byteLimit returns the lower of max-bytes and the preset's limit, or 0 if there is neither.
func (p *Picture) byteLimit() int64 {
	if p.preset == nil || p.preset.maxBytes == 0 {
		return p.maxBytes
	}
	return min(p.preset.maxBytes, cmp.Or(p.maxBytes, math.MaxInt64))
}

// encodeToFit encodes a preset's animation until it is small enough. An APNG
// first gives up colours, and then any format gives up frames.
func (d *drawing) encodeToFit(w io.Writer) error {
	for lesser := *d.Picture; ; {
		var held bytes.Buffer
		err := d.encode(&held, 0)
		if err == nil {
			_, err = held.WriteTo(w)
			return err
		}
		switch over, ok := errors.AsType[tooLargeError](err); {
		case !ok || d.film.Frames == 1:
			return err
		case d.format.suits(".png") && !d.paletted:
			d.paletted = true
		case d.Has("fps") || lesser.fps <= leastRate:
			return err
		default:
			// Bytes are nearly in proportion to frames. Whole hundredths of a second
			// keep a GIF's frames evenly timed.
			delay := 100 * d.film.Length.Seconds() / float64(d.film.Frames)
			lesser.fps = max(100/math.Ceil(delay*float64(over.size)/float64(d.byteLimit())), leastRate)
		}
		s, err := lesser.prepare()
		if err != nil {
			return err
		}
		d.subject = &s
	}
}
