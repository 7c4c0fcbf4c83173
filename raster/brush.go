package raster

import (
	"image"

	"github.com/buddy-avatar/buddy/geometry"
)

// A span is a stretch of a row that a shape covers evenly.
type span struct {
	from, to int32
	alpha    uint32 // from 1 to 255
}

// paintInk paints spans with one colour, of which ink is a whole row.
func paintInk(row []byte, spans []span, ink []byte) {
	colour := load(ink)
	for _, s := range spans {
		run := row[s.from*pixelBytes : s.to*pixelBytes]
		if s.alpha == 0xff {
			copy(run, ink)
			continue
		}
		for ; len(run) >= pixelBytes; run = run[pixelBytes:] {
			if p := load(run); p >= opaque {
				p.mix(colour, s.alpha).store(run)
			} else {
				p.under(colour, s.alpha).store(run)
			}
		}
	}
}

// erase makes spans as transparent as painting them would make them opaque.
func erase(row []byte, spans []span) {
	for _, s := range spans {
		for run := row[s.from*pixelBytes : s.to*pixelBytes]; len(run) >= pixelBytes; run = run[pixelBytes:] {
			if run[3] = uint8(scale(uint32(run[3]), 0xff-s.alpha)); run[3] == 0 {
				pixel(0).store(run)
			}
		}
	}
}

// A gradient maps pixels to a position along its stops: a fixed-point number
// whose whole part is the stop before it.
type gradient struct {
	origin, perX, perY int64 // at the centre of pixel (0, 0), and its rates
	segments           [8]segment
}

// A segment blends from one stop to the next as base + slope·(0…255), over 256.
type segment struct{ base, slope lanes }

const (
	positionBits = 24
	lastPosition = int64(len(geometry.Gradient{}.Stops)-1) << positionBits
)

// set makes g a scene's gradient, moved by offset.
func (g *gradient) set(from *geometry.Gradient, offset image.Point) {
	for k, stop := range from.Stops {
		here, next := solid(stop).spread(), solid(from.Stops[min(k+1, len(from.Stops)-1)]).spread()
		// A falling channel borrows from its neighbour, and adding base repays it.
		g.segments[k] = segment{here<<8 + laneHalf, next - here}
	}
	dx, dy := int64(from.To.X-from.From.X), int64(from.To.Y-from.From.Y)
	squared := dx*dx + dy*dy
	if squared == 0 {
		g.origin, g.perX, g.perY = lastPosition, 0, 0
		return
	}
	g.perX = dx * geometry.Subpixels * lastPosition / squared
	g.perY = dy * geometry.Subpixels * lastPosition / squared
	const centre = geometry.Subpixels / 2
	g.origin = (g.perX*int64(centre-from.From.X) + g.perY*int64(centre-from.From.Y)) / geometry.Subpixels
	g.origin -= g.perX*int64(offset.X) + g.perY*int64(offset.Y)
}

func (g *gradient) at(position int64) pixel {
	position = min(max(position, 0), lastPosition)
	s := &g.segments[position>>positionBits&7]
	return (s.base + s.slope*lanes(uint8(position>>(positionBits-8)))).over256()
}

// paint paints the spans of row y.
func (g *gradient) paint(row []byte, spans []span, y int) {
	start := g.origin + g.perY*int64(y)
	for _, s := range spans {
		position := start + g.perX*int64(s.from)
		for run := row[s.from*pixelBytes : s.to*pixelBytes]; len(run) >= pixelBytes; run = run[pixelBytes:] {
			colour := g.at(position)
			position += g.perX
			if s.alpha == 0xff {
				colour.store(run)
			} else if p := load(run); p >= opaque {
				p.mix(colour, s.alpha).store(run)
			} else {
				p.under(colour, s.alpha).store(run)
			}
		}
	}
}
