package render

import (
	"bytes"
	"cmp"
	"errors"
	"image"
	"image/color"
	"io"
	"math"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/raster"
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
	lesser, coarse := *d.Picture, false
	for {
		var held bytes.Buffer
		err := d.encode(&held, 0)
		if err == nil {
			_, err = held.WriteTo(w)
			return err
		}
		switch over, ok := errors.AsType[tooLargeError](err); {
		case !ok || d.film.Frames == 1:
			return err
		case d.format.suits(".png") && !coarse:
			coarse = true
		case d.has("fps") || lesser.fps <= leastRate:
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
		if d.subject = &s; coarse {
			s.film = raster.NewFilm(posterised(s.clip, d.ink()), d.ink(), d.background)
		}
	}
}

// posterised returns a clip whose pixels have few enough colours for a PNG's
// palette. Its scenes are the runs of equal pixels, as rectangles.
func posterised(clip geometry.Clip, ink color.NRGBA) geometry.Clip {
	film := raster.NewFilm(clip, ink, color.NRGBA{})
	clip.Draw = func(dst *geometry.Scene, frame int) {
		m, shapes := film.Image(frame), map[color.NRGBA]int{}
		dst.Reset(clip.Side)
		add := func(run image.Rectangle, c color.NRGBA) {
			if _, ok := shapes[c]; !ok {
				shapes[c] = len(dst.Shapes)
				flat := color.NRGBA{c.R, c.G, c.B, 0xff}
				dst.Shapes = append(dst.Shapes, geometry.Shape{
					ID: shapes[c], Alpha: c.A, Gradient: geometry.Gradient{Stops: [...]color.NRGBA{flat, flat, flat, flat, flat}},
				})
			}
			shape := &dst.Shapes[shapes[c]]
			shape.Polygon = append(shape.Polygon, dst.Rectangle(geometry.Box{Min: vertexAt(run.Min), Max: vertexAt(run.Max)})...)
		}
		for y := range clip.Side {
			start, held := 0, color.NRGBA{}
			for x := range clip.Side + 1 { // past the edge is transparent
				if c := coarsen(m.NRGBAAt(x, y), ink); c != held {
					if held.A > 0 {
						add(image.Rect(start, y, x, y+1), held)
					}
					start, held = x, c
				}
			}
		}
	}
	return clip
}

func vertexAt(p image.Point) geometry.Vertex {
	return geometry.Vertex{X: int32(p.X * geometry.Subpixels), Y: int32(p.Y * geometry.Subpixels)}
}

// coarsen rounds a pixel to the exact ink at one of six levels of alpha, or else
// to nothing or an opaque colour with six levels a channel.
func coarsen(c, ink color.NRGBA) color.NRGBA {
	const step = 0xff / 5
	round := func(v uint8) uint8 { return uint8((int(v) + step/2) / step * step) }
	switch {
	case c.R == ink.R && c.G == ink.G && c.B == ink.B && c.A > step/2:
		return color.NRGBA{c.R, c.G, c.B, round(c.A)}
	case c.A < 0x80:
		return color.NRGBA{}
	}
	return color.NRGBA{round(c.R), round(c.G), round(c.B), 0xff}
}
