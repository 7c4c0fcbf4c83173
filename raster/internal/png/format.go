package png

import (
	"context"
	"encoding/binary"
	"hash/crc32"
	"image"
	"slices"

	"github.com/buddy-avatar/buddy/raster/internal/frames"
	"github.com/buddy-avatar/buddy/raster/internal/pixel"
)

// PNG's colour types, all at eight bits a sample.
const (
	pngRGB     = 2
	pngIndexed = 3
	pngRGBA    = 6
)

// A Format is the narrowest way to store some pixels without loss. The zero
// value has met none.
type Format struct {
	Translucent bool // some pixel is not opaque
	Direct      bool // there are too many colours for a palette

	table pixel.Table
}

// Admit widens f to hold p.
func (f *Format) Admit(p pixel.Pixel) {
	_, room := f.table.Index(p)
	f.Translucent, f.Direct = f.Translucent || p < pixel.Opaque, f.Direct || !room
}

// AdmitArea widens f to hold an area of m.
func (f *Format) AdmitArea(m *image.NRGBA, area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y && f.colourType() != pngRGBA; y++ {
		for row := pixel.Row(m, area, y); len(row) > 0; row = row[pixel.RunLength(row)*pixel.Size:] {
			f.Admit(pixel.Load(row))
		}
	}
}

// FormatOf returns a format that holds every frame of a film. A header comes
// before the pixels, so this paints frames until they outgrow a palette.
func FormatOf(ctx context.Context, film *frames.Film) (*Format, error) {
	f, paint := &Format{Translucent: !film.Opaque}, film.Painter()
	for number := 0; number < film.Frames && !f.Direct; number++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		frame := paint(number)
		for _, area := range frame.Damage {
			f.AdmitArea(frame.NRGBA, area)
		}
	}
	return f, nil
}

// settle gives up a palette that would cost more than it saves. Unlike the
// pixels it is not compressed; the break-even was measured on avatars.
func (f *Format) settle(pixels int) { f.Direct = f.Direct || pixels/40 < len(f.table.Pixels()) }

func (f *Format) colourType() byte {
	switch {
	case !f.Direct:
		return pngIndexed
	case f.Translucent:
		return pngRGBA
	}
	return pngRGB
}

// appendHeader appends the signature and the chunks that describe the pixels.
func (f *Format) appendHeader(dst []byte, size image.Point) []byte {
	dst = append(dst, "\x89PNG\r\n\x1a\n"...)
	dst = appendChunk(dst, "IHDR", words(size.X, size.Y), []byte{8, f.colourType(), 0, 0, 0})
	if f.colourType() != pngIndexed {
		return dst
	}
	colours, alphas := make([]byte, 0, 3*256), make([]byte, 0, 256)
	for _, p := range f.table.Pixels() {
		colours, alphas = append(colours, byte(p), byte(p>>8), byte(p>>16)), append(alphas, byte(p.Alpha()))
	}
	dst = appendChunk(dst, "PLTE", colours)
	if f.Translucent {
		dst = appendChunk(dst, "tRNS", alphas)
	}
	return dst
}

// noFilter starts every scanline: between flat areas and edges, differences
// repeat less than the values do.
const noFilter = 0

// appendScanline appends a row of pixels that f holds.
func (f *Format) appendScanline(dst, row []byte) []byte {
	dst = append(dst, noFilter)
	switch f.colourType() {
	case pngRGBA:
		return append(dst, row...)
	case pngRGB:
		return appendRGB(dst, row)
	case pngIndexed:
		start, n := len(dst), len(row)/pixel.Size
		dst = slices.Grow(dst, n)[:start+n]
		f.table.IndexRow(dst[start:], row)
	}
	return dst
}

// appendRGB appends a row without its alpha, two pixels at a time.
func appendRGB(dst, row []byte) []byte {
	end := len(dst)
	dst = slices.Grow(dst, len(row))
	for ; len(row) >= 8; row, end = row[8:], end+6 {
		pair := pixel.Word(row)
		binary.LittleEndian.PutUint64(dst[end:end+8], pair&0xffffff|pair>>32<<24)
	}
	return append(dst[:end], row[:min(len(row), 3)]...)
}

// appendChunk appends a chunk whose content is the parts end to end.
func appendChunk(dst []byte, name string, parts ...[]byte) []byte {
	start := len(dst)
	dst = append(append(dst, 0, 0, 0, 0), name...)
	for _, part := range parts {
		dst = append(dst, part...)
	}
	binary.BigEndian.PutUint32(dst[start:], uint32(len(dst)-start-8))
	return binary.BigEndian.AppendUint32(dst, crc32.ChecksumIEEE(dst[start+4:]))
}

// words returns numbers as PNG writes them, in four bytes each.
func words(numbers ...int) []byte {
	b := make([]byte, 0, 4*len(numbers))
	for _, n := range numbers {
		b = binary.BigEndian.AppendUint32(b, uint32(n))
	}
	return b
}
