package svg

import (
	"image"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/svg/internal/track"
)

// noArea is path data that paints nothing, yet is not so empty that an
// optimiser deletes the path.
const noArea = "M0 0h9"

// track writes a shape as it moves. A browser interpolates only between paths with
// the same commands, so there is a path for each list of commands among the runs,
// and one more that steps through the runs in which nothing moves.
func (a *animation) track(t *track.Track, fill string) {
	group := element{animation: a, attributes: []byte(fill)}
	if t.Kind == geometry.SolidPaint {
		group.set("fill", t.Color, colour(0), 0, 1, 2)
	}
	if t.Alpha[0].Values[0] < 0xff || t.Alpha.Varies(0) {
		group.set("fill-opacity", t.Alpha, share(0), 0)
	}
	if t.Unit != 1 { // as an attribute, an optimiser would fold it into the paths' unused data
		group.transform("transform", "scale", track.Channel{{Values: []float64{float64(t.Unit)}}}, number(0, 0))
	}
	a.printf(`<g%s`, group.content())
	var held []*track.Run
	var lanes [][]*track.Run
	for i := range t.Runs {
		run := &t.Runs[i]
		if run.Held() {
			held = append(held, run)
			continue
		}
		lane := slices.IndexFunc(lanes, func(runs []*track.Run) bool { return sameCommands(runs[0], run) })
		if lane < 0 {
			lane, lanes = len(lanes), append(lanes, nil)
		}
		lanes[lane] = append(lanes[lane], run)
	}
	for _, runs := range lanes {
		a.glide(runs)
	}
	if held != nil {
		a.step(held)
	}
	a.printf(`</g>`)
}

func sameCommands(a, b *track.Run) bool {
	return slices.EqualFunc(a.Rings, b.Rings, func(a, b track.Ring) bool { return slices.Equal(a.Straight, b.Straight) })
}

// step writes the path that shows each of some runs in turn.
func (a *animation) step(runs []*track.Run) {
	keys, times := []*track.Run{nil}, []float64{0}
	for _, run := range runs {
		if n := len(keys) - 1; times[n] == run.From {
			keys, times = keys[:n], times[:n]
		}
		keys, times = append(keys, run), append(times, run.From)
		if run.To < a.frames {
			keys, times = append(keys, nil), append(times, run.To)
		}
	}
	a.path(` calcMode="discrete"`, times, func(dst []byte, i int) []byte {
		if keys[i] == nil {
			return append(dst, "M0 0"...)
		}
		for _, ring := range keys[i].Rings {
			dst = appendCurves(dst, ring.Straight, ring.Keys[0].Points)
		}
		return dst
	})
}

func (a *animation) path(mode string, times []float64, data func(dst []byte, key int) []byte) {
	a.text = append(a.text, `<path d="`+noArea+`">`...)
	a.text = append(a.animate(a.text, animateTag("d")+mode, times, data), `</path>`...)
}

// glide writes the path that plays some runs, and shrinks to a point between them.
func (a *animation) glide(runs []*track.Run) {
	type key struct {
		run   *track.Run
		index int // of the rings' keys, or collapsed
	}
	const collapsed = -1
	var keys []key
	var times []float64
	add := func(time float64, k key) { times, keys = append(times, time), append(keys, k) }
	for i, run := range runs {
		if run.From > 0 && (i == 0 || runs[i-1].To < run.From) {
			add(run.From, key{run, collapsed})
		}
		for index, outline := range run.Rings[0].Keys {
			add(outline.Time, key{run, index})
		}
		if run.To < a.frames && (i == len(runs)-1 || run.To < runs[i+1].From) {
			add(run.To, key{run, collapsed})
		}
	}
	a.path("", times, func(dst []byte, i int) []byte {
		for _, ring := range keys[i].run.Rings {
			var points []image.Point
			if keys[i].index != collapsed {
				points = ring.Keys[keys[i].index].Points
			}
			dst = appendCurves(dst, ring.Straight, points)
		}
		return dst
	})
}

// appendCurves appends the path data of a ring. With no points, all are at the origin.
func appendCurves(dst []byte, straight []bool, points []image.Point) []byte {
	// Filling closes a ring, so one of its lines can be left out by starting after it.
	first, segments := 0, len(straight)
	if line := slices.Index(straight, true); line >= 0 {
		first, segments = line+1, segments-1
	}
	at := func(i int) image.Point {
		if points == nil {
			return image.Point{}
		}
		return points[i%len(points)]
	}
	dst = appendPoint(append(dst, 'M'), at(3*first)) // absolute, so that a ring at rest repeats its text
	var previous byte
	for segment := first; segment < first+segments; segment++ {
		command, from := byte('c'), 1
		if straight[segment%len(straight)] {
			command, from = 'l', 3
		}
		if command != previous {
			dst, previous = append(dst, command), command
		}
		for i := from; i <= 3; i++ {
			dst = appendPoint(dst, at(3*segment+i).Sub(at(3*segment)))
		}
	}
	return dst
}
