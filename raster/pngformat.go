package raster

import (
	"context"
	"encoding/binary"
	"hash/crc32"
	"image"
)

// PNG's colour types, all at eight bits a sample.
const (
	pngRGB     = 2
	pngIndexed = 3
	pngRGBA    = 6
)

// A pngFormat is the narrowest way to store some pixels without loss. The zero
// value has met none.
type pngFormat struct {
	translucent bool // some pixel is not opaque
	direct      bool // there are too many colours for a palette

	colours [256]pixel
	count   int
	slots   [1 << slotBits]uint16 // a hash table of indices plus one
}

const slotBits = 10

// slot returns the place in the hash table that has p, or would have it.
func (f *pngFormat) slot(p pixel) *uint16 {
	i := uint32(p) * 0x9e3779b1 >> (32 - slotBits)
	for f.slots[i] != 0 && f.colours[f.slots[i]-1] != p {
		i = (i + 1) % (1 << slotBits)
	}
	return &f.slots[i]
}

// admit widens f to hold p.
func (f *pngFormat) admit(p pixel) {
	f.translucent = f.translucent || p < opaque
	switch slot := f.slot(p); {
	case *slot != 0:
	case f.count == len(f.colours):
		f.direct = true
	default:
		f.colours[f.count] = p
		f.count++
		*slot = uint16(f.count)
	}
}

// admitArea widens f to hold an area of m.
func (f *pngFormat) admitArea(m *image.NRGBA, area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y && f.colourType() != pngRGBA; y++ {
		for row := rowOf(m, area, y); len(row) > 0; row = row[runLength(row)*pixelBytes:] {
			f.admit(load(row))
		}
	}
}

// formatOf returns a format that holds every frame of a film. A header comes
// before the pixels, so this paints frames until they outgrow a palette.
func formatOf(ctx context.Context, film *Film) (*pngFormat, error) {
	f := new(pngFormat)
	if cells := film.Cells; len(cells) == 1 && cells[0].Layer == InkLayer && film.Background.A == 0 && film.Backdrop == nil {
		for alpha := range uint32(0x100) {
			f.admit(solid(cells[0].Ink).withAlpha(alpha))
		}
		return f, nil
	}
	f.translucent = !film.opaque()
	painter := NewPainter(film)
	for frame := 0; frame < film.Frames && !f.direct; frame++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		m := painter.Paint(frame)
		for _, area := range painter.damage {
			f.admitArea(m, area)
		}
	}
	return f, nil
}

// settle gives up a palette that would cost more than it saves. Unlike the
// pixels it is not compressed; the break-even was measured on avatars.
func (f *pngFormat) settle(pixels int) { f.direct = f.direct || pixels/40 < f.count }

func (f *pngFormat) colourType() byte {
	switch {
	case !f.direct:
		return pngIndexed
	case f.translucent:
		return pngRGBA
	}
	return pngRGB
}

// appendHeader appends the signature and the chunks that describe the pixels.
func (f *pngFormat) appendHeader(dst []byte, size image.Point) []byte {
	dst = append(dst, "\x89PNG\r\n\x1a\n"...)
	dst = appendChunk(dst, "IHDR", words(size.X, size.Y), []byte{8, f.colourType(), 0, 0, 0})
	if f.colourType() != pngIndexed {
		return dst
	}
	colours, alphas := make([]byte, 0, 3*f.count), make([]byte, 0, f.count)
	for _, p := range f.colours[:f.count] {
		colours, alphas = append(colours, byte(p), byte(p>>8), byte(p>>16)), append(alphas, byte(p.alpha()))
	}
	dst = appendChunk(dst, "PLTE", colours)
	if f.translucent {
		dst = appendChunk(dst, "tRNS", alphas)
	}
	return dst
}

// appendScanline appends a row of pixels that f holds. It uses no filter:
// between flat areas and edges, differences repeat less than the values do.
func (f *pngFormat) appendScanline(dst, row []byte) []byte {
	const noFilter = 0
	dst = append(dst, noFilter)
	switch f.colourType() {
	case pngRGBA:
		return append(dst, row...)
	case pngRGB:
		for ; len(row) > 0; row = row[pixelBytes:] {
			dst = append(dst, row[0], row[1], row[2])
		}
	case pngIndexed:
		for len(row) > 0 {
			index, n := byte(*f.slot(load(row))-1), runLength(row)
			for range n {
				dst = append(dst, index)
			}
			row = row[n*pixelBytes:]
		}
	}
	return dst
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
