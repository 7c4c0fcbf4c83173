// Package png writes PNG, APNG and ICO. A level is zlib's.
package png

import (
	"context"
	"image"
	"io"
	"math"
)

// MaxSide is the format's own limit.
const MaxSide = math.MaxInt32

// Encode writes a PNG of the given size. It asks for bands, which are as
// wide as the picture, from the top down until that is full.
func Encode(ctx context.Context, w io.Writer, format *Format, size image.Point, level int, band func(int) *image.NRGBA) error {
	const chunkBytes = 32 << 10
	d := newDeflater(level)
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
