package raster

import (
	"encoding/binary"
	"image"
	"image/color"
)

// A pixel is the four bytes of an [image.NRGBA] pixel, red lowest.
//
// Alpha is not premultiplied, so the rim of a shape on transparency has exactly
// the shape's colour, and PNG and GIF take the bytes as they are.
type pixel uint32

const (
	pixelBytes       = 4
	opaque     pixel = 0xff << 24
)

func toPixel(c color.NRGBA) pixel {
	if c.A == 0 {
		return 0
	}
	return pixel(c.R) | pixel(c.G)<<8 | pixel(c.B)<<16 | pixel(c.A)<<24
}

// solid returns c as an opaque pixel, whatever its alpha.
func solid(c color.NRGBA) pixel {
	c.A = 0xff
	return toPixel(c)
}

func load(b []byte) pixel      { return pixel(binary.LittleEndian.Uint32(b)) }
func (p pixel) store(b []byte) { binary.LittleEndian.PutUint32(b, uint32(p)) }

// place returns the bytes of pixel i of a row. Fixing their capacity spares the
// compiler most of the arithmetic of slicing.
func place(row []byte, i int) []byte {
	return row[i*pixelBytes : i*pixelBytes+pixelBytes : i*pixelBytes+pixelBytes]
}

func pixelAt(row []byte, i int) pixel { return load(place(row, i)) }

func (p pixel) alpha() uint32 { return uint32(p >> 24) }

func (p pixel) withAlpha(alpha uint32) pixel {
	if alpha == 0 {
		return 0
	}
	return p&^opaque | pixel(alpha)<<24
}

// rowOf returns the bytes of m's row y between the sides of r.
func rowOf(m *image.NRGBA, r image.Rectangle, y int) []byte {
	start := m.PixOffset(r.Min.X, y)
	return m.Pix[start : start+r.Dx()*pixelBytes]
}

// repeated returns n copies of p in dst's memory.
func repeated(dst []byte, p pixel, n int) []byte {
	dst = dst[:0]
	for range n {
		dst = binary.LittleEndian.AppendUint32(dst, uint32(p))
	}
	return dst
}

// lanes hold a pixel's channels 16 bits apart, so that one multiplication
// scales all four.
type lanes uint64

const (
	laneLow  lanes = 0x00ff_00ff_00ff_00ff
	laneHalf lanes = 0x0080_0080_0080_0080
)

func (p pixel) spread() lanes { return (lanes(p) | lanes(p)<<24) & laneLow }

// over256 returns the pixel whose channels are l's divided by 256.
func (l lanes) over256() pixel {
	l = l >> 8 & laneLow
	return pixel(l | l>>24)
}

// mix returns p at share 0 and q at share 255, rounded to nearest.
func (p pixel) mix(q pixel, share uint32) pixel {
	sum := p.spread()*lanes(0xff-share) + q.spread()*lanes(share) + laneHalf
	return (sum + sum>>8&laneLow).over256()
}

// scale returns a·b/255, rounded to nearest.
func scale(a, b uint32) uint32 { return (a*b + 0x7f) / 0xff }

// under returns p, which is not opaque, covered by a colour with a non-zero alpha.
func (p pixel) under(colour pixel, alpha uint32) pixel {
	total := alpha + scale(p.alpha(), 0xff-alpha)
	if p != 0 {
		colour = p.mix(colour, (alpha*0xff+total/2)/total)
	}
	return colour&^opaque | pixel(total)<<24
}
