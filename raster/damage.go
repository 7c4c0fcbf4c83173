package raster

import (
	"image"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/raster/internal/frames"
	"github.com/buddy-avatar/buddy/raster/internal/pixel"
)

// A still is a scene with the pixels that each of its rings reaches into.
type still struct {
	geometry.Scene
	reach [][]image.Rectangle // by shape and ring
}

// draw makes s a frame of a clip, cut to its canvas.
func (s *still) draw(clip *geometry.Clip, frame int) {
	if clip.Once {
		frame = min(frame, clip.Frames-1)
	}
	clip.Draw(&s.Scene, frame%clip.Frames)
	s.reach = slices.Grow(s.reach[:0], len(s.Shapes))[:len(s.Shapes)]
	for i := range s.Shapes {
		if s.measure(i); !frames.Union(s.reach[i]).In(image.Rect(0, 0, s.Side, s.Side)) {
			// The filler's memory follows a shape's width.
			corner := int32(s.Side * subpixels)
			canvas := s.Rectangle(geometry.Box{Max: geometry.Vertex{X: corner, Y: corner}})
			s.Shapes[i].Polygon = s.Intersect(s.Shapes[i].Polygon, canvas)
			s.measure(i)
		}
	}
}

func (s *still) measure(shape int) {
	p, reach := s.Shapes[shape].Polygon, s.reach[shape][:0]
	for r := range p {
		reach = append(reach, p[r:r+1].Bounds().Pixels())
	}
	s.reach[shape] = reach
}

// difference returns the pixels where two stills may look different. While an
// avatar only looks about, that is just its eyes.
func (s *still) difference(before *still) (area image.Rectangle) {
	common := min(len(before.Shapes), len(s.Shapes))
	for i := range common {
		was, is := &before.Shapes[i], &s.Shapes[i]
		if was.Alpha != is.Alpha || !was.Paint.Equal(&is.Paint) || len(was.Polygon) != len(is.Polygon) {
			area = area.Union(frames.Union(before.reach[i])).Union(frames.Union(s.reach[i]))
			continue
		}
		for r := range is.Polygon {
			if !slices.Equal(was.Polygon[r], is.Polygon[r]) {
				area = area.Union(before.reach[i][r]).Union(s.reach[i][r])
			}
		}
	}
	for _, rest := range [2][][]image.Rectangle{before.reach[common:], s.reach[common:]} {
		for _, rings := range rest {
			area = area.Union(frames.Union(rings))
		}
	}
	return area
}

func (s *still) appendSolids(dst []pixel.Pixel) []pixel.Pixel {
	for i := range s.Shapes {
		if p := &s.Shapes[i].Paint; p.Kind == geometry.SolidPaint {
			dst = append(dst, pixel.Solid(p.Color))
		}
	}
	return dst
}
