package decode

import (
	"bytes"
	"encoding/binary"
	"image"
	"math"
)

// exif is the little of EXIF that browsers act on.
type exif struct {
	orientation int // 2 to 8 turn or mirror the picture
	// A size in CSS pixels counts if the resolution, in dots an inch, agrees with it.
	size       image.Point
	resolution [2]float64
	inches     bool
}

// parseEXIF reads what it can of a TIFF structure.
func parseEXIF(data []byte) (e exif) {
	const short, long, rational = 3, 4, 5
	var order binary.ByteOrder
	switch {
	case len(data) < 8:
		return e
	case bytes.HasPrefix(data, []byte("II*\x00")):
		order = binary.LittleEndian
	case bytes.HasPrefix(data, []byte("MM\x00*")):
		order = binary.BigEndian
	default:
		return e
	}
	at := func(offset []byte) []byte { return data[min(int64(order.Uint32(offset)), int64(len(data))):] }
	directories := [][]byte{at(data[4:])}
	for i := 0; i < len(directories) && len(directories[i]) >= 2; i++ {
		count, entries := order.Uint16(directories[i]), directories[i][2:]
		for ; count > 0 && len(entries) >= 12; count, entries = count-1, entries[12:] {
			tag, kind, value := order.Uint16(entries), order.Uint16(entries[2:]), entries[8:12]
			number := int(order.Uint16(value))
			if kind == long {
				number = int(order.Uint32(value))
			}
			switch {
			case tag == 0x0112 && kind == short && e.orientation == 0:
				e.orientation = number
			case tag == 0x0128:
				e.inches = number == 2
			case (tag == 0x011a || tag == 0x011b) && kind == rational && len(at(value)) >= 8:
				e.resolution[tag-0x011a] = float64(order.Uint32(at(value))) / float64(order.Uint32(at(value)[4:]))
			case tag == 0xa002:
				e.size.X = number
			case tag == 0xa003:
				e.size.Y = number
			case tag == 0x8769 && i == 0 && len(directories) == 1:
				directories = append(directories, at(value))
			}
		}
	}
	return e
}

// layoutSize returns how large a page shows a picture that is upright at this
// size. It is HTML's density-corrected natural size.
func (e exif) layoutSize(upright image.Point) image.Point {
	stored := e.turn(upright)
	agrees := func(pixels, size int, resolution float64) bool {
		return size > 0 && math.Round(float64(pixels)*72/resolution) == float64(size)
	}
	if e.inches && agrees(stored.X, e.size.X, e.resolution[0]) && agrees(stored.Y, e.size.Y, e.resolution[1]) {
		return e.turn(e.size)
	}
	return upright
}

func (e exif) reorients() bool { return e.orientation >= 2 && e.orientation <= 8 }

// turn swaps the sides if the picture is stored on its side.
func (e exif) turn(p image.Point) image.Point {
	if e.reorients() && e.orientation >= 5 {
		return image.Pt(p.Y, p.X)
	}
	return p
}

// orient writes src to dst the right way up.
func (e exif) orient(dst, src *Bitmap) {
	o := e.orientation
	mirrorX, mirrorY := o == 2 || o == 3 || o == 7 || o == 8, o == 3 || o == 4 || o == 6 || o == 7
	for i := range Area(dst.Size) {
		p := e.turn(image.Pt(i%dst.Size.X, i/dst.Size.X))
		if mirrorX {
			p.X = src.Size.X - 1 - p.X
		}
		if mirrorY {
			p.Y = src.Size.Y - 1 - p.Y
		}
		copy(dst.Pix[i*dst.Depth:][:dst.Depth], src.Pix[(p.Y*src.Size.X+p.X)*src.Depth:])
	}
}
