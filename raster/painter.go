package raster

import (
	"cmp"
	"image"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/raster/internal/frames"
	"github.com/buddy-avatar/buddy/raster/internal/pixel"
)

// bandRows returns how many rows are painted at a time: few enough that their
// cells and pixels stay in the processor's cache from the first shape to the last.
func bandRows(side int) int { return max(1<<14/side, 32) }

// A Painter paints a film's frames into one image, redoing only what differs
// from the frame before. It soon stops allocating. It is not safe for concurrent
// use; give each goroutine its own.
type Painter struct {
	film        *Film
	image       *image.NRGBA
	background  []byte            // a row of it
	shown       []*still          // in each cell; nil before the first frame
	damage      []image.Rectangle // what the last frame repainted
	solids      []pixel.Pixel     // the colours of its solid paints
	stillSolids []pixel.Pixel     // those in the cells that never change

	spare   *still
	filler  filler
	bounds  []image.Rectangle
	brushes []brush
	ramps   rampCache
}

// NewPainter returns a painter for f, which must not change while it is in use.
func NewPainter(f *Film) *Painter {
	return &Painter{
		film: f, image: image.NewNRGBA(f.Bounds()), background: pixel.Repeat(nil, pixel.From(f.Background), f.Width),
		spare: new(still), ramps: rampCache{},
	}
}

// Paint returns a frame, numbered from 0. Frames may come in any order. The
// image is the painter's own: it must not be changed, and the next call reuses it.
func (p *Painter) Paint(frame int) *image.NRGBA {
	p.damage, p.solids = p.damage[:0], p.solids[:0]
	var blank still
	fresh := p.shown == nil
	if fresh {
		p.shown = make([]*still, len(p.film.Cells))
		p.clear(p.image.Rect)
	}
	for i := range p.film.Cells {
		cell, scene := &p.film.Cells[i], p.spare
		if !fresh && cell.Clip.Frames == 1 {
			continue
		}
		scene.draw(&cell.Clip, frame)
		area := scene.difference(cmp.Or(p.shown[i], &blank)).Add(cell.At).Intersect(cell.bounds()).Intersect(p.image.Rect)
		if !area.Empty() {
			p.repaint(cell, scene, area)
			p.damage = append(p.damage, area)
		}
		if cell.Clip.Frames == 1 {
			p.stillSolids = scene.appendSolids(p.stillSolids)
		} else {
			p.solids = scene.appendSolids(p.solids)
		}
		switch {
		case !fresh:
			p.shown[i], p.spare = scene, p.shown[i]
		case cell.Clip.Frames > 1:
			p.shown[i], p.spare = scene, new(still)
		}
	}
	if fresh {
		p.damage = append(p.damage[:0], p.image.Rect)
	}
	p.solids = append(p.solids, p.stillSolids...)
	return p.image
}

func (p *Painter) clear(area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		if p.film.Backdrop != nil {
			copy(pixel.Row(p.image, area, y), pixel.Row(p.film.Backdrop, area, y))
		} else {
			copy(pixel.Row(p.image, area, y), p.background)
		}
	}
}

// repaint paints the part of a cell that is in area.
func (p *Painter) repaint(cell *Cell, scene *still, area image.Rectangle) {
	p.prepare(cell, scene)
	for top, rows := area.Min.Y, bandRows(cell.Clip.Side); top < area.Max.Y; top += rows {
		band := image.Rect(area.Min.X, top, area.Max.X, min(top+rows, area.Max.Y))
		p.clear(band)
		for i := range scene.Shapes {
			if p.bounds[i].Overlaps(band) {
				p.fill(cell, &scene.Shapes[i], &p.brushes[i], p.bounds[i], band)
			}
		}
	}
}

// prepare works out once what every band needs.
func (p *Painter) prepare(cell *Cell, scene *still) {
	p.bounds = p.bounds[:0]
	p.brushes = slices.Grow(p.brushes[:0], len(scene.Shapes))[:len(scene.Shapes)]
	for i := range scene.Shapes {
		p.bounds = append(p.bounds, frames.Union(scene.reach[i]).Add(cell.At))
		p.brushes[i].set(&scene.Shapes[i].Paint, cell, p.ramps)
	}
}

// fill paints the part of a shape that is in band.
func (p *Painter) fill(cell *Cell, shape *geometry.Shape, b *brush, bounds, band image.Rectangle) {
	bounds.Min.Y, bounds.Max.Y = max(bounds.Min.Y, band.Min.Y), min(bounds.Max.Y, band.Max.Y)
	c := p.filler.fill(shape, cell.At, bounds)
	if !bounds.In(band) {
		c.crop(int32(band.Min.X), int32(band.Max.X))
	}
	switch {
	case cell.Layer != AllLayers && shape.UsesInk() != (cell.Layer == InkLayer):
		c.breakWashes()
		if !b.flat && b.translucent {
			b.fade(c)
		}
		erase(p.image, c)
	case b.flat:
		paintFlat(p.image, c, b.row)
	default:
		c.breakWashes()
		b.paint(p.image, c)
	}
}
