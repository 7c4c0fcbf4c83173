package outline

import (
	"math"

	"github.com/buddy-avatar/buddy/geometry"
)

// In body radii.
const (
	// ampleRoom is the least radius at which a face looks better cut out than floating.
	ampleRoom = 0.5
	// floatingRadius is chosen by eye: the symbols are clear at 24 px, and most of
	// the logo still shows.
	floatingRadius = 0.86
)

// floatingFace returns a face near the middle of a silhouette, over the plainest
// place there. It is light if that place is dark. On a flat row of parts, such as a
// wordmark, it would hide the letters, so it sits on top of them.
func floatingFace(silhouette []ring, dark bitmap) geometry.Face {
	const (
		furthest = 5    // cells from the middle
		pull     = 0.05 // share of plainness given up to be a cell nearer to it
		// In body radii.
		flatTop, highest, eyeReach = -0.56, -0.6, 0.3
	)
	face := geometry.Face{Radius: floatingRadius, Spread: xy(0.8, 0.5), EyeSize: 0.95}
	if top := geometry.RectOf(silhouette...).Min.Y; top > flatTop && len(silhouette) > 2 {
		face.Kind, face.Centre = geometry.DarkFace, xy(0, max(top-eyeReach, highest))
		return face
	}
	zone := ellipseBitmap(point{}, xy(0.55, 0.45)) // where the eyes and symbols mostly are
	best, size := math.Inf(-1), float64(zone.count())
	for dy := -furthest; dy <= furthest; dy++ {
		for dx := -furthest; dx <= furthest; dx++ {
			var moved bitmap
			for y := furthest; y < cells-furthest; y++ {
				moved[y+dy] = zone[y] << (furthest + dx) >> furthest
			}
			shift, darkness := xy(float64(dx), float64(dy)), float64(moved.and(dark).count())/size
			if score := math.Abs(darkness-0.5) - pull*shift.Len(); score > best+1e-9 {
				best, face.Centre, face.Kind = score, shift.Mul(cellSize), geometry.DarkFace
				if darkness > 0.5 {
					face.Kind = geometry.LightFace
				}
			}
		}
	}
	return face
}

// A candidate is a silhouette at a body's size, with the best face that can be cut out of it.
type candidate struct {
	rings []ring
	face  geometry.Face
	room  float64 // round the face

	legible bool // in black on white
}

func newCandidate(rings []ring, toBody geometry.Affine) candidate {
	c := candidate{rings: transformed(rings, toBody)}
	c.face, c.room = geometry.FitFace(c.rings)
	if c.room >= minRoom {
		// The depth is exact, as the symbols will have it.
		c.legible = legible(c.face.Centre, c.face.Centre.Depth(c.rings), 0xff)
	}
	return c
}

func (c *candidate) ample() bool { return c.room >= ampleRoom && c.legible }

// showsHoles reports whether c's face can be cut out of the colours in a survey.
func (c *candidate) showsHoles(s *survey, dark bitmap) bool {
	room := ellipseBitmap(c.face.Centre, xy(c.room, c.room).Mul(0.9))
	return c.ample() && room.without(dark).count()*50 <= room.count() &&
		legible(c.face.Centre, c.room, s.leastContrast(room.and(dark)))
}

func (c *candidate) cut() geometry.Drawing { return geometry.Drawing{Outline: c.rings, Face: c.face} }
