package svg

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/buddy-avatar/buddy/geometry"
)

// How far curves may stray from an outline, in grains. Flaws show sooner in ink,
// which is plain and slow, than in ribbons, which are most of the bytes. Lengths
// are not round, so that processors that differ in a float's last bit agree.
const (
	inkTolerance    = 0.71
	ribbonTolerance = 1.31
)

// How far a frame that is left out may be from what shows instead.
const (
	outlineTolerance = 1.21 // in grains
	axisTolerance    = 10   // in grains, for the ends of a gradient, whose colours change slowly
	levelTolerance   = 2    // of 255, in a colour or an opacity
)

const (
	// maxRun bounds the frames that a track holds in memory.
	maxRun = 512
	// glideCost is roughly what an interpolated path costs beyond its keys, in keys.
	glideCost = 3
	// nothing is path data that paints nothing.
	nothing = "m0 0"
)

// A track is one shape through all the frames.
//
// A browser interpolates only between paths with the same commands, but rings
// split, merge and gain vertices. So the frames are cut into runs whose vertices
// correspond. A run glides, as a path of its own, if that saves enough frames.
// All the rest are the steps of one more path.
type track struct {
	*animation
	paint                 geometry.Paint // in the first frame; only a linear gradient moves
	alphas, axes, colours []sample

	run    []sample // the coordinates of every vertex, in grains
	rings  []int    // the number of vertices in each, throughout the run
	steps  []key
	glides []string
	fitter fitter
}

func newTrack(a *animation, first *geometry.Shape) *track {
	if first.UsesInk() {
		return &track{animation: a, fitter: fitter{tolerance: inkTolerance}}
	}
	paint := first.Paint
	paint.Stops = slices.Clone(paint.Stops)
	return &track{animation: a, paint: paint, fitter: fitter{tolerance: ribbonTolerance}}
}

func (t *track) add(frame int, shape *geometry.Shape) {
	t.alphas = append(t.alphas, sample{frame, []float64{float64(shape.Alpha)}})
	if g := &shape.Paint; g.Kind == geometry.LinearPaint && len(g.Stops) > 0 && len(g.Stops) == len(t.paint.Stops) {
		t.axes = append(t.axes, sample{frame, []float64{t.grains(g.From.X), t.grains(g.From.Y), t.grains(g.To.X), t.grains(g.To.Y)}})
		levels := make([]float64, 0, 3*len(g.Stops))
		for _, stop := range g.Stops {
			c := stop.Color
			levels = append(levels, float64(c.R), float64(c.G), float64(c.B))
		}
		t.colours = append(t.colours, sample{frame, levels})
	}

	outline, rings := sample{frame: frame}, make([]int, len(shape.Polygon))
	for i, ring := range shape.Polygon {
		rings[i] = len(ring)
		outline.values = slices.Grow(outline.values, 2*len(ring))
		for _, v := range ring {
			outline.values = append(outline.values, t.grains(v.X), t.grains(v.Y))
		}
	}
	if n := len(t.run); n == 0 || n == maxRun || !slices.Equal(rings, t.rings) || !t.follows(t.run[n-1], outline) {
		t.endRun()
	}
	t.run, t.rings = append(t.run, outline), rings
}

// follows reports whether each vertex of an outline is that of the frame before,
// moved a little. Equal counts are no proof: a ring may start elsewhere, or two
// may have changed places, and would collapse on the way.
func (t *track) follows(before, after sample) bool {
	const hair = 0.0101 // keeps round numbers off the brink
	reach := t.grains(int32(t.Side * geometry.Subpixels / 16))
	was, is := before.values, after.values
	for _, n := range t.rings {
		for i := range n {
			chord := func(ring []float64) geometry.Point { return vertex(ring, (i+n/2)%n).Sub(vertex(ring, i)) }
			a, b := chord(was), chord(is)
			turned := math.Abs(a.Cross(b)) > a.Dot(b)+hair // by over 45°
			if turned || vertex(is, i).Sub(vertex(was, i)).Len() > reach+hair {
				return false
			}
		}
		was, is = was[2*n:], is[2*n:]
	}
	return after.frame == before.frame+1
}

// endRun turns the run into a glide or into steps.
func (t *track) endRun() {
	if len(t.run) == 0 {
		return
	}
	from, to := t.run[0].frame, t.run[len(t.run)-1].frame+1
	kept := thin(t.run, outlineTolerance)
	distinct := slices.CompactFunc(t.run, func(a, b sample) bool { return slices.Equal(a.values, b.values) })
	// Keys that share their commands need more curves each than steps do.
	if 3*(len(kept)+glideCost) <= 2*len(distinct) {
		t.glides = append(t.glides, `<path>`+t.showBetween(from, to)+t.animate("d", linear, t.fitter.paths(kept, t.rings))+`</path>`)
	} else {
		for i := range distinct {
			t.step(t.fitter.paths(distinct[i:i+1], t.rings)[0])
		}
		t.step(key{to, nothing})
	}
	t.run = t.run[:0]
}

// step adds a key to the stepping path, in place of any at the same frame.
func (t *track) step(k key) {
	switch n := len(t.steps); {
	case k.frame == t.Frames:
		return
	case n == 0 && k.frame > 0:
		t.steps = append(t.steps, key{0, nothing})
	case n > 0 && t.steps[n-1].frame == k.frame:
		t.steps = t.steps[:n-1]
	}
	if n := len(t.steps); n == 0 || t.steps[n-1].value != k.value {
		t.steps = append(t.steps, k)
	}
}

// showBetween returns the element that hides its parent outside a range of frames.
func (t *track) showBetween(from, to int) string {
	keys := []key{{from, "inline"}}
	if from > 0 {
		keys = slices.Insert(keys, 0, key{0, "none"})
	}
	if to < t.Frames {
		keys = append(keys, key{to, "none"})
	}
	return t.animate("display", discrete, keys)
}

// fill is [document.fill] for a gradient that moves.
func (t *track) fill(d *document) string {
	if len(t.axes) == 0 {
		return d.fill(&t.paint)
	}
	content := []byte(`>`)
	// The axis steps, or it would run ahead of an outline that does.
	axes, colours := hold(t.axes, axisTolerance), thin(t.colours, levelTolerance)
	for i, name := range []string{"x1", "y1", "x2", "y2"} {
		keys := keysOf(axes, func(v []float64) string { return strconv.Itoa(geometry.Round(v[i])) })
		content = append(content, t.animate(name, discrete, keys)...)
	}
	for k, stop := range t.paint.Stops {
		keys := keysOf(colours, func(v []float64) string { return hex(stopColour(v, k)) })
		content = fmt.Appendf(appendStop(content, stop), `>%s</stop>`, t.animate("stop-color", linear, keys))
	}
	return d.defineGradient("linearGradient", content, stopColour(colours[0].values, len(t.paint.Stops)/2))
}

func stopColour(levels []float64, k int) color.NRGBA {
	return color.NRGBA{R: uint8(levels[3*k]), G: uint8(levels[3*k+1]), B: uint8(levels[3*k+2])}
}

func (t *track) write(d *document, fill string) {
	d.printf(`<g%s>`, fill)
	if slices.ContainsFunc(t.alphas, func(s sample) bool { return s.values[0] < 0xff }) {
		keys := keysOf(thin(t.alphas, levelTolerance), func(v []float64) string { return opacity(uint8(v[0])) })
		d.printf("%s", t.animate("fill-opacity", linear, keys))
	}
	if len(t.steps) > 0 {
		d.printf(`<path>%s</path>`, t.animate("d", discrete, t.steps))
	}
	for _, glide := range t.glides {
		d.printf("%s", glide)
	}
	d.printf(`</g>`)
}
