package decode

import (
	"encoding/binary"
	"errors"
	"image"
	"io"
	"math/bits"
	"slices"
)

// A dib is an icon's image as a Windows bitmap: a header, a palette, rows of
// colours from the bottom up, and then rows of one bit that make pixels clear.
// x/image/bmp reads neither that mask nor 16 bits.
type dib struct {
	r        *io.SectionReader
	size     image.Point
	bits     int
	channels [4]uint32 // the bits of red, green, blue and alpha in a pixel
	palette  []byte    // blue, green, red and a spare byte
	rows     int64     // where they start
}

func openDIB(r *io.SectionReader) (*dib, error) {
	const plain, bitFields, shortHeader = 0, 3, 40
	var h struct {
		Length        uint32
		Width, Height int32
		_, Bits       uint16
		Compression   uint32
		_             [3]uint32
		Colors, _     uint32
	}
	if err := binary.Read(r, binary.LittleEndian, &h); err != nil {
		return nil, err
	}
	d := &dib{r: r, size: image.Pt(int(h.Width), int(h.Height/2)), bits: int(h.Bits), rows: int64(h.Length)}
	switch {
	case h.Length < shortHeader || !slices.Contains([]int{1, 2, 4, 8, 16, 24, 32}, d.bits) || h.Colors > 256:
		return nil, errors.New("the icon is damaged: an image is neither a PNG nor a bitmap")
	case h.Compression == bitFields:
		stored := d.channels[:3]
		if h.Length >= shortHeader+16 {
			stored = d.channels[:]
		}
		d.rows = max(d.rows, shortHeader+12)
		if err := binary.Read(r, binary.LittleEndian, stored); err != nil {
			return nil, err
		}
	case h.Compression != plain:
		return nil, errors.New("the icon has a compressed bitmap (save it uncompressed, or as PNG)")
	case d.bits == 16:
		d.channels = [4]uint32{0x7c00, 0x3e0, 0x1f}
	case d.bits == 32:
		d.channels = [4]uint32{0xff0000, 0xff00, 0xff, 0xff000000}
	default:
		d.channels = [4]uint32{0xff0000, 0xff00, 0xff}
	}
	if d.bits <= 8 {
		if h.Colors == 0 {
			h.Colors = 1 << d.bits
		}
		d.palette = make([]byte, 4*256)
		if _, err := r.ReadAt(d.palette[:4*h.Colors], d.rows); err != nil {
			return nil, err
		}
		d.rows += 4 * int64(h.Colors)
	}
	if err := CheckLimits(d.size, 1); err != nil {
		return nil, err
	}
	if d.rows+int64(d.stride(d.bits)*d.size.Y) > r.Size() {
		return nil, errTruncated
	}
	return d, nil
}

func (d *dib) stride(bits int) int { return (d.size.X*bits + 31) / 32 * 4 }

func (d *dib) decode() (*Bitmap, error) {
	b, r := newBitmap(d.size, shallow), buffered(d.r, d.rows, d.r.Size())
	eachPixel := func(bits int, visit func(row []byte, x int, dst []byte)) error {
		row := make([]byte, d.stride(bits)+4) // so that any pixel can be read as a word
		for y := d.size.Y - 1; y >= 0; y-- {
			if _, err := io.ReadFull(r, row[:len(row)-4]); err != nil {
				return err
			}
			for x := range d.size.X {
				visit(row, x, b.Pix[(y*d.size.X+x)*shallow:])
			}
		}
		return nil
	}
	hasAlpha := false
	err := eachPixel(d.bits, func(row []byte, x int, dst []byte) {
		word := row[x*d.bits/8:]
		if d.palette != nil {
			word = d.palette[4*sample(row, x, d.bits):]
		}
		for c, mask := range d.channels {
			if shift := bits.TrailingZeros32(mask); mask != 0 {
				v, most := uint64(binary.LittleEndian.Uint32(word)&mask>>shift), uint64(mask>>shift)
				dst[c] = byte((v*0xff + most/2) / most)
			}
		}
		hasAlpha = hasAlpha || dst[3] != 0
	})
	if err != nil || hasAlpha { // browsers then ignore the mask
		return b, err
	}
	return b, eachPixel(1, func(row []byte, x int, dst []byte) { dst[3] = byte(0xff * (1 - sample(row, x, 1))) })
}
