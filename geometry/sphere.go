package geometry

import "math"

// A Look says how a pair of eyes is held. In the neutral look the factors are
// all 1 and the rest is zero.
type Look struct {
	Turn float64  // of the head about its vertical axis, towards the viewer's right
	Gaze [2]Point // shifts each eye without turning it

	Size    float64 // factor on both eyes, limited so that they never touch
	Stretch Point   // further factors on their width and height on screen
	Gap     float64 // factor on their distance from the middle of the face
	Lid     float64 // factor on each eye's long axis
}

// A PlacedEye is an eye on the body, in the body's own coordinates. Near the
// rim it may reach past the body's outline.
type PlacedEye struct {
	Visible bool // false round the back, where it is a sliver
	Centre  Point
	Scale   Point   // foreshortening and all of the look but the lid
	Outline []Point // clockwise
}

// Measured from the original renderer, in body radii where they are lengths.
const (
	eyeClearance = 0.0438 // kept between the eyes
	minHalfChord = 0.105  // of the circle that an eye rides on
	minDepth     = 0.02   // an eye nearer the rim than this is hidden
	minEyeScale  = 0.02
	maxEyeScale  = 2.4
	minLid       = 0.04
)

// eyeDetail allows for eyes being drawn larger than their figures.
const eyeDetail = 1.3

// PlaceEyes puts two eyes on b, the viewer's left one first, reusing the memory
// of dst. Each rides round the body's vertical axis on the circle whose
// diameter is the body's width at that height, and narrows as it nears the rim.
func (b *Body) PlaceEyes(dst *[2]PlacedEye, eyes [2]Eye, look Look, tolerance float64) {
	var home, axis [2]Point
	crowding := 0.0
	for i, eye := range eyes {
		home[i] = b.face.Centre.Add(Point{b.face.Spread.X * look.Gap * eye.Centre.X, b.face.Spread.Y * eye.Centre.Y})
		axis[i] = Polar(eye.Angle)
		dst[i].Outline = eye.appendOutline(dst[i].Outline[:0], tolerance/eyeDetail)
		crowding += halfWidth(dst[i].Outline, axis[i])
	}
	limit := Clamp((math.Abs(home[1].X-home[0].X)-eyeClearance)/crowding, 0.35, 4)
	size := min(look.Size*b.face.EyeSize, limit)
	scale := Point{min(size*look.Stretch.X, limit), size * look.Stretch.Y}
	lid := max(look.Lid, minLid)
	turn, narrow := Polar(look.Turn), b.Narrowing(look.Turn)

	for i := range dst {
		eye := &dst[i]
		left, right := b.chord(home[i].Y)
		middle, radius := (left+right)/2, max((right-left)/2, minHalfChord)
		sine := Clamp((home[i].X-middle)/radius, -1, 1)
		// Seen from above: X is towards the viewer and Y to the viewer's right.
		atHome := Point{math.Sqrt(1 - sine*sine), sine}
		turned := atHome.Rotate(turn)
		depth := turned.X
		eye.Visible = depth > minDepth
		eye.Scale = Point{
			Clamp(scale.X*depth/max(atHome.X, minDepth), minEyeScale, maxEyeScale),
			Clamp(scale.Y, minEyeScale, maxEyeScale),
		}
		for k, p := range eye.Outline {
			p = Point{p.X * lid, p.Y}.Rotate(axis[i])
			eye.Outline[k] = Point{p.X * eye.Scale.X, p.Y * eye.Scale.Y}
		}

		margin := 0.1838*eye.Scale.Y + 0.0175
		y := Clamp(home[i].Y+look.Gaze[i].Y, b.top+margin, b.bottom-margin)
		free := (middle+radius*turned.Y)*narrow + look.Gap*look.Gaze[i].X
		// An eye that faces the viewer stays inside; one at the rim slides off.
		eye.Centre = Point{free, y}
		if depth > 0 {
			eye.Centre.X = Lerp(free, b.fitAcross(eye.Outline, eye.Centre, narrow), Smooth(2*depth))
		}
		for k, p := range eye.Outline {
			eye.Outline[k] = p.Add(eye.Centre)
		}
	}
}

// halfWidth returns how far an outline reaches sideways once turned to axis.
func halfWidth(outline []Point, axis Point) float64 {
	reach := 0.0
	for _, p := range outline {
		if x := math.Abs(p.Rotate(axis).X); x > reach {
			reach = x
		}
	}
	return reach
}

// fitAcross returns the x nearest to at.X where the outline, centred at that
// height, is inside the body, or else where it sticks out equally on each side.
func (b *Body) fitAcross(outline []Point, at Point, narrow float64) float64 {
	lo, hi := math.Inf(-1), math.Inf(1)
	for _, p := range outline {
		left, right := b.chord(at.Y + p.Y)
		if x := left*narrow - p.X; x > lo {
			lo = x
		}
		if x := right*narrow - p.X; x < hi {
			hi = x
		}
	}
	if lo > hi {
		return (lo + hi) / 2
	}
	return Clamp(at.X, lo, hi)
}
