package geometry

import (
	"errors"
	"math"
)

// A Face says where the eyes go on a body, and how they are drawn.
type Face struct {
	Centre  Point   // must be inside the body, unless the face floats
	Spread  Point   // factors on the eyes' distances from Centre
	EyeSize float64 // factor on their size
	Flat    bool    // the body narrows as it turns, like a coin

	Kind   FaceKind
	Radius float64 // of the ball that the eyes of a floating face ride on
}

// A FaceKind says how eyes and symbols are told from the body.
type FaceKind uint8

// The kinds of face. All but the first are painted over the body, and need no room on it.
const (
	CutFace   FaceKind = iota // holes in the part of the body round the face
	LightFace                 // light, in a dark rim
	DarkFace                  // dark, in a light rim
)

// Floats reports whether f is drawn over the body rather than cut out of it.
func (f Face) Floats() bool { return f.Kind != CutFace }

func (f Face) validate() error {
	const largest = 16 // far more than fits on a canvas
	switch {           // the negations also catch NaN
	case f.Kind > DarkFace:
		return errors.New("the face is of an unknown kind")
	case !(min(f.Spread.X, f.Spread.Y, f.EyeSize) >= 0 && max(f.Spread.X, f.Spread.Y, f.EyeSize) <= largest):
		return errors.New("the face's size or spread is out of range")
	case f.Floats() && !(f.Radius > 0 && f.Radius+max(math.Abs(f.Centre.X), math.Abs(f.Centre.Y)) <= Extent):
		return errors.New("the face is not inside the canvas")
	}
	return nil
}

// Refit returns b with its face at another centre, larger by one factor and with
// the eyes further apart by another. The face floats if it then has too little
// room to be cut out, and is no larger than the canvas allows.
func (b *Body) Refit(centre Point, size, spread float64) (*Body, error) {
	const (
		leastRoom = 0.7  // of what the face would like
		margin    = 0.15 // of the canvas, for the rim and for the body to move
		smallest  = 0.3  // radius of a floating face at the canvas's edge
	)
	d := b.Drawing()
	face, radius := &d.Face, size*b.room
	if depth := centre.Depth(b.rings); !face.Floats() && depth < leastRoom*radius {
		face.Kind = LightFace
	} else if !face.Floats() {
		spread *= min(depth/radius, 1)
	}
	if face.Floats() {
		const limit = Extent - margin - smallest
		centre = Point{Clamp(centre.X, -limit, limit), Clamp(centre.Y, -limit, limit)}
		room := Extent - margin - max(math.Abs(centre.X), math.Abs(centre.Y))
		size *= min(room/radius, 1)
		face.Radius = min(radius*max(spread, 1), room)
	}
	face.Centre, face.Spread, face.EyeSize = centre, face.Spread.Mul(size*spread), face.EyeSize*size
	d.Original, d.Filled = nil, nil
	return d.Body()
}
