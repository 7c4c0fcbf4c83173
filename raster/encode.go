//go:build !svgonly

package raster

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/raster/internal/gif"
	"github.com/buddy-avatar/buddy/raster/internal/pixel"
	"github.com/buddy-avatar/buddy/raster/internal/png"
	"github.com/buddy-avatar/buddy/raster/internal/webp"
)

// The most frames a second that each format can have. Browsers slow shorter
// delays to 100 ms.
const (
	MaxGIFRate  = gif.MaxRate
	MaxAPNGRate = png.MaxRate
	MaxWebPRate = webp.MaxRate
)

// MaxWebPSide is the most pixels across or down a WebP.
const MaxWebPSide = webp.MaxSide

// EncodeGIF writes f to w as a GIF.
//
// The background, the inks and solid paints are exact, up to 128 of them. On an
// opaque background edges are blended with it. On any other, a pixel is either
// its full colour or transparent, so that the picture has no halo on any page.
func EncodeGIF(w io.Writer, f *Film, o *Options) error {
	if err := cmp.Or(f.check(math.MaxUint16), o.check()); err != nil {
		return err
	}
	return gif.Encode(o.context(), w, f.source(o), gifRecipe(f, o.quality()))
}

// EncodeAPNG writes f to w as an animated PNG with full alpha, without loss
// unless the quality is [Small]. A viewer that knows only PNG shows the first
// frame. A film of one frame becomes a plain PNG.
func EncodeAPNG(w io.Writer, f *Film, o *Options) error {
	switch err := cmp.Or(f.check(png.MaxSide), o.check()); {
	case err != nil:
		return err
	case o.quality() == Small:
		return png.EncodeAnimated(o.context(), w, f.source(o), o.deflateLevel(), apngRecipe(f))
	case f.Frames == 1:
		return EncodeStrip(w, f, o)
	}
	return png.EncodeAnimated(o.context(), w, f.source(o), o.deflateLevel(), nil)
}

// EncodeWebP writes f to w as a WebP with full alpha, without loss unless the
// quality is [Small]. A film of one frame becomes a still. In an animation the
// colour under fully transparent pixels is whatever takes the fewest bytes.
//
// A WebP starts with its length, so it is held in memory until it is whole.
func EncodeWebP(w io.Writer, f *Film, o *Options) error {
	if err := cmp.Or(f.check(MaxWebPSide), o.check()); err != nil {
		return err
	}
	options := webp.Options{Reserve: cmp.Or(o, &Options{}).Reserve}
	if o.quality() == Small {
		options.Recipe = webpRecipe(f)
	}
	return webp.Encode(o.context(), w, f.source(o), options)
}

// EncodeStillWebP writes m to w as a WebP, without loss at any quality. Fully
// transparent pixels keep their colour too.
func EncodeStillWebP(w io.Writer, m *image.NRGBA, o *Options) error {
	if err := cmp.Or(checkImage(m, MaxWebPSide), o.check(), o.context().Err()); err != nil {
		return err
	}
	return webp.EncodeStill(w, m)
}

// EncodePNG writes m to w as a PNG, without loss at any quality. It leaves out
// alpha if m is opaque, and uses a palette where one is enough and saves bytes.
func EncodePNG(w io.Writer, m *image.NRGBA, o *Options) error {
	if err := cmp.Or(checkImage(m, png.MaxSide), o.check()); err != nil {
		return err
	}
	format := new(png.Format)
	format.AdmitArea(m, m.Rect)
	return png.Encode(o.context(), w, format, m.Rect.Size(), o.deflateLevel(), func(int) *image.NRGBA { return m })
}

// EncodePNG writes a frame to w as a PNG, without loss. All of a film's frames
// get one pixel format, RGB or RGBA, as video tools expect of numbered files.
func (p *Painter) EncodePNG(w io.Writer, frame int, o *Options) error {
	if err := cmp.Or(p.film.check(png.MaxSide), o.check()); err != nil {
		return err
	}
	format := &png.Format{Direct: true, Translucent: !p.film.opaque()}
	return png.Encode(o.context(), w, format, p.image.Rect.Size(), o.deflateLevel(), func(int) *image.NRGBA { return p.Paint(frame) })
}

// EncodeStrip writes all of f's frames to w as one PNG, from the top down and
// with no gap between them. It holds one frame in memory at a time.
//
// The strip of a lone [InkLayer] on transparency takes one byte a pixel before
// it is compressed.
func EncodeStrip(w io.Writer, f *Film, o *Options) error {
	if err := cmp.Or(f.check(png.MaxSide), o.check()); err != nil {
		return err
	}
	if f.Frames > png.MaxSide/f.Height {
		return fmt.Errorf("raster: %d frames of %d px are too tall for a PNG (want at most %d px in all)", f.Frames, f.Height, png.MaxSide)
	}
	format, err := stripFormat(o.context(), f)
	if err != nil {
		return err
	}
	painter := NewPainter(f)
	return png.Encode(o.context(), w, format, image.Pt(f.Width, f.Height*f.Frames), o.deflateLevel(), func(frame int) *image.NRGBA {
		o.report(frame + 1)
		return painter.Paint(frame)
	})
}

func stripFormat(ctx context.Context, f *Film) (*png.Format, error) {
	if len(f.Cells) != 1 || f.Cells[0].Layer != InkLayer || f.Background.A != 0 || f.Backdrop != nil {
		return png.FormatOf(ctx, f.source(nil))
	}
	format := new(png.Format)
	for alpha := range uint32(0x100) {
		format.Admit(pixel.Solid(f.Cells[0].Ink).WithAlpha(alpha))
	}
	return format, nil
}

// EncodePNG writes the sheet to w. It holds one row of frames in memory at a time.
func (a *Atlas) EncodePNG(w io.Writer, ink, background color.NRGBA, o *Options) error {
	// The sheet is the strip of a film whose frames are its rows.
	f := &Film{Width: a.Size().X, Height: a.pitch(), Frames: a.rows, Background: background}
	for column := range a.columns {
		draw := func(dst *geometry.Scene, row int) { a.draw(dst, row*a.columns+column) }
		f.Cells = append(f.Cells, Cell{At: a.corner(column), Clip: geometry.Clip{Side: a.side, Frames: a.rows, Draw: draw}, Ink: ink})
	}
	byRows := *cmp.Or(o, &Options{})
	byRows.Progress = func(rows int) { o.report(min(rows*a.columns, a.frames)) }
	return EncodeStrip(w, f, &byRows)
}

// EncodeICO writes one icon at several sizes to w, as PNG entries. A favicon has
// 16, 32 and 48 px. Each should be drawn at its own size rather than scaled.
func EncodeICO(w io.Writer, images []*image.NRGBA, o *Options) error {
	if err := o.check(); err != nil {
		return err
	}
	return png.EncodeICO(o.context(), w, images, o.deflateLevel())
}

func checkImage(m *image.NRGBA, maxSide int) error {
	if size := m.Rect.Size(); m.Rect.Empty() || max(size.X, size.Y) > maxSide {
		return fmt.Errorf("raster: cannot encode an image of %d×%d px (want sides from 1 to %d)", size.X, size.Y, maxSide)
	}
	return nil
}
