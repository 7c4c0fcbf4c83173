package webp

import (
	"encoding/binary"
	"image"
	"iter"
	"slices"

	"github.com/buddy-avatar/buddy/raster/internal/huffman"
	"github.com/buddy-avatar/buddy/raster/internal/pixel"
)

// An encoder writes images as VP8L chunks, reusing its memory.
type encoder struct {
	exact  bool // fully transparent pixels keep their colour
	opaque bool

	coder
	predictor predictor
	table     pixel.Table
	indices   []byte
	sorted    []pixel.Pixel
	palette   []byte
	spare     []token
}

// The transforms, each with the bit before it that says that one follows.
const (
	noTransform       = 0
	predictTransform  = 1 | 0<<1
	paletteTransform  = 1 | 3<<1
	minPaletteColours = 17 // with fewer, several indices share a byte
)

// appendLossless appends an area of m: with a palette if it has few enough
// colours, as a frame without ribbons has, and otherwise by prediction.
func (e *encoder) appendLossless(dst []byte, m *image.NRGBA, area image.Rectangle) []byte {
	if e.index(m, area) {
		e.parseIndices(e.indices, area.Dx(), nil)
		return e.appendIndexed(dst, area.Size(), e.sortedPalette)
	}
	p := &e.predictor
	p.predict(m, area, e.exact)

	e.begin(dst, area.Size())
	e.Put(predictTransform, 3)
	e.Put(tileBits-2, 3)
	e.parseIndices(p.modes, p.columns, nil)
	e.writeImage(false, nil)
	e.Put(noTransform, 1)
	e.parsePixels(p.residuals, area.Dx())
	e.writeImage(true, nil)
	return endChunk(e.Flush(), len(dst))
}

// index numbers the colours of an area, and reports whether a palette holds them.
func (e *encoder) index(m *image.NRGBA, area image.Rectangle) bool {
	width := area.Dx()
	e.table, e.indices = pixel.Table{}, slices.Grow(e.indices[:0], width*area.Dy())[:width*area.Dy()]
	for y := range area.Dy() {
		if !e.table.IndexRow(e.indices[y*width:][:width], pixel.Row(m, area, area.Min.Y+y)) {
			return false
		}
	}
	return true
}

// sortedPalette yields the table in an order that makes a ramp of each rim.
func (e *encoder) sortedPalette(yield func(uint8, pixel.Pixel) bool) {
	e.sorted = append(e.sorted[:0], e.table.Pixels()...)
	slices.Sort(e.sorted)
	for _, p := range e.sorted {
		if index, _ := e.table.Index(p); !yield(index, p) {
			return
		}
	}
}

// appendIndexed appends the image whose indices have just been parsed. The palette
// gives each one's colour, in the order in which to store those that are used.
func (e *encoder) appendIndexed(dst []byte, size image.Point, palette iter.Seq2[uint8, pixel.Pixel]) []byte {
	var used [huffman.MaxSymbols]bool
	for _, t := range e.tokens {
		used[t.symbol%huffman.MaxSymbols] = true
	}
	var stored [0x100]uint8
	var last pixel.Pixel
	e.palette = e.palette[:0]
	for index, p := range palette {
		if used[index] {
			stored[index] = uint8(len(e.palette) / pixel.Size)
			e.palette, last = binary.LittleEndian.AppendUint32(e.palette, uint32(subtract(p, last))), p
		}
	}
	e.palette = append(e.palette, make([]byte, max(minPaletteColours*pixel.Size-len(e.palette), 0))...)
	colours := len(e.palette) / pixel.Size

	e.begin(dst, size)
	e.Put(paletteTransform, 3)
	e.Put(uint32(colours-1), 8)
	e.tokens, e.spare = e.spare, e.tokens
	e.parsePixels(e.palette, colours)
	e.writeImage(false, nil)
	e.Put(noTransform, 1)
	e.tokens, e.spare, e.greenOnly = e.spare, e.tokens, true
	e.writeImage(true, &stored)
	return endChunk(e.Flush(), len(dst))
}

// begin starts a chunk after dst.
func (e *encoder) begin(dst []byte, size image.Point) {
	const signature = "\x2f"
	e.Writer = huffman.Writer{Out: append(dst, "VP8L\x00\x00\x00\x00"+signature...)}
	e.Put(uint32(size.X-1)|uint32(size.Y-1)<<14|pixel.Bit(!e.opaque)<<28, 32)
}

// subtract returns p-q in each channel, modulo 256.
func subtract(p, q pixel.Pixel) pixel.Pixel {
	const high = 0x80808080
	return ((p | high) - (q &^ high)) ^ ((p ^ ^q) & high)
}
