// Package track turns a clip's polygons into the curves and keyframes that
// animated SVG and Lottie are written from.
//
// A player interpolates only between paths that have the same segments, but a
// scene's rings split, merge and gain vertices. So each shape's frames are cut
// into runs whose rings correspond, a run's rings are fitted with the same few
// segments in every frame, and frames that lie on the way between two others
// are left out. What moves fast is drawn more coarsely, and is either held for each
// frame or looked at twice as often.
//
// Times are in frames. Lengths are in units, of which the canvas has [Options.Grid].
package track

import (
	"image"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

// A Track is one shape, with one kind of paint.
type Track struct {
	Paint
	Runs []Run // in order of time; between two the shape may be absent
	Unit int   // of this track's lengths, in units; it is 1 but for [Options.Film]

	id    int
	seen  float64            // the time of its last frame
	place [4]geometry.Vertex // of its bounds and its gradient then
	pace  float64            // positive if it rushes in most of its frames
}

// Span returns when the track first appears and when it last goes.
func (t *Track) Span() (from, to float64) { return t.Runs[0].From, t.Runs[len(t.Runs)-1].To }

// coarsen gives the track a larger unit, and so shorter numbers.
func (t *Track) coarsen(unit int) {
	t.Unit = unit
	for _, run := range t.Runs {
		for _, ring := range run.Rings {
			for k, key := range ring.Keys {
				ring.Keys[k].Points = make([]image.Point, len(key.Points)) // keys may share their points
				for i, p := range key.Points {
					ring.Keys[k].Points[i] = round(exact(p).Mul(1 / float64(unit)))
				}
			}
		}
	}
	for _, c := range []Channel{t.From, t.To, t.Radius} {
		for k, key := range c {
			c[k].Values = slices.Clone(key.Values)
			for i := range key.Values {
				c[k].Values[i] /= float64(unit)
			}
		}
	}
}

// A Run is a time in which a shape keeps its rings and their segments.
type Run struct {
	From, To float64
	Rings    []Ring // filled together, by the non-zero rule
}

// Held reports whether nothing moves in the run.
func (r *Run) Held() bool {
	return !slices.ContainsFunc(r.Rings, func(ring Ring) bool {
		return slices.ContainsFunc(ring.Keys, func(o Outline) bool { return !slices.Equal(o.Points, ring.Keys[0].Points) })
	})
}

// A Ring is a closed path of cubic Béziers.
type Ring struct {
	Straight []bool    // for each segment, whether it is a line throughout
	Keys     []Outline // the first is at the run's start and the last at its end
}

// An Outline is a ring at one time.
type Outline struct {
	Time   float64
	Points []image.Point // three for each segment: its start and its control points
}
