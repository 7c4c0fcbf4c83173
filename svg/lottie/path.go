package lottie

import (
	"image"
	"slices"
	"strconv"

	"github.com/buddy-avatar/buddy/svg/internal/track"
)

// A pathKey is a ring at one time. The zero ring has shrunk to a point.
type pathKey struct {
	time     float64
	points   []image.Point
	straight []bool
	hold     bool // until the next key
}

func (k *pathKey) equal(other *pathKey) bool {
	return slices.Equal(k.points, other.points) && slices.Equal(k.straight, other.straight)
}

// paths writes a path for each ring that a track's runs have at most.
func (t *text) paths(s segment, runs []track.Run) {
	rings := 0
	for _, run := range runs {
		rings = max(rings, len(run.Rings))
	}
	for ring := range rings {
		t.path(s, pathKeys(runs, ring))
	}
}

// pathKeys returns the keys of the ring with the given number, through all the runs.
func pathKeys(runs []track.Run, number int) (keys []pathKey) {
	add := func(k pathKey) {
		// A key that goes on holding what is held adds nothing. So a run's last key
		// is left out, and never shares its time with the next run's first.
		if n := len(keys); n == 0 || !k.hold || !keys[n-1].equal(&k) {
			keys = append(keys, k)
		}
	}
	for r, run := range runs {
		if r > 0 && runs[r-1].To < run.From {
			add(pathKey{time: runs[r-1].To, hold: true})
		}
		if number >= len(run.Rings) {
			add(pathKey{time: run.From, hold: true})
			continue
		}
		ring := run.Rings[number]
		for i, outline := range ring.Keys {
			hold := i == len(ring.Keys)-1 || slices.Equal(outline.Points, ring.Keys[i+1].Points)
			add(pathKey{outline.Time, outline.Points, ring.Straight, hold})
		}
	}
	return keys
}

// path writes one path. All its keys must have the same number of vertices, held
// ones too, so the shorter repeat their first.
func (t *text) path(s segment, keys []pathKey) {
	vertices := 0
	for _, k := range keys {
		vertices = max(vertices, len(k.straight))
	}
	if len(keys) == 1 {
		t.put(`{"ty":"sh","ks":{"a":0,"k":`)
		t.outline(&keys[0], vertices)
		t.put(`}},`)
		return
	}
	t.put(`{"ty":"sh","ks":{"a":1,"k":[`)
	for i := range keys {
		t.openKey(s, keys[i].time)
		t.outline(&keys[i], vertices)
		t.closeKey(keys[i].hold)
	}
	t.put(`]}},`)
}

func (t *text) outline(k *pathKey, vertices int) {
	n := len(k.straight)
	list := func(point func(vertex int) image.Point) {
		for vertex := range vertices {
			var p image.Point
			if n > 0 {
				p = point(vertex)
			}
			t.bytes = strconv.AppendInt(t.bytes, int64(p.X), 10)
			t.bytes = strconv.AppendInt(append(t.bytes, ','), int64(p.Y), 10)
			t.put("],[")
		}
		t.bytes = t.bytes[:len(t.bytes)-len(",[")]
	}
	// handle returns a segment's control point, from the end that it belongs to.
	handle := func(segment, control, end int) image.Point {
		if segment < 0 || segment >= n || k.straight[segment] {
			return image.Point{}
		}
		return k.points[3*segment+control].Sub(k.points[3*(end%n)])
	}
	t.put(`{"c":true,"v":[[`)
	list(func(vertex int) image.Point { return k.points[3*(min(vertex, n)%n)] })
	t.put(`],"i":[[`)
	list(func(vertex int) image.Point { return handle((vertex+vertices-1)%vertices, 2, vertex) })
	t.put(`],"o":[[`)
	list(func(vertex int) image.Point { return handle(vertex, 1, vertex) })
	t.put(`]}`)
}
