package raster

import (
	"errors"
	"fmt"
	"image"
	"iter"
	"math"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

const (
	// MaxAtlasSide is the most pixels across or down a sprite sheet: the largest
	// texture of a desktop graphics card.
	MaxAtlasSide = 16384
	// PortableAtlasSide is the largest that every phone can load.
	PortableAtlasSide = 4096
)

// atlasBorder is the empty margin round every frame, in pixels. It keeps a
// neighbour out of the samples when a sprite is scaled.
const atlasBorder = 2

// An Animation is a clip and its name in an atlas.
type Animation struct {
	Name string
	Clip geometry.Clip
}

// An Atlas lays out the frames of some animations on a sprite sheet, in rows of
// a grid that is nearly square. The layout is the same for PNG and SVG.
type Atlas struct {
	animations    []Animation
	side          int // of a frame
	frames        int
	columns, rows int
}

// AtlasFrames returns how many frames of a side fit a square sprite sheet.
func AtlasFrames(side, sheetSide int) int {
	across := sheetSide / (max(side, 1) + 2*atlasBorder)
	return across * across
}

// NewAtlas lays out animations that have one size and different names.
func NewAtlas(animations ...Animation) (*Atlas, error) {
	if len(animations) == 0 {
		return nil, errors.New("an atlas needs an animation")
	}
	a := &Atlas{animations: slices.Clone(animations), side: animations[0].Clip.Side}
	named := map[string]bool{}
	for _, animation := range animations {
		switch clip := animation.Clip; {
		case named[animation.Name]:
			return nil, fmt.Errorf("two animations of an atlas are named %q", animation.Name)
		case min(clip.Side, clip.Frames) < 1:
			return nil, fmt.Errorf("animation %q is empty", animation.Name)
		case clip.Side != a.side:
			return nil, fmt.Errorf("animation %q is %d px (want %d, as the first in the atlas)", animation.Name, clip.Side, a.side)
		}
		named[animation.Name] = true
		a.frames += animation.Clip.Frames
	}
	if most := AtlasFrames(a.side, MaxAtlasSide); a.frames > most {
		return nil, fmt.Errorf("%d frames of %d px do not fit a sprite sheet of %d px a side (want at most %d frames, or smaller ones)",
			a.frames, a.side, MaxAtlasSide, most)
	}
	a.columns = int(math.Ceil(math.Sqrt(float64(a.frames))))
	a.rows = (a.frames + a.columns - 1) / a.columns
	return a, nil
}

// Size returns the width and height of the sheet.
func (a *Atlas) Size() image.Point { return image.Pt(a.columns, a.rows).Mul(a.pitch()) }

// Sprites yields every frame and its top left corner, as svg.EncodeSheet takes
// them. The scene is reused.
func (a *Atlas) Sprites() iter.Seq2[image.Point, *geometry.Scene] {
	return func(yield func(image.Point, *geometry.Scene) bool) {
		scene := new(geometry.Scene)
		for cell := range a.frames {
			if a.draw(scene, cell); !yield(a.corner(cell), scene) {
				return
			}
		}
	}
}

func (a *Atlas) pitch() int { return a.side + 2*atlasBorder }

func (a *Atlas) corner(cell int) image.Point {
	return image.Pt(cell%a.columns, cell/a.columns).Mul(a.pitch()).Add(image.Pt(atlasBorder, atlasBorder))
}

// draw draws what is in a cell, which past the last frame is nothing.
func (a *Atlas) draw(dst *geometry.Scene, cell int) {
	for _, animation := range a.animations {
		if cell < animation.Clip.Frames {
			animation.Clip.Draw(dst, cell)
			return
		}
		cell -= animation.Clip.Frames
	}
	dst.Reset(a.side)
}
