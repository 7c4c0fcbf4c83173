package svg

import (
	"image"
	"io"
	"iter"

	"github.com/buddy-avatar/buddy/geometry"
)

// EncodeSheet writes a sprite sheet of the given size in pixels to w, a sprite
// at a time. Each has its top left corner at its point and is cut off at the
// edge of its canvas. A raster.Atlas gives both arguments and describes the
// sheet to game engines.
func EncodeSheet(w io.Writer, size image.Point, sprites iter.Seq2[image.Point, *geometry.Scene], o *Options) error {
	d, err := newDocument(size, size.Mul(unitsPerPixel), o)
	if err != nil {
		return err
	}
	for at, scene := range sprites {
		d.printf(`<svg x="%d" y="%d" width="%d" height="%[3]d">`, at.X*unitsPerPixel, at.Y*unitsPerPixel, scene.Side*unitsPerPixel)
		d.scene(scene)
		d.printf(`</svg>`)
		if err := d.flush(w); err != nil {
			return err
		}
	}
	return d.finish(w)
}
