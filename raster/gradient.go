package raster

import (
	"image"
	"math"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/raster/internal/pixel"
)

// A position along a gradient is a fixed-point number from 0 to lastPosition,
// which has one of rampSteps colours.
const (
	positionBits = 24
	quarters     = 4
	lastPosition = quarters << positionBits
	stepBits     = positionBits - 8
	rampSteps    = lastPosition >> stepBits
)

// A gradient gives the colour of any pixel.
type gradient struct {
	along, across axis // across is level unless the gradient is radial
	radial        bool

	// A ribbon's five even, opaque stops change with every frame, and it has too
	// few pixels to pay for a ramp. Each of its quarters is worked out directly.
	even     bool
	segments [8]segment

	ramp        []pixel.Pixel
	rampStops   []geometry.Stop // what ramp was made from
	translucent bool
}

// An axis is a coordinate that changes evenly over the canvas.
type axis struct {
	origin, perX, perY int64 // at the centre of pixel (0, 0), and its rates
}

// newAxis returns the axis that is 0 at a vertex, moved by offset, and gains
// lastPosition·(x, y)/divisor with each subpixel.
func newAxis(zero geometry.Vertex, offset image.Point, x, y, divisor int64) axis {
	if divisor == 0 {
		return axis{origin: lastPosition}
	}
	const centre = subpixels / 2
	a := axis{perX: x * subpixels * lastPosition / divisor, perY: y * subpixels * lastPosition / divisor}
	a.origin = (a.perX*int64(centre-zero.X)+a.perY*int64(centre-zero.Y))/subpixels - a.perX*int64(offset.X) - a.perY*int64(offset.Y)
	return a
}

func (a *axis) at(x, y int32) int64 { return a.origin + a.perX*int64(x) + a.perY*int64(y) }

// A segment blends from one stop to the next as base + slope·(0…255), over 256.
type segment struct{ base, slope pixel.Lanes }

// set makes g a scene's gradient, moved by offset.
func (g *gradient) set(p *geometry.Paint, offset image.Point) {
	dx, dy := int64(p.To.X-p.From.X), int64(p.To.Y-p.From.Y)
	if g.radial = p.Kind == geometry.RadialPaint; g.radial {
		ex, ey := int64(p.Across.X-p.From.X), int64(p.Across.Y-p.From.Y)
		area := dx*ey - dy*ex
		g.along, g.across = newAxis(p.From, offset, ey, -ex, area), newAxis(p.From, offset, -dy, dx, area)
	} else {
		g.along = newAxis(p.From, offset, dx, dy, dx*dx+dy*dy)
	}

	g.translucent = len(p.Stops) == 0 || slices.ContainsFunc(p.Stops, func(s geometry.Stop) bool { return s.Color.A < 0xff })
	g.even = !g.radial && !g.translucent && len(p.Stops) == quarters+1
	for k := 0; g.even && k <= quarters; k++ {
		here, next := pixel.Solid(p.Stops[k].Color).Spread(), pixel.Solid(p.Stops[min(k+1, quarters)].Color).Spread()
		// A falling channel borrows from its neighbour, and adding base repays it.
		g.segments[k] = segment{here<<8 + pixel.LaneHalf, next - here}
		g.even = int(p.Stops[k].Offset) == k*geometry.MaxOffset/quarters
	}
	if !g.even && (g.ramp == nil || !slices.Equal(g.rampStops, p.Stops)) {
		g.ramp, g.rampStops = appendRamp(g.ramp[:0], p.Stops), append(g.rampStops[:0], p.Stops...)
	}
}

// appendRamp appends the colour in the middle of each step, and then the last.
// The first is the first stop's, since it goes on before the start.
func appendRamp(dst []pixel.Pixel, stops []geometry.Stop) []pixel.Pixel {
	if len(stops) == 0 {
		return append(dst, make([]pixel.Pixel, rampSteps+1)...)
	}
	colour := func(s geometry.Stop) pixel.Pixel {
		return pixel.Solid(s.Color)&^pixel.Opaque | pixel.Pixel(s.Color.A)<<24
	}
	place := func(s geometry.Stop) int { return int(s.Offset) * 2 * rampSteps }
	dst = append(dst, colour(stops[0]))
	for step := 1; step <= rampSteps; step++ {
		at := (2*step + 1) * geometry.MaxOffset
		for len(stops) > 1 && place(stops[1]) <= at {
			stops = stops[1:]
		}
		c := colour(stops[0])
		if from := place(stops[0]); len(stops) > 1 && at > from {
			length := int64(place(stops[1]) - from)
			c = c.Mix(colour(stops[1]), uint32((int64(at-from)*0xff+length/2)/length))
		}
		dst = append(dst, c)
	}
	return dst
}

// evenAt returns the colour of an even gradient.
func (g *gradient) evenAt(position int64) pixel.Pixel {
	position = min(max(position, 0), lastPosition)
	s := &g.segments[position>>positionBits&7]
	return (s.base + s.slope*pixel.Lanes(uint8(position>>stepBits))).Over256()
}

// rampAt returns the colour, with its alpha, of any other.
func (g *gradient) rampAt(x, y int32) pixel.Pixel {
	position := g.along.at(x, y)
	if g.radial {
		limit := func(v int64) int64 { return min(max(v, -v), lastPosition) }
		u, v := limit(position), limit(g.across.at(x, y))
		position = int64(math.Sqrt(float64(u*u + v*v))) // which every processor rounds alike
	}
	return g.ramp[min(max(position, 0), lastPosition)>>stepBits]
}

// fade multiplies a cover by g's alpha.
func (g *gradient) fade(c *cover) {
	for _, r := range c.runs {
		for x := r.from; x < r.to; x++ {
			c.addDot(x, r.y, 0xff)
		}
	}
	dots := c.dots
	c.dots, c.runs = c.dots[:0], c.runs[:0]
	for _, d := range dots {
		c.addDot(d.x, d.y, pixel.Scale(d.alpha, g.rampAt(d.x, d.y).Alpha()))
	}
}

// paint paints g's colours, but not its alpha: see fade.
func (g *gradient) paint(m *image.NRGBA, c *cover) {
	if !g.even {
		g.paintRamp(m, c)
		return
	}
	for _, r := range c.runs {
		position, at := g.along.at(r.from, r.y), r.in(m)
		for i := range int(r.to - r.from) {
			g.evenAt(position).Store(pixel.Place(at, i))
			position += g.along.perX
		}
	}
	for _, d := range c.dots {
		colour := g.evenAt(g.along.at(d.x, d.y))
		if at := d.in(m); pixel.Load(at) >= pixel.Opaque {
			pixel.Load(at).Mix(colour, d.alpha).Store(at)
		} else {
			pixel.Load(at).Under(colour, d.alpha).Store(at)
		}
	}
}

func (g *gradient) paintRamp(m *image.NRGBA, c *cover) {
	for _, r := range c.runs {
		at := r.in(m)
		if g.radial {
			for x := r.from; x < r.to; x++ {
				g.rampAt(x, r.y).Store(pixel.Place(at, int(x-r.from)))
			}
			continue
		}
		position, step, ramp := g.along.at(r.from, r.y), g.along.perX, g.ramp[:rampSteps+1]
		for i := range int(r.to - r.from) {
			ramp[min(max(position>>stepBits, 0), rampSteps)].Store(pixel.Place(at, i))
			position += step
		}
	}
	for _, d := range c.dots {
		colour := g.rampAt(d.x, d.y) | pixel.Opaque
		if at := d.in(m); pixel.Load(at) >= pixel.Opaque {
			pixel.Load(at).Mix(colour, d.alpha).Store(at)
		} else {
			pixel.Load(at).Under(colour, d.alpha).Store(at)
		}
	}
}
