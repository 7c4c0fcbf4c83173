// Package track turns a clip's polygons into the curves and keyframes that
// animated SVG and Lottie are written from.
//
// A player interpolates only between paths that have the same segments, but a
// scene's rings split, merge and gain vertices. So each shape's frames are cut
// into runs whose rings correspond, a run's rings are fitted with the same few
// segments in every frame, and frames that lie on the way between two others
// are left out.
//
// Times are in frames. Lengths are in units, of which the canvas has [Options.Grid].
package track

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

// MaxFrames is the most frames that a clip may have: three minutes at 50 a
// second. A player parses them all before it shows one.
const MaxFrames = 9000

// A Track is one shape, with one kind of paint.
type Track struct {
	Paint
	Runs []Run // in order of time; between two the shape may be absent
	Unit int   // of this track's lengths, in units; it is 1 but for [Options.Slack]

	id    int
	place [4]geometry.Vertex // of its bounds and its gradient, when last seen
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

// Options say how closely tracks follow a clip.
type Options struct {
	// Grid is the side of the canvas in units. Outlines stray by about one unit.
	Grid int
	// Step is the number of frames from one that is looked at to the next.
	Step int
	// Slack, if over 1, is how many times coarser the tracks that mostly rush may be.
	Slack int
	// Apart lets the rings of a run have their keys at different times.
	Apart bool
}

// Grid returns the usual grid for a canvas. Large pictures get finer detail,
// though not in proportion: they are seen from further away.
func Grid(side int) int {
	return geometry.Round(62.5 * math.Sqrt(float64(side)))
}

// Check returns an error if the clip cannot be recorded.
func Check(clip geometry.Clip) error {
	switch {
	case clip.Frames < 1 || clip.Frames > 1 && clip.Length <= 0:
		return fmt.Errorf("cannot animate %d frames in %v", clip.Frames, clip.Length)
	case clip.Side < 1:
		return fmt.Errorf("cannot animate a canvas of %d px", clip.Side)
	case clip.Frames > MaxFrames:
		return fmt.Errorf("%d frames are too many to animate (want at most %d: shorten the loop or lower the frame rate)", clip.Frames, MaxFrames)
	}
	return nil
}

// Record returns the tracks of a clip that passes [Check], from the bottom up.
// They end at the time clip.Frames: a loop on its first frame again, and a clip
// that plays once on its last.
func Record(ctx context.Context, clip geometry.Clip, o Options) ([]*Track, error) {
	o.Step, o.Slack = max(o.Step, 1), max(o.Slack, 1)
	r := &recorder{Options: o, latest: map[int]*Track{}, scale: float64(o.Grid) / float64(clip.Side*geometry.Subpixels)}
	last := clip.Frames
	if clip.Once || clip.Frames == 1 {
		last--
	}
	var scene geometry.Scene
	for before, frame := 0, 0; ; before, frame = frame, min(frame+o.Step, last) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		clip.Draw(&scene, frame%clip.Frames)
		r.add(&scene, float64(frame), float64(before+frame)/2)
		if frame == last {
			break
		}
	}
	for _, f := range r.open {
		f.endRun(float64(last))
		f.holdUntil(float64(clip.Frames))
	}
	for _, t := range r.tracks {
		if t.Paint.thin(); o.Slack > 1 && t.pace > 0 {
			t.coarsen(o.Slack)
		}
	}
	slices.SortStableFunc(r.tracks, func(a, b *Track) int { return cmp.Compare(a.id, b.id) })
	return r.tracks, nil
}

// A recorder follows the shapes of one clip.
type recorder struct {
	Options
	scale float64 // from a scene's lengths to units

	tracks     []*Track
	latest     map[int]*Track // for each ID
	open, next []*follower    // of the shapes in the last frame, and in the one being added
	spare      []*follower    // kept for their memory
	values     []float64      // memory for the keys of channels
	fitter     fitter
	finder     landmarkFinder
}

// add takes the frame at the given time. What differs in kind from the frame
// before changes at the boundary between the two.
func (r *recorder) add(scene *geometry.Scene, time, boundary float64) {
	waiting := r.open
	endFirst := func() {
		waiting[0].endRun(boundary)
		r.spare, waiting = append(r.spare, waiting[0]), waiting[1:]
	}
	for i := range scene.Shapes {
		shape := &scene.Shapes[i]
		if !paints(shape) {
			continue
		}
		for len(waiting) > 0 && (waiting[0].id < shape.ID || waiting[0].id == shape.ID && !waiting[0].canShow(&shape.Paint)) {
			endFirst()
		}
		if len(waiting) > 0 && waiting[0].id == shape.ID {
			r.next, waiting = append(r.next, waiting[0]), waiting[1:]
		} else {
			r.next = append(r.next, r.begin(shape))
		}
		r.next[len(r.next)-1].add(shape, time, boundary)
	}
	for len(waiting) > 0 {
		endFirst()
	}
	r.open, r.next = r.next, r.open[:0]
}

func paints(s *geometry.Shape) bool {
	gradient := s.Paint.Kind == geometry.LinearPaint || s.Paint.Kind == geometry.RadialPaint
	return len(s.Polygon) > 0 && (!gradient || len(s.Paint.Stops) > 0)
}

func (r *recorder) begin(shape *geometry.Shape) *follower {
	f := &follower{recorder: r}
	if n := len(r.spare); n > 0 {
		f, r.spare = r.spare[n-1], r.spare[:n-1]
	}
	if f.Track = r.latest[shape.ID]; f.Track == nil || !f.canShow(&shape.Paint) {
		f.Track = &Track{Unit: 1, id: shape.ID, Paint: Paint{Kind: shape.Paint.Kind, stops: len(shape.Paint.Stops)}}
		r.tracks, r.latest[shape.ID] = append(r.tracks, f.Track), f.Track
	}
	return f
}

func (r *recorder) point(v geometry.Vertex) geometry.Point {
	return geometry.Point{X: float64(v.X) * r.scale, Y: float64(v.Y) * r.scale}
}
