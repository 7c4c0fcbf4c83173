package geometry

import (
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"
	"sync/atomic"
)

// MaxReach is how far from the origin a body may reach. Any further and the
// ribbons could not pass round it inside the canvas.
const MaxReach = 1.3

// chordRows is how finely a body's width is tabulated. Between rows it is
// interpolated, which on the blob is within 1e-4 wherever an eye can be.
const chordRows = 512

// A Body is an avatar's silhouette and the place of the face on it. It never
// changes, so any number of goroutines may share one.
type Body struct {
	rings    [][]Point
	layers   []Layer
	palette  []color.NRGBA
	original *Body
	filled   *Body
	face     Face

	top, bottom float64 // of the head straight above and below the face
	chords      [chordRows]span
	reach, room float64

	// Avatars are mostly made in crowds of one size.
	lastOutline atomic.Pointer[outline]
}

type outline struct {
	tolerance float64
	rings     [][]Point
	layers    []Layer
}

type span struct{ left, right float64 }

func errReach(reach float64) error {
	return fmt.Errorf("the body reaches %.3g from its centre (want at most %v)", reach, MaxReach)
}

// NewBody returns the body with the given face and outline, which it keeps.
// [Drawing] says what an outline must be like.
func NewBody(rings [][]Point, face Face) (*Body, error) {
	b := &Body{rings: rings, face: face, top: math.Inf(-1), bottom: math.Inf(1), reach: 1, room: math.Inf(1)}
	for p := range Edges(rings...) {
		b.reach = max(b.reach, p.Len())
	}
	if !(b.reach <= MaxReach) { // also when it is NaN
		return nil, errReach(b.reach)
	}
	if err := face.validate(); err != nil {
		return nil, err
	}
	head := rings // what the eyes ride on
	if face.Floats() {
		head = [][]Point{AppendCircle(nil, face.Centre, face.Radius, 1e-4)}
	}
	floored := false // the nearest edge below the face has the head above it
	for from, to := range Edges(head...) {
		b.room = min(b.room, face.Centre.DistanceToSegment(from, to))
		if (from.X > face.Centre.X) == (to.X > face.Centre.X) {
			continue
		}
		switch y := Lerp(from.Y, to.Y, (face.Centre.X-from.X)/(to.X-from.X)); {
		case y < face.Centre.Y:
			b.top = max(b.top, y)
		case y < b.bottom:
			b.bottom, floored = y, to.X < from.X
		}
	}
	if !floored || b.room == 0 || math.IsInf(b.top, 0) {
		return nil, errors.New("the face is not inside a clockwise ring of the body")
	}
	b.tabulateChords(head)
	return b, nil
}

// tabulateChords finds the nearest edge on each side of the face's vertical,
// through the middle of every row.
func (b *Body) tabulateChords(head [][]Point) {
	for i := range b.chords {
		b.chords[i] = span{-Extent, Extent}
	}
	for from, to := range Edges(head...) {
		start, end := b.row(from.Y), b.row(to.Y)
		for i := max(math.Ceil(min(start, end)), 0); i < min(max(start, end), chordRows); i++ {
			chord := &b.chords[int(i)]
			if x := Lerp(from.X, to.X, (i-start)/(end-start)); x < b.face.Centre.X {
				chord.left = max(chord.left, x)
			} else {
				chord.right = min(chord.right, x)
			}
		}
	}
}

// row returns the fractional row of the chord table at height y.
func (b *Body) row(y float64) float64 { return (y-b.top)/(b.bottom-b.top)*chordRows - 0.5 }

// chord returns the ends of the body's horizontal chord at height y.
func (b *Body) chord(y float64) (left, right float64) {
	row := Clamp(b.row(y), 0, chordRows-1)
	i := min(int(row), chordRows-2)
	above, below, t := b.chords[i], b.chords[i+1], row-float64(i)
	return Lerp(above.left, below.left, t), Lerp(above.right, below.right, t)
}

// Face returns where the eyes go.
func (b *Body) Face() Face { return b.face }

// Reach returns the outline's greatest distance from the origin, at least 1.
func (b *Body) Reach() float64 { return b.reach }

// Room returns the radius of the largest disc round the face's centre that is
// all inside the body, or that of a face that floats.
func (b *Body) Room() float64 { return b.room }

// Narrowing returns the factor on the body's width when its head is turned.
func (b *Body) Narrowing(turn float64) float64 {
	if !b.face.Flat {
		return 1
	}
	// A glance of up to 53° leaves it as it is. An idle silhouette then stays
	// recognisable, and is not painted again in every frame.
	return Lerp(0.55, 1, Smooth(math.Abs(math.Cos(turn))/0.6))
}

// Outline returns the body's rings with the points left out that it can do
// without and stay within the tolerance. The caller must not change them.
func (b *Body) Outline(tolerance float64) [][]Point { return b.simplified(tolerance).rings }

// Layers returns the body's layers, if it has any, simplified as by [Body.Outline].
func (b *Body) Layers(tolerance float64) []Layer { return b.simplified(tolerance).layers }

func (b *Body) simplified(tolerance float64) *outline {
	if last := b.lastOutline.Load(); last != nil && last.tolerance == tolerance {
		return last
	}
	o := &outline{tolerance, simplify(b.rings, tolerance), slices.Clone(b.layers)}
	for i := range o.layers {
		o.layers[i].Rings = simplify(o.layers[i].Rings, tolerance)
	}
	b.lastOutline.Store(o)
	return o
}

// Bounds returns the rectangle round the outline.
func (b *Body) Bounds() Rect { return RectOf(b.rings...) }

// HalfSide returns half the side of the smallest square that is centred on the
// origin and holds the outline and the face. It is 1 for the blob.
func (b *Body) HalfSide() float64 {
	r := b.Bounds()
	if f := b.face; f.Floats() {
		r = r.Including(RectOf().Including(f.Centre).Grow(f.Radius).Corners()...)
	}
	return max(-r.Min.X, -r.Min.Y, r.Max.X, r.Max.Y)
}
