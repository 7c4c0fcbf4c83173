package track

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

// MaxFrames is the most frames that a clip may have: three minutes at 50 a
// second. A player parses them all before it shows one.
const MaxFrames = 9000

// Options say how closely tracks follow a clip.
type Options struct {
	// Grid is the side of the canvas in units. Outlines stray by about one unit.
	Grid int
	// Step is the number of frames from one that is looked at to the next.
	Step int
	// Slack, if over 1, is how many times coarser what rushes may be.
	Slack int
	// Film holds what rushes still for each frame, in larger units, which takes the
	// fewest bytes. Otherwise it glides, and is looked at halfway between frames too.
	Film bool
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
	var before, halfway, scene geometry.Scene
	for frame := 0; ; frame = min(frame+o.Step, last) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		before, scene = scene, before
		clip.Draw(&scene, frame%clip.Frames)
		if frame > 0 && !o.Film && clip.DrawHalfway != nil {
			if calm := calmShapes(&before, &scene); len(calm) < max(len(before.Shapes), len(scene.Shapes)) {
				clip.DrawHalfway(&halfway, frame-1)
				r.add(&halfway, float64(frame)-0.5, calm)
			}
		}
		r.add(&scene, float64(frame), nil)
		if frame == last {
			break
		}
	}
	for _, f := range r.open {
		f.endRun(float64(clip.Frames))
	}
	for _, t := range r.tracks {
		if t.thin(); o.Film && t.pace > 0 {
			t.coarsen(rushUnit * o.Slack)
		}
	}
	slices.SortStableFunc(r.tracks, func(a, b *Track) int { return cmp.Compare(a.id, b.id) })
	return r.tracks, nil
}

// A recorder follows the shapes of one clip.
type recorder struct {
	Options
	scale float64 // from a scene's lengths to units
	time  float64 // of the last frame

	tracks     []*Track
	latest     map[int]*Track // for each ID
	open, next []*follower    // of the shapes in the last frame, and in the one being added
	spare      []*follower    // kept for their memory
	values     []float64      // memory for the keys of channels
	fitter     fitter
	finder     landmarkFinder
}

// add takes the frame at the given time, but for the shapes to skip. What differs in
// kind from the frame before changes at the boundary between the two.
func (r *recorder) add(scene *geometry.Scene, time float64, skip []int) {
	waiting, boundary := r.open, (r.time+time)/2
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
		if f := r.next[len(r.next)-1]; len(f.times) == 0 || !slices.Contains(skip, shape.ID) {
			f.add(shape, time, boundary)
		}
	}
	for len(waiting) > 0 {
		endFirst()
	}
	r.open, r.next, r.time = r.next, r.open[:0], time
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
