// Package raster paints scenes into pixels and writes them as PNG, GIF, APNG,
// WebP, ICO or sprite sheets.
//
// Edges are antialiased by exact area and colours are blended in sRGB, as
// browsers do. All of it is integer arithmetic, so pixels are the same on every
// processor. Animations stream: only a frame for each core is held in memory,
// and any number of cores gives the same bytes.
package raster

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
)

// A Film is one or more clips on a background: everything needed to paint any
// frame. It holds no pixels of its own and is safe for concurrent use.
type Film struct {
	Width, Height int
	Frames        int
	Length        time.Duration // of all the frames together
	Once          bool          // it plays once and stays on its last frame, instead of looping

	// Background is what is behind the cells. The zero value is transparent.
	Background color.NRGBA
	// Backdrop, if not nil, is painted instead of Background, and must have the
	// film's bounds.
	Backdrop *image.NRGBA
	// Cells must not overlap.
	Cells []Cell
}

// A Cell is a clip at its place in a film. One with fewer frames than the film
// repeats, or stays on its last frame if it plays once.
type Cell struct {
	At    image.Point // of its top left corner
	Clip  geometry.Clip
	Ink   color.NRGBA // its alpha is ignored
	Layer Layer
}

// A Layer selects what shows of a scene. The shapes left out still hide what is
// under them, so adding InkLayer to RibbonLayer gives the whole picture.
type Layer int

// The layers.
const (
	AllLayers   Layer = iota
	InkLayer          // the shapes painted with the ink
	RibbonLayer       // the shapes with any other paint
)

// NewFilm returns the film of one clip.
func NewFilm(clip geometry.Clip, ink, background color.NRGBA) *Film {
	return &Film{
		Width: clip.Side, Height: clip.Side, Frames: clip.Frames, Length: clip.Length, Once: clip.Once,
		Background: background, Cells: []Cell{{Clip: clip, Ink: ink}},
	}
}

// Bounds returns the rectangle of each frame, whose top left is the origin.
func (f *Film) Bounds() image.Rectangle { return image.Rect(0, 0, f.Width, f.Height) }

// Image returns a frame, numbered from 0, in memory of its own. For many frames
// a [Painter] is faster.
func (f *Film) Image(frame int) *image.NRGBA { return NewPainter(f).Paint(frame) }

// check returns an error unless f can be painted and has sides of at most maxSide.
func (f *Film) check(maxSide int) error {
	if min(f.Width, f.Height, f.Frames) < 1 || max(f.Width, f.Height) > maxSide {
		return fmt.Errorf("raster: cannot encode %d frames of %d×%d px (want at least one, with sides from 1 to %d)", f.Frames, f.Width, f.Height, maxSide)
	}
	if f.Backdrop != nil && f.Backdrop.Rect != f.Bounds() {
		return fmt.Errorf("raster: the backdrop's bounds are %v (want the film's, %v)", f.Backdrop.Rect, f.Bounds())
	}
	for i, cell := range f.Cells {
		switch {
		case min(cell.Clip.Frames, cell.Clip.Side) < 1 || cell.Clip.Draw == nil:
			return fmt.Errorf("raster: cell %d has no frames to draw", i)
		case cell.Layer < AllLayers || cell.Layer > RibbonLayer:
			return fmt.Errorf("raster: cell %d has layer %d (want AllLayers, InkLayer or RibbonLayer)", i, cell.Layer)
		}
	}
	return nil
}

// opaque reports whether every pixel of every frame is sure to be opaque.
func (f *Film) opaque() bool {
	leavesHoles := func(c Cell) bool { return c.Layer != AllLayers }
	return f.Background.A == 0xff && !slices.ContainsFunc(f.Cells, leavesHoles) && (f.Backdrop == nil || f.Backdrop.Opaque())
}

func (c *Cell) bounds() image.Rectangle {
	return image.Rect(0, 0, c.Clip.Side, c.Clip.Side).Add(c.At)
}
