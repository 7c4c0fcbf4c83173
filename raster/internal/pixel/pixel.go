// Package pixel is the arithmetic and the scanning that the painter and the
// encoders share.
package pixel

import (
	"encoding/binary"
	"image"
	"image/color"
)

// A Pixel is the four bytes of an [image.NRGBA] pixel, red lowest.
//
// Alpha is not premultiplied, so the rim of a shape on transparency has exactly
// the shape's colour, and PNG and GIF take the bytes as they are.
type Pixel uint32

const (
	// Size is that of a pixel in bytes.
	Size = 4
	// Opaque is black, the least of the opaque pixels, and the mask of alpha.
	Opaque Pixel = 0xff << 24
)

// From returns c as a pixel. Every transparent colour gives 0.
func From(c color.NRGBA) Pixel {
	if c.A == 0 {
		return 0
	}
	return Pixel(c.R) | Pixel(c.G)<<8 | Pixel(c.B)<<16 | Pixel(c.A)<<24
}

// Solid returns c as an opaque pixel, whatever its alpha.
func Solid(c color.NRGBA) Pixel {
	c.A = 0xff
	return From(c)
}

// Load returns the pixel at the start of b.
func Load(b []byte) Pixel { return Pixel(binary.LittleEndian.Uint32(b)) }

// Store puts p at the start of b.
func (p Pixel) Store(b []byte) { binary.LittleEndian.PutUint32(b, uint32(p)) }

// Place returns the bytes of pixel i of a row. Fixing their capacity spares the
// compiler most of the arithmetic of slicing.
func Place(row []byte, i int) []byte {
	return row[i*Size : i*Size+Size : i*Size+Size]
}

// At returns pixel i of a row.
func At(row []byte, i int) Pixel { return Load(Place(row, i)) }

// Alpha returns p's alpha, from 0 to 255.
func (p Pixel) Alpha() uint32 { return uint32(p >> 24) }

// WithAlpha returns p with another alpha.
func (p Pixel) WithAlpha(alpha uint32) Pixel {
	if alpha == 0 {
		return 0
	}
	return p&^Opaque | Pixel(alpha)<<24
}

// Row returns the bytes of m's row y between the sides of r.
func Row(m *image.NRGBA, r image.Rectangle, y int) []byte {
	start := m.PixOffset(r.Min.X, y)
	return m.Pix[start : start+r.Dx()*Size]
}

// Repeat returns n copies of p in dst's memory.
func Repeat(dst []byte, p Pixel, n int) []byte {
	dst = dst[:0]
	for range n {
		dst = binary.LittleEndian.AppendUint32(dst, uint32(p))
	}
	return dst
}

// Lanes hold a pixel's channels 16 bits apart, so that one multiplication
// scales all four.
type Lanes uint64

const (
	laneLow Lanes = 0x00ff_00ff_00ff_00ff
	// LaneHalf is 128 in every lane, for rounding.
	LaneHalf Lanes = 0x0080_0080_0080_0080
)

// Spread returns p's channels as lanes.
func (p Pixel) Spread() Lanes { return (Lanes(p) | Lanes(p)<<24) & laneLow }

// Over256 returns the pixel whose channels are l's divided by 256.
func (l Lanes) Over256() Pixel {
	l = l >> 8 & laneLow
	return Pixel(l | l>>24)
}

// Mix returns p at share 0 and q at share 255, rounded to nearest.
func (p Pixel) Mix(q Pixel, share uint32) Pixel {
	sum := p.Spread()*Lanes(0xff-share) + q.Spread()*Lanes(share) + LaneHalf
	return (sum + sum>>8&laneLow).Over256()
}

// Scale returns a·b/255, rounded to nearest.
func Scale(a, b uint32) uint32 { return (a*b + 0x7f) / 0xff }

// Under returns p, which is not opaque, covered by a colour with a non-zero alpha.
func (p Pixel) Under(colour Pixel, alpha uint32) Pixel {
	total := alpha + Scale(p.Alpha(), 0xff-alpha)
	if p != 0 {
		colour = p.Mix(colour, (alpha*0xff+total/2)/total)
	}
	return colour&^Opaque | Pixel(total)<<24
}
