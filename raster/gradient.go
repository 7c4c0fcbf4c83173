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
func (g *gradient) set(p *geometry.Paint, offset image.Point, ramps rampCache) {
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
	if !g.even {
		g.ramp = ramps.of(p.Stops)
	}
}

// A rampCache has ramps by a hash of their stops. A logo's come back in every
// frame, though not at the same place in the scene.
type rampCache map[uint64]cachedRamp

type cachedRamp struct {
	stops []geometry.Stop
	ramp  []pixel.Pixel
}

func (c rampCache) of(stops []geometry.Stop) []pixel.Pixel {
	const most, prime = 1024, 1099511628211 // 4 MB of ramps; FNV's
	var hash uint64
	for _, s := range stops {
		hash = (hash ^ uint64(s.Offset)<<40 ^ uint64(s.Color.A)<<32 ^ uint64(pixel.Solid(s.Color))) * prime
	}
	known, ok := c[hash]
	if !ok || !slices.Equal(known.stops, stops) {
		if len(c) == most {
			clear(c)
		}
		known = cachedRamp{slices.Clone(stops), newRamp(stops)}
		c[hash] = known
	}
	return known.ramp
}

// newRamp returns the colour in the middle of each step, and then the last.
// The first is the first stop's, since it goes on before the start.
func newRamp(stops []geometry.Stop) []pixel.Pixel {
	if len(stops) == 0 {
		return make([]pixel.Pixel, rampSteps+1)
	}
	colour := func(s geometry.Stop) pixel.Pixel {
		return pixel.Solid(s.Color)&^pixel.Opaque | pixel.Pixel(s.Color.A)<<24
	}
	place := func(s geometry.Stop) int { return int(s.Offset) * 2 * rampSteps }
	dst := append(make([]pixel.Pixel, 0, rampSteps+1), colour(stops[0]))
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
	return g.ramp[g.step(g.along.at(x, y), g.across.at(x, y))]
}

// step returns the place in the ramp for two coordinates.
func (g *gradient) step(along, across int64) int64 {
	if g.radial {
		u, v := min(max(along, -along), lastPosition), min(max(across, -across), lastPosition)
		along = int64(math.Sqrt(float64(u*u + v*v))) // which every processor rounds alike
	}
	return min(max(along>>stepBits, 0), rampSteps)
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
	ramp := g.ramp[:rampSteps+1]
	for _, r := range c.runs {
		at, n := r.in(m), int(r.to-r.from)
		along, across := g.along.at(r.from, r.y), g.across.at(r.from, r.y)
		if !g.radial && !g.translucent {
			for i, step := 0, g.along.perX; i < n; i, along = i+1, along+step {
				ramp[min(max(along>>stepBits, 0), rampSteps)].Store(pixel.Place(at, i))
			}
			continue
		}
		for i := range n {
			switch colour := ramp[g.step(along, across)]; {
			case colour >= pixel.Opaque:
				colour.Store(pixel.Place(at, i))
			case colour.Alpha() != 0:
				blend(pixel.Place(at, i), colour|pixel.Opaque, colour.Alpha())
			}
			along, across = along+g.along.perX, across+g.across.perX
		}
	}
	for _, d := range c.dots {
		colour := g.rampAt(d.x, d.y)
		if alpha := pixel.Scale(d.alpha, colour.Alpha()); alpha != 0 {
			blend(d.in(m), colour|pixel.Opaque, alpha)
		}
	}
}

func blend(at []byte, colour pixel.Pixel, alpha uint32) {
	if pixel.Load(at) >= pixel.Opaque {
		pixel.Load(at).Mix(colour, alpha).Store(at)
	} else {
		pixel.Load(at).Under(colour, alpha).Store(at)
	}
}
