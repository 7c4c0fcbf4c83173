//go:build wasip1

package main

import (
	"image/color"

	"github.com/buddy-avatar/buddy/geometry"
)

// A flatScene is a scene as one array, which ../src/paint.js reads in place:
//
//	scene     side, shape...
//	shape     kind of paint, alpha, paint, the number of rings, ring...
//	paint     nothing for the ink, RGBA for a solid colour, or a gradient
//	gradient  from, to, across, the number of stops, (offset, RGBA)...
//	ring      the number of vertices, (x, y)...
type flatScene struct {
	scene geometry.Scene
	words []int32
}

// flatten writes f's scene to its words.
func (f *flatScene) flatten() {
	words := append(f.words[:0], int32(f.scene.Side))
	for i := range f.scene.Shapes {
		shape := &f.scene.Shapes[i]
		words = appendPaint(append(words, int32(shape.Paint.Kind), int32(shape.Alpha)), &shape.Paint)
		words = append(words, int32(len(shape.Polygon)))
		for _, ring := range shape.Polygon {
			words = append(words, int32(len(ring)))
			for _, v := range ring {
				words = append(words, v.X, v.Y)
			}
		}
	}
	f.words = words
}

func appendPaint(words []int32, p *geometry.Paint) []int32 {
	switch p.Kind {
	case geometry.InkPaint:
		return words
	case geometry.SolidPaint:
		return append(words, rgba(p.Color)|0xff)
	}
	words = append(words, p.From.X, p.From.Y, p.To.X, p.To.Y, p.Across.X, p.Across.Y, int32(len(p.Stops)))
	for _, stop := range p.Stops {
		words = append(words, stop.Offset, rgba(stop.Color))
	}
	return words
}

func rgba(c color.NRGBA) int32 {
	return int32(c.R)<<24 | int32(c.G)<<16 | int32(c.B)<<8 | int32(c.A)
}
