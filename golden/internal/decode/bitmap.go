package decode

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

// Level is one step of an 8-bit channel on the 16-bit scale.
const Level = 0x101

// A Bitmap is rows of pixels with no gaps between them.
type Bitmap struct {
	Size  image.Point
	Depth int // shallow or deep
	Pix   []byte
	// stream, if set, decodes the next rows into its argument, and Pix is only
	// a window. A large still is then never in memory whole.
	stream func(rows []byte) error
}

func newBitmap(size image.Point, depth int) *Bitmap {
	return &Bitmap{Size: size, Depth: depth, Pix: make([]byte, Area(size)*depth)}
}

// Area returns the number of pixels in a size.
func Area(size image.Point) int { return size.X * size.Y }

// Rows returns the rows from y0 up to y1. A stream gives each row once, in order.
func (b *Bitmap) Rows(y0, y1 int) ([]byte, error) {
	stride := b.Size.X * b.Depth
	if b.stream == nil {
		return b.Pix[y0*stride : y1*stride], nil
	}
	n := (y1 - y0) * stride
	if len(b.Pix) < n {
		b.Pix = make([]byte, n)
	}
	return b.Pix[:n], b.stream(b.Pix[:n])
}

// Streams reports whether [Bitmap.Rows] decodes as it goes.
func (b *Bitmap) Streams() bool { return b.stream != nil }

// Load decodes a stream whole, so that it can be read more than once.
func (b *Bitmap) Load() error {
	_, err := b.Rows(0, b.Size.Y)
	b.stream = nil
	return err
}

// span returns the pixels of r in row y.
func (b *Bitmap) span(r image.Rectangle, y int) []byte {
	return b.Pix[(y*b.Size.X+r.Min.X)*b.Depth:][:r.Dx()*b.Depth]
}

func (b *Bitmap) appendRect(pix []byte, r image.Rectangle) []byte {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		pix = append(pix, b.span(r, y)...)
	}
	return pix
}

// Image shares the bitmap's pixels.
func (b *Bitmap) Image() draw.Image {
	if b.Depth == deep {
		return &image.NRGBA64{Pix: b.Pix, Stride: b.Size.X * deep, Rect: image.Rectangle{Max: b.Size}}
	}
	return &image.NRGBA{Pix: b.Pix, Stride: b.Size.X * shallow, Rect: image.Rectangle{Max: b.Size}}
}

// bitmapOf returns the pixels that image/png would store for m.
func bitmapOf(m image.Image) *Bitmap {
	r := m.Bounds()
	if m, ok := m.(*image.NRGBA); ok && m.Stride == r.Dx()*shallow {
		return &Bitmap{Size: r.Size(), Depth: shallow, Pix: m.Pix[:r.Dy()*m.Stride]}
	}
	depth := shallow
	if model := m.ColorModel(); model == color.NRGBA64Model || model == color.RGBA64Model || model == color.Gray16Model {
		depth = deep
	}
	b := newBitmap(r.Size(), depth)
	if o, ok := m.(interface{ Opaque() bool }); ok && depth == shallow && o.Opaque() {
		// Premultiplying changes nothing here, and draw has fast paths to RGBA.
		draw.Draw(&image.RGBA{Pix: b.Pix, Stride: r.Dx() * shallow, Rect: r}, r, m, r.Min, draw.Src)
		return b
	}
	// draw.Draw would premultiply, which loses colour under low alpha.
	dst := b.Image()
	for y := range r.Dy() {
		for x := range r.Dx() {
			dst.Set(x, y, m.At(r.Min.X+x, r.Min.Y+y))
		}
	}
	return b
}

// A Pixel is red, green, blue and alpha on the 16-bit scale.
type Pixel [4]int

// PixelAt returns pixel i of rows with that many bytes to a pixel.
func PixelAt(pix []byte, i, depth int) Pixel {
	p := pix[i*depth:]
	if depth == shallow {
		return Pixel{int(p[0]) * Level, int(p[1]) * Level, int(p[2]) * Level, int(p[3]) * Level}
	}
	v := binary.BigEndian.Uint64(p)
	return Pixel{int(v >> 48), int(v >> 32 & 0xffff), int(v >> 16 & 0xffff), int(v & 0xffff)}
}

func (p Pixel) put(pix []byte, i, depth int) {
	for c, v := range p {
		if depth == shallow {
			pix[i*shallow+c] = byte((v + Level/2) / Level)
		} else {
			binary.BigEndian.PutUint16(pix[i*deep+2*c:], uint16(v))
		}
	}
}

// over returns p drawn over q.
func (p Pixel) over(q Pixel) Pixel {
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

// Distance returns the largest and the sum of the channel errors. A fully
// transparent pixel has no colour to be wrong.
func (p Pixel) Distance(q Pixel) (largest, sum int) {
	da := abs(p[3] - q[3])
	if p[3] == 0 || q[3] == 0 {
		return da, da
	}
	dr, dg, db := abs(p[0]-q[0]), abs(p[1]-q[1]), abs(p[2]-q[2])
	return max(dr, dg, db, da), dr + dg + db + da
}

func abs(v int) int { return max(v, -v) }
