package track

import (
	"cmp"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

// How far curves may stray from a polygon, in units. Flaws do not show in what
// moves fast, as the ribbons do, which are most of the bytes.
const (
	restTolerance  = 0.51
	glideTolerance = 1.61  // of what rushes
	filmTolerance  = 2.11  // likewise, in a film
	rushUnit       = 2     // of a film's track that mostly rushes
	rushSpeed      = 0.08  // in canvases a frame
	rushing        = 0.301 // the share of that speed from which a shape is said to rush
	// skipTolerance is how much further a frame that is left out may be.
	skipTolerance = 1.3
)

// ofRushing picks a tolerance for what rushes.
func (o *Options) ofRushing(gliding, inFilm float64) float64 {
	if o.Film {
		return inFilm * float64(o.Slack)
	}
	return gliding
}

func (f *follower) tolerance() float64 {
	const sag = 3 // of a polygon's edges from the curve that they stand for, in 1/256 px
	return geometry.Lerp(restTolerance, f.ofRushing(glideTolerance, filmTolerance), f.rush/float64(len(f.times))) + sag*f.scale
}

// move returns how fast a shape has come from where it last was: from 0 at rest to
// 1 at rushSpeed or more.
func (f *follower) move(shape *geometry.Shape, time float64) (rush float64) {
	bounds, before, frames := shape.Polygon.Bounds(), f.place, min(time-f.seen, float64(f.Step))
	f.seen, f.place = time, [...]geometry.Vertex{bounds.Min, bounds.Max, shape.Paint.From, shape.Paint.To}
	if len(f.times) == 0 && len(f.Runs) == 0 {
		return 0
	}
	var distance int32
	for i, v := range f.place {
		distance = max(distance, apart(v, before[i]))
	}
	return min(float64(distance)*f.scale/float64(f.Grid)/frames/rushSpeed, 1)
}

// calmShapes returns the IDs of the shapes whose vertices all move so little from one
// scene to the next that the way between them is as good as straight.
func calmShapes(a, b *geometry.Scene) (ids []int) {
	const share = 100 // of the canvas
	reach := int32(a.Side * geometry.Subpixels / share)
	calm := func(p, q geometry.Ring) bool {
		return slices.EqualFunc(p, q, func(v, w geometry.Vertex) bool { return apart(v, w) <= reach })
	}
	for _, shape := range a.Shapes {
		i, found := slices.BinarySearchFunc(b.Shapes, shape.ID, func(s geometry.Shape, id int) int { return cmp.Compare(s.ID, id) })
		if found && slices.EqualFunc(shape.Polygon, b.Shapes[i].Polygon, calm) {
			ids = append(ids, shape.ID)
		}
	}
	return ids
}

// apart returns the distance between two vertices along x or y, whichever is more.
func apart(a, b geometry.Vertex) int32 { return max(a.X-b.X, b.X-a.X, a.Y-b.Y, b.Y-a.Y) }
