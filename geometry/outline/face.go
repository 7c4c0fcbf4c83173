package outline

import (
	"math"

	"github.com/buddy-avatar/buddy/geometry"
)

// In body radii.
const (
	// ampleRoom is the least radius at which a face looks better cut out than floating.
	ampleRoom = 0.5
	// floatingRadius is chosen by eye: the symbols are clear at 24 px, and most of
	// the logo still shows.
	floatingRadius = 0.86
)

// floatingFace returns a face near the middle of a silhouette, over the plainest
// place there. It is light if that place is dark. On a flat row of parts, such as a
// wordmark, it would hide the letters, so it sits on top of them.
func floatingFace(silhouette []ring, dark bitmap) geometry.Face {
	const (
		furthest = 5    // cells from the middle
		pull     = 0.05 // share of plainness given up to be a cell nearer to it
		// In body radii.
		flatTop, highest, eyeReach = -0.56, -0.6, 0.3
	)
	face := geometry.Face{Radius: floatingRadius, Spread: xy(0.8, 0.5), EyeSize: 0.95}
	if top := geometry.RectOf(silhouette...).Min.Y; top > flatTop && len(silhouette) > 2 {
		face.Kind, face.Centre = geometry.DarkFace, xy(0, max(top-eyeReach, highest))
		return face
	}
	zone := ellipseBitmap(point{}, xy(0.55, 0.45)) // where the eyes and symbols mostly are
	best, size := math.Inf(-1), float64(zone.count())
	for dy := -furthest; dy <= furthest; dy++ {
		for dx := -furthest; dx <= furthest; dx++ {
			var moved bitmap
			for y := furthest; y < cells-furthest; y++ {
				moved[y+dy] = zone[y] << (furthest + dx) >> furthest
			}
			shift, darkness := xy(float64(dx), float64(dy)), float64(moved.and(dark).count())/size
			if score := math.Abs(darkness-0.5) - pull*shift.Len(); score > best+1e-9 {
				best, face.Centre, face.Kind = score, shift.Mul(cellSize), geometry.DarkFace
				if darkness > 0.5 {
					face.Kind = geometry.LightFace
				}
			}
		}
	}
	return face
}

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
