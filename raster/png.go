package raster

import (
	"context"
	"fmt"
	"image"
	"io"
	"math"
)

// maxPNGSide is the format's own limit.
const maxPNGSide = math.MaxInt32

// EncodePNG writes m to w as a PNG, without loss. It leaves out alpha if m is
// opaque, and uses a palette where one is enough and saves bytes.
func EncodePNG(ctx context.Context, w io.Writer, m *image.NRGBA, o *Options) error {
	if m.Rect.Empty() {
		return fmt.Errorf("raster: cannot encode an image of %d×%d px (want at least one pixel)", m.Rect.Dx(), m.Rect.Dy())
	}
	format := new(pngFormat)
	format.admitArea(m, m.Rect)
	return encodeBands(ctx, w, format, m.Rect.Size(), o, func(int) *image.NRGBA { return m })
}

// EncodePNG writes a frame to w as a PNG, without loss. All of a film's frames
// get one pixel format, RGB or RGBA, as video tools expect of numbered files.
func (p *Painter) EncodePNG(ctx context.Context, w io.Writer, frame int, o *Options) error {
	if err := p.film.check(maxPNGSide); err != nil {
		return err
	}
	format := &pngFormat{direct: true, translucent: !p.film.opaque()}
	return encodeBands(ctx, w, format, p.image.Rect.Size(), o, func(int) *image.NRGBA { return p.Paint(frame) })
}

// EncodeStrip writes all of f's frames to w as one PNG, from the top down and
// with no gap between them. It holds one frame in memory at a time.
//
// The strip of a lone [InkLayer] on transparency takes one byte a pixel before
// it is compressed.
func EncodeStrip(ctx context.Context, w io.Writer, f *Film, o *Options) error {
	if err := f.check(maxPNGSide); err != nil {
		return err
	}
	if f.Frames > maxPNGSide/f.Height {
		return fmt.Errorf("raster: %d frames of %d px are too tall for a PNG (want at most %d px in all)", f.Frames, f.Height, maxPNGSide)
	}
	format, err := formatOf(ctx, f)
	if err != nil {
		return err
	}
	painter := NewPainter(f)
	return encodeBands(ctx, w, format, image.Pt(f.Width, f.Height*f.Frames), o, func(frame int) *image.NRGBA {
		o.report(frame + 1)
		return painter.Paint(frame)
	})
}

// encodeBands writes a PNG of the given size. It asks for bands, which are as
// wide as the picture, from the top down until that is full.
func encodeBands(ctx context.Context, w io.Writer, format *pngFormat, size image.Point, o *Options, band func(int) *image.NRGBA) error {
	const chunkBytes = 32 << 10
	if err := o.check(); err != nil {
		return err
	}
	d := newDeflater(o.quality())
	defer d.release()
	format.settle(size.X * size.Y)
	out := format.appendHeader(nil, size)
	for i, y := 0, 0; y < size.Y; i++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		m := band(i)
		d.add(format, m, m.Rect)
		y += m.Rect.Dy()
		if d.data.Len() >= chunkBytes {
			out = appendChunk(out, "IDAT", d.data.Next(d.data.Len()))
			if _, err := w.Write(out); err != nil {
				return err
			}
			out = out[:0]
		}
	}
	_, err := w.Write(appendChunk(appendChunk(out, "IDAT", d.finish()), "IEND"))
	return err
}
