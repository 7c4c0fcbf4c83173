package outline

import (
	"math"

	"github.com/buddy-avatar/buddy/geometry"
)

// legible reports whether a face that is cut out, with the given room, shows its
// status: at 24 px, the exclamation mark and the three dots differ by over half of
// the full range in six pixels or more. The contrast is the body's with the page, in
// levels. A test holds the symbols here to those that package motion draws.
func legible(centre point, room float64, contrast uint8) bool {
	const (
		side = 24
		// Between these it depends on how the symbols fall on the pixels.
		never, always = 0.25, 0.7
	)
	if room < never || room > always && contrast == 0xff {
		return room > always
	}
	s := &geometry.Scene{Side: side}
	tolerance := geometry.Tolerance(side)
	place := func(scale float64, rings ...ring) geometry.Polygon {
		return s.Snap(geometry.Place(xy(scale, scale), 0, centre).Then(s.View()), rings...)
	}
	bar := geometry.AppendArc(nil, xy(0, -0.504), xy(-0.146, 0), math.Pi, tolerance/1.5)
	bar = geometry.AppendArc(bar, xy(0, 0.106), xy(0.078, 0), math.Pi, tolerance/1.5)
	mark := place(0.76*room/0.65, bar, geometry.AppendCircle(nil, xy(0, 0.506), 0.121, tolerance/1.5))
	dot := func(x, radius float64) ring {
		return geometry.AppendCircle(nil, xy(x, 0), radius, tolerance*radius/0.336)
	}
	dots := place(0.84*room/1.216, dot(-0.88, 0.2016), dot(0, 0.336), dot(0.88, 0.2016))

	differing := 0
	window := s.Join(mark, dots).Bounds().Pixels()
	for y := window.Min.Y; y < window.Max.Y; y++ {
		for x := window.Min.X; x < window.Max.X; x++ {
			corner := xy(float64(x), float64(y))
			pixel := s.Snap(scaling(geometry.Subpixels, geometry.Subpixels), boxAt(corner, xy(1, 1)).Corners())
			if a, b := level(pixels(s.Intersect(mark, pixel))), level(pixels(s.Intersect(dots, pixel))); int(max(a, b)-min(a, b))*int(contrast) > 0x7f*0xff {
				differing++
			}
		}
	}
	return differing >= 6
}

// pixels returns a polygon's area.
func pixels(p geometry.Polygon) float64 {
	var twice int64
	for _, r := range p {
		for i, v := range r {
			next := r[(i+1)%len(r)]
			twice += cross(vertex{}, vertex{v.X, v.Y}, vertex{next.X, next.Y})
		}
	}
	return float64(twice) / (2 * geometry.Subpixels * geometry.Subpixels)
}
