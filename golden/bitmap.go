package golden

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
)

// Bytes in a pixel, laid out as in image.NRGBA and image.NRGBA64.
const (
	shallow = 4
	deep    = 8
)

// level is one step of an 8-bit channel on the 16-bit scale.
const level = 0x101

// A bitmap is rows of pixels with no gaps between them.
type bitmap struct {
	dims  image.Point
	depth int // shallow or deep
	pix   []byte
	// stream, if set, decodes the next rows into its argument, and pix is only
	// a window. A large still is then never in memory whole.
	stream func(rows []byte) error
}

func newBitmap(size image.Point, depth int) *bitmap {
	return &bitmap{dims: size, depth: depth, pix: make([]byte, area(size)*depth)}
}

func area(size image.Point) int { return size.X * size.Y }

// rows returns the rows from y0 up to y1. A stream gives each row once, in order.
func (b *bitmap) rows(y0, y1 int) ([]byte, error) {
	stride := b.dims.X * b.depth
	if b.stream == nil {
		return b.pix[y0*stride : y1*stride], nil
	}
	n := (y1 - y0) * stride
	if len(b.pix) < n {
		b.pix = make([]byte, n)
	}
	return b.pix[:n], b.stream(b.pix[:n])
}

// load decodes a stream whole, so that it can be read more than once.
func (b *bitmap) load() error {
	_, err := b.rows(0, b.dims.Y)
	b.stream = nil
	return err
}

// span returns the pixels of r in row y.
func (b *bitmap) span(r image.Rectangle, y int) []byte {
	return b.pix[(y*b.dims.X+r.Min.X)*b.depth:][:r.Dx()*b.depth]
}

func (b *bitmap) appendRect(pix []byte, r image.Rectangle) []byte {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		pix = append(pix, b.span(r, y)...)
	}
	return pix
}

// image shares the bitmap's pixels.
func (b *bitmap) image() draw.Image {
	if b.depth == deep {
		return &image.NRGBA64{Pix: b.pix, Stride: b.dims.X * deep, Rect: image.Rectangle{Max: b.dims}}
	}
	return &image.NRGBA{Pix: b.pix, Stride: b.dims.X * shallow, Rect: image.Rectangle{Max: b.dims}}
}

// bitmapOf returns the pixels that image/png would store for m.
func bitmapOf(m image.Image) *bitmap {
	r := m.Bounds()
	if m, ok := m.(*image.NRGBA); ok && m.Stride == r.Dx()*shallow {
		return &bitmap{dims: r.Size(), depth: shallow, pix: m.Pix[:r.Dy()*m.Stride]}
	}
	depth := shallow
	if model := m.ColorModel(); model == color.NRGBA64Model || model == color.RGBA64Model || model == color.Gray16Model {
		depth = deep
	}
	b := newBitmap(r.Size(), depth)
	if o, ok := m.(interface{ Opaque() bool }); ok && depth == shallow && o.Opaque() {
		// Premultiplying changes nothing here, and draw has fast paths to RGBA.
		draw.Draw(&image.RGBA{Pix: b.pix, Stride: r.Dx() * shallow, Rect: r}, r, m, r.Min, draw.Src)
		return b
	}
	// draw.Draw would premultiply, which loses colour under low alpha.
	dst := b.image()
	for y := range r.Dy() {
		for x := range r.Dx() {
			dst.Set(x, y, m.At(r.Min.X+x, r.Min.Y+y))
		}
	}
	return b
}

// A pixel is red, green, blue and alpha on the 16-bit scale.
type pixel [4]int

func pixelAt(pix []byte, i, depth int) pixel {
	p := pix[i*depth:]
	if depth == shallow {
		return pixel{int(p[0]) * level, int(p[1]) * level, int(p[2]) * level, int(p[3]) * level}
	}
	v := binary.BigEndian.Uint64(p)
	return pixel{int(v >> 48), int(v >> 32 & 0xffff), int(v >> 16 & 0xffff), int(v & 0xffff)}
}

func (p pixel) put(pix []byte, i, depth int) {
	for c, v := range p {
		if depth == shallow {
			pix[i*shallow+c] = byte((v + level/2) / level)
		} else {
			binary.BigEndian.PutUint16(pix[i*deep+2*c:], uint16(v))
		}
	}
}

// over returns p drawn over q.
func (p pixel) over(q pixel) pixel {
	switch p[3] {
	case 0:
		return q
	case 0xffff:
		return p
	}
	above, below := int64(p[3])*0xffff, int64(q[3])*int64(0xffff-p[3])
	sum := above + below
	for c := range 3 {
		p[c] = int((int64(p[c])*above + int64(q[c])*below + sum/2) / sum)
	}
	p[3] = int((sum + 0x7fff) / 0xffff)
	return p
}

// distance returns the largest and the sum of the channel errors. A fully
// transparent pixel has no colour to be wrong.
func (p pixel) distance(q pixel) (largest, sum int) {
	da := abs(p[3] - q[3])
	if p[3] == 0 || q[3] == 0 {
		return da, da
	}
	dr, dg, db := abs(p[0]-q[0]), abs(p[1]-q[1]), abs(p[2]-q[2])
	return max(dr, dg, db, da), dr + dg + db + da
}

func abs(v int) int { return max(v, -v) }
