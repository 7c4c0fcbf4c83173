package track

import (
	"math"

	"github.com/buddy-avatar/buddy/geometry"
)

// A Paint is what fills a track. Levels of colour and opacity are from 0 to 255.
type Paint struct {
	Kind  geometry.PaintKind
	Alpha Channel
	Color Channel // red, green and blue, of a solid paint

	Stops    Channel // a gradient's, with StopValues numbers for each
	From, To Channel // x and y of a linear gradient's ends; From is also a radial one's centre

	// A radial gradient is a circle, flattened along y and then turned.
	Radius Channel
	Aspect Channel // the flattening, and its inverse
	Angle  Channel // clockwise, in degrees

	stops int
}

// The numbers of one stop.
const (
	StopOffset = iota // from 0 to 255, like the levels
	StopRed
	StopGreen
	StopBlue
	StopAlpha
	StopValues
)

// How far a paint may be from the clip's in a frame that is left out.
const (
	levelTolerance = 2.01 // of 255
	// How much a gradient's being out of place may change a level.
	restShift       = 2.01
	glideShift      = 6.01
	filmShift       = 16.01
	angleTolerance  = 1.01
	aspectTolerance = 0.00101 // small, since Lottie undoes the flattening by its inverse
)

// canShow reports whether the track can go on with q for its paint.
func (p *Paint) canShow(q *geometry.Paint) bool { return p.Kind == q.Kind && p.stops == len(q.Stops) }

func (p *Paint) add(r *recorder, shape *geometry.Shape, time, rush float64) {
	q := &shape.Paint
	p.Alpha.add(r, time, levelTolerance, float64(shape.Alpha))
	switch q.Kind {
	case geometry.SolidPaint:
		p.Color.add(r, time, levelTolerance, float64(q.Color.R), float64(q.Color.G), float64(q.Color.B))
	case geometry.LinearPaint:
		p.addStops(r, q.Stops, time)
		from, to := r.point(q.From), r.point(q.To)
		tolerance := shift(q.Stops, to.Sub(from).Len(), geometry.Lerp(restShift, r.ofRushing(glideShift, filmShift), rush*rush))
		p.From.add(r, time, tolerance, from.X, from.Y)
		p.To.add(r, time, tolerance, to.X, to.Y)
	case geometry.RadialPaint:
		p.addStops(r, q.Stops, time)
		p.addEllipse(r, q, time)
	}
}

func (p *Paint) addStops(r *recorder, stops []geometry.Stop, time float64) {
	values := make([]float64, 0, 8*StopValues)
	for _, s := range stops {
		offset := float64(s.Offset) * 255 / geometry.MaxOffset
		values = append(values, offset, float64(s.Color.R), float64(s.Color.G), float64(s.Color.B), float64(s.Color.A))
	}
	p.Stops.add(r, time, levelTolerance, values...)
}

// shift returns how far a gradient of the given length can move before a colour
// changes by so many levels.
func shift(stops []geometry.Stop, length, levels float64) float64 {
	steepest := 1.0 // in levels over the whole length
	for i, to := range stops[1:] {
		a, b := stops[i].Color, to.Color
		change := max(distance(a.R, b.R), distance(a.G, b.G), distance(a.B, b.B), distance(a.A, b.A))
		steepest = max(steepest, float64(change)*geometry.MaxOffset/float64(max(to.Offset-stops[i].Offset, 1)))
	}
	return max(length*levels/steepest, restTolerance)
}

func distance(a, b uint8) uint8 { return max(a, b) - min(a, b) }

// addEllipse finds the axes of a radial gradient from its conjugate radii.
func (p *Paint) addEllipse(r *recorder, q *geometry.Paint, time float64) {
	const thinnest = 0.01 // players cannot undo a flattening to nothing
	radius := func(v geometry.Vertex) geometry.Point {
		return geometry.Point{X: float64(v.X - q.From.X), Y: float64(v.Y - q.From.Y)}
	}
	u, v := radius(q.To), radius(q.Across)
	xx, yy, xy := u.X*u.X+v.X*v.X, u.Y*u.Y+v.Y*v.Y, u.X*u.Y+v.X*v.Y
	major := math.Sqrt((xx + yy + math.Hypot(xx-yy, 2*xy)) / 2)
	aspect, angle := 1.0, math.Atan2(2*xy, xx-yy)*90/math.Pi
	if area := math.Abs(u.Cross(v)); area == 0 {
		major = 0 // the last colour everywhere
	} else {
		aspect = max(area/(major*major), thinnest)
	}
	before := 0.0
	if n := len(p.Angle); n > 0 {
		before = p.Angle[n-1].Values[0]
	}
	if aspect > 0.99 { // a circle has no angle, and its rounded radii give a random one
		aspect, angle = 1, before
	}
	angle -= 180 * float64(geometry.Round((angle-before)/180)) // the shorter way round

	centre, length := r.point(q.From), max(major*r.scale, 1)
	tolerance := shift(q.Stops, length*aspect, restShift)
	p.From.add(r, time, tolerance, centre.X, centre.Y)
	p.Radius.add(r, time, tolerance, length)
	p.Aspect.add(r, time, aspectTolerance, aspect, 1/aspect)
	p.Angle.add(r, time, angleTolerance, angle)
}

func (p *Paint) thin() {
	for _, c := range [...]*Channel{&p.Alpha, &p.Color, &p.Stops, &p.From, &p.To, &p.Radius, &p.Aspect, &p.Angle} {
		c.thin()
	}
}
