package png

import (
	"encoding/binary"
	"image"
	"math/bits"

	"github.com/buddy-avatar/buddy/raster/internal/huffman"
	"github.com/buddy-avatar/buddy/raster/internal/pixel"
)

// The limits of deflate, and its alphabet of literals and lengths.
const (
	minLength, maxLength = 3, 258
	maxDistance          = 1 << 15
	endOfBlock           = 256
	firstLength          = 257
	lengthSymbols        = 286
	distanceSymbols      = 30
)

const (
	blockBytes = 1 << 20 // bounds the scanlines and tokens that are held
	hashBits   = 13
)

// A quickDeflater compresses RGB and RGBA frames in under half the time of the
// zlib package, and to fewer bytes. That hashes every byte, though most are in
// flat areas; this looks only where a token starts, and in four places.
type quickDeflater struct {
	huffman.Writer
	scanlines []byte
	tokens    []token
	// Where three bytes, and eight, were last seen.
	short, long [1 << hashBits]int32

	literals, distances huffman.Code
	builder             huffman.Builder
}

// A token is a literal, which has no distance, or a match.
type token struct{ value, distance uint16 }

// compress returns the zlib stream of an area of m, which is valid until the next call.
func (d *quickDeflater) compress(f *Format, m *image.NRGBA, area image.Rectangle) []byte {
	const zlibHeader = "\x78\x5e"
	d.Writer = huffman.Writer{Out: append(d.Out[:0], zlibHeader...)}
	pixelSize, sum := 3+int(pixel.Bit(f.Translucent)), adler{a: 1}
	for y := area.Min.Y; y < area.Max.Y; {
		for d.scanlines = d.scanlines[:0]; y < area.Max.Y && len(d.scanlines) < blockBytes; y++ {
			d.scanlines = f.appendScanline(d.scanlines, pixel.Row(m, area, y))
		}
		sum.add(d.scanlines)
		d.parse(d.scanlines, pixelSize, 1+pixelSize*area.Dx())
		d.writeBlock(y == area.Max.Y)
	}
	return binary.BigEndian.AppendUint32(d.Flush(), uint32(sum.b<<16|sum.a))
}

// parse makes tokens of some scanlines.
func (d *quickDeflater) parse(data []byte, pixelSize, stride int) {
	clear(d.short[:])
	clear(d.long[:])
	tokens := d.tokens[:0]
	i := 0
	for i+8 <= len(data) {
		here, ahead := pixel.Word(data[i:i+8:i+8]), data[i:min(i+maxLength, len(data))]
		const multiplier = 0x9e3779b97f4a7c15
		short, long := &d.short[here<<40*multiplier>>(64-hashBits)], &d.long[here*multiplier>>(64-hashBits)]
		var length, distance, saving int
		for _, back := range [...]int{pixelSize, stride, i - int(*long), i - int(*short)} {
			if uint(back-1) >= uint(min(i, maxDistance)) || back == distance {
				continue
			}
			n := pixel.ZeroBytes(here ^ pixel.Word(data[i-back:i-back+8:i-back+8]))
			if n == 8 && length < len(ahead) && ahead[length] == data[i-back+length] {
				n = pixel.CommonPrefix(ahead, data[i-back:])
			}
			// A literal takes about six bits, and so do a match's symbols.
			if s := 6*(n-1) - bits.Len(uint(back)); s > saving && n >= minLength {
				length, distance, saving = n, back, s
			}
		}
		*short, *long = int32(i), int32(i)
		if length == 0 {
			tokens = append(tokens, token{value: uint16(data[i])})
			i++
			continue
		}
		tokens = append(tokens, token{uint16(length), uint16(distance)})
		i += length
	}
	for _, b := range data[i:] {
		tokens = append(tokens, token{value: uint16(b)})
	}
	d.tokens = append(tokens, token{value: endOfBlock})
}

// splitLength divides a match's length into a symbol and extra bits. Each power
// of two has four symbols.
func splitLength(length uint16) (symbol uint32, extra huffman.Word) {
	if length == maxLength {
		return lengthSymbols - 1, extra
	}
	n := uint32(length - minLength)
	extraBits := uint32(bits.Len32(n|4)) - 3
	return firstLength + 4*extraBits + n>>(extraBits&31), huffman.Low(n, extraBits)
}

// writeBlock writes the tokens in codes of their own.
func (d *quickDeflater) writeBlock(last bool) {
	d.distances.Counts[0]++ // a code needs a symbol
	for _, t := range d.tokens {
		symbol := uint32(t.value)
		if t.distance != 0 {
			symbol, _ = splitLength(t.value)
			distance, _ := huffman.Split(uint32(t.distance - 1))
			d.distances.Counts[distance]++
		}
		d.literals.Counts[symbol]++
	}
	const ownCodes = 2
	d.builder.Build(&d.literals, lengthSymbols)
	d.builder.Build(&d.distances, distanceSymbols)
	d.Put(pixel.Bit(last)|ownCodes<<1|(lengthSymbols-firstLength)<<3|(distanceSymbols-1)<<8, 13)
	d.builder.WriteLengthCode(&d.Writer, []uint8{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15})
	d.builder.WriteDescription(&d.Writer)

	w := d.Writer
	for _, t := range d.tokens {
		if t.distance == 0 {
			w.Write(d.literals.Words[t.value])
			continue
		}
		symbol, extra := splitLength(t.value)
		w.Write(d.literals.Words[symbol].Then(extra))
		symbol, extra = huffman.Split(uint32(t.distance - 1))
		w.Write(d.distances.Words[symbol].Then(extra))
	}
	d.Writer = w
}
