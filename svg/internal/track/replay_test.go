package track

import (
	"image"
	"image/color"
	"math"
	"sort"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/svg/testdata/vectortest"
)

// replay returns the scene that a player would draw from tracks at some time.
func replay(tracks []*Track, side, grid int, time float64) *geometry.Scene {
	scene := &geometry.Scene{Side: side}
	for _, t := range tracks {
		scale := float64(side*geometry.Subpixels*t.Unit) / float64(grid)
		view := geometry.Place(geometry.Point{X: scale, Y: scale}, 0, geometry.Point{})
		for _, run := range t.Runs {
			if time < run.From || time >= run.To {
				continue
			}
			var rings [][]geometry.Point
			for _, ring := range run.Rings {
				rings = append(rings, ring.at(time))
			}
			scene.Add(geometry.Shape{Polygon: scene.Snap(view, rings...), Paint: t.at(time, view), Alpha: level(t.Alpha.at(time)[0])})
		}
	}
	return scene
}

func level(v float64) uint8 { return uint8(geometry.Round(v)) }

func (r Ring) at(time float64) (points []geometry.Point) {
	next := sort.Search(len(r.Keys), func(i int) bool { return r.Keys[i].Time > time })
	a, b := r.Keys[next-1], r.Keys[next]
	for segment, straight := range r.Straight {
		var c bezier
		for i := range c {
			k := (3*segment + i) % len(a.Points)
			c[i] = exact(a.Points[k]).Lerp(exact(b.Points[k]), (time-a.Time)/(b.Time-a.Time))
		}
		if straight {
			c = line(c[0], c[3])
		}
		for i := range 32 {
			points = append(points, c.at(float64(i)/32))
		}
	}
	return points
}

func (c Channel) at(time float64) []float64 {
	next := sort.Search(len(c), func(i int) bool { return c[i].Time > time })
	if next == 0 || next == len(c) {
		return c[max(next-1, 0)].Values
	}
	a, b := c[next-1], c[next]
	values := make([]float64, len(a.Values))
	for i := range values {
		values[i] = geometry.Lerp(a.Values[i], b.Values[i], (time-a.Time)/(b.Time-a.Time))
	}
	return values
}

func (p *Paint) at(time float64, view geometry.Affine) geometry.Paint {
	if p.Kind == geometry.InkPaint {
		return geometry.Paint{}
	}
	if p.Kind == geometry.SolidPaint {
		v := p.Color.at(time)
		return geometry.Solid(color.NRGBA{R: level(v[0]), G: level(v[1]), B: level(v[2])})
	}
	var stops []geometry.Stop
	for v := p.Stops.at(time); len(v) > 0; v = v[StopValues:] {
		c := color.NRGBA{level(v[StopRed]), level(v[StopGreen]), level(v[StopBlue]), level(v[StopAlpha])}
		stops = append(stops, geometry.Stop{Offset: int32(geometry.Round(v[StopOffset] / 255 * geometry.MaxOffset)), Color: c})
	}
	point := func(c Channel) geometry.Point { return geometry.Point{X: c.at(time)[0], Y: c.at(time)[1]} }
	if p.Kind == geometry.LinearPaint {
		return geometry.Paint{Kind: p.Kind, From: view.Apply(point(p.From)).Snap(), To: view.Apply(point(p.To)).Snap(), Stops: stops}
	}
	radius := p.Radius.at(time)[0]
	place := geometry.Place(geometry.Point{X: radius, Y: radius * p.Aspect.at(time)[0]}, p.Angle.at(time)[0]*math.Pi/180, point(p.From))
	return geometry.Radial(place.Then(view), stops)
}

func paint(s *geometry.Scene) *image.NRGBA {
	return vectortest.Painted(geometry.Clip{Side: s.Side, Frames: 1, Draw: func(dst *geometry.Scene, _ int) { *dst = *s }}, 0)
}
