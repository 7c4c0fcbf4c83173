// Package geometry holds the shapes an avatar is made of and the flat [Scene]
// that every writer paints.
//
// There are two kinds of coordinates, and in both x points right, y points
// down and positive angles turn clockwise on screen:
//
//   - A [Point] is in body radii, with the origin at the body's centre. The
//     canvas is the square from -[Extent] to Extent.
//   - A [Vertex] is in 1/256 px, with the origin at the canvas's top left.
//
// Curves are flattened once, here, and then snapped from the first kind to
// the second. Everything after that is integer arithmetic.
package geometry

import "math"

// Extent is half the side of the canvas in body radii: a 24 px avatar has a
// 16 px body, which leaves room for the ribbons.
const Extent = 1.5

// A Point is a position or a displacement.
type Point struct{ X, Y float64 }

// Polar returns the unit vector at the given angle.
func Polar(angle float64) Point {
	sin, cos := math.Sincos(angle)
	return Point{cos, sin}
}

// Add returns p+q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p-q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p scaled by k.
func (p Point) Mul(k float64) Point { return Point{p.X * k, p.Y * k} }

// Dot returns the dot product of p and q.
func (p Point) Dot(q Point) float64 { return p.X*q.X + p.Y*q.Y }

// Cross is positive when q points clockwise of p.
func (p Point) Cross(q Point) float64 { return p.X*q.Y - p.Y*q.X }

// Len returns the distance from the origin to p.
func (p Point) Len() float64 { return math.Sqrt(p.Dot(p)) }

// Rotate returns p turned about the origin by the angle of the unit vector by.
func (p Point) Rotate(by Point) Point {
	return Point{p.X*by.X - p.Y*by.Y, p.X*by.Y + p.Y*by.X}
}

// Lerp returns p at t = 0 and q at t = 1.
func (p Point) Lerp(q Point, t float64) Point {
	return Point{Lerp(p.X, q.X, t), Lerp(p.Y, q.Y, t)}
}

// An Affine maps the unit vectors to X and Y and the origin to Origin.
type Affine struct{ X, Y, Origin Point }

// Place returns the transform that scales along each axis, then rotates, then
// moves the origin to at.
func Place(scale Point, angle float64, at Point) Affine {
	turn := Polar(angle)
	return Affine{turn.Mul(scale.X), Point{-turn.Y, turn.X}.Mul(scale.Y), at}
}

// Apply returns p transformed by m.
func (m Affine) Apply(p Point) Point {
	return m.X.Mul(p.X).Add(m.Y.Mul(p.Y)).Add(m.Origin)
}

// Then returns the transform that applies m and then n.
func (m Affine) Then(n Affine) Affine {
	linear := Affine{X: n.X, Y: n.Y}
	return Affine{linear.Apply(m.X), linear.Apply(m.Y), n.Apply(m.Origin)}
}
