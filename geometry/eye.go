package geometry

import "math"

// An Eye is a bar with elliptical ends, optionally bent and tapered, as it
// looks on a round body that faces the viewer.
type Eye struct {
	Centre Point
	Angle  float64 // of the long axis
	Length float64 // from the centre to a tip
	Width  float64 // from the long axis to a side
	Cap    float64 // the length of each end: Width for a capsule, Length for an ellipse

	Bend  float64 // bows the long axis
	Hook  float64 // curls its two ends opposite ways
	Taper float64 // widens one end and narrows the other
	Skew  float64 // shears the sides along the axis
	Curl  float64 // the angle through which the whole eye is bent, keeping its width
}

// Capsule returns a straight eye with round ends.
func Capsule(centre Point, angle, length, width float64) Eye {
	return Eye{Centre: centre, Angle: angle, Length: length, Width: width, Cap: width}
}

// Lerp returns e at t = 0 and an eye that looks like f at t = 1, turning the
// long axis by no more than a right angle.
func (e Eye) Lerp(f Eye, t float64) Eye {
	halfTurns := Round((f.Angle - e.Angle) / math.Pi)
	f.Angle -= float64(halfTurns) * math.Pi
	if halfTurns%2 != 0 {
		f.Bend, f.Taper, f.Curl = -f.Bend, -f.Taper, -f.Curl
	}
	return Eye{
		Centre: e.Centre.Lerp(f.Centre, t),
		Angle:  Lerp(e.Angle, f.Angle, t),
		Length: Lerp(e.Length, f.Length, t),
		Width:  Lerp(e.Width, f.Width, t),
		Cap:    Lerp(e.Cap, f.Cap, t),
		Bend:   Lerp(e.Bend, f.Bend, t),
		Hook:   Lerp(e.Hook, f.Hook, t),
		Taper:  Lerp(e.Taper, f.Taper, t),
		Skew:   Lerp(e.Skew, f.Skew, t),
		Curl:   Lerp(e.Curl, f.Curl, t),
	}
}

// appendOutline appends e's clockwise outline in its own frame: centred on the
// origin, with the long axis along x.
func (e Eye) appendOutline(dst []Point, tolerance float64) []Point {
	straight := max(e.Length-e.Cap, 0)
	endSegments := arcSegments(max(e.Width, e.Cap), math.Pi, tolerance)
	step := Polar(math.Pi / float64(endSegments))
	// The second derivative of the bend, the hook and the curl bounds a side's sag.
	bow := 2*math.Abs(e.Bend) + 6*math.Abs(e.Hook) + math.Abs(e.Curl)*e.Length
	sideSegments := Round(2*straight/e.Length*math.Sqrt(bow/(8*tolerance)) + 0.5)

	for _, end := range [2]float64{1, -1} {
		arm := Point{Y: -1}
		for range endSegments + 1 {
			dst = append(dst, e.warp(Point{straight + e.Cap*arm.X, e.Width * arm.Y}.Mul(end)))
			arm = arm.Rotate(step)
		}
		for k := 1; k < sideSegments; k++ {
			along := Lerp(straight, -straight, float64(k)/float64(sideSegments))
			dst = append(dst, e.warp(Point{along, e.Width}.Mul(end)))
		}
	}
	return dst
}

// warp moves a point of the straight bar to its place on the eye.
func (e Eye) warp(p Point) Point {
	s := p.X / e.Length
	p = Point{
		p.X + e.Skew*p.Y,
		p.Y*(1+e.Taper*s) + e.Bend*(s*s-0.4) + e.Hook*s*(s*s-0.6),
	}
	if math.Abs(e.Curl) < 1.01e-4 {
		return p
	}
	// The axis becomes an arc, placed so that it reaches as far up as down.
	radius := 2 * e.Length / e.Curl
	sin, cos := math.Sincos(p.X / radius)
	sag := radius * (1 - math.Cos((e.Length-e.Cap)/radius))
	return Point{(radius - p.Y) * sin, radius - (radius-p.Y)*cos - sag/2}
}
