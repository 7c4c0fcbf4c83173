package decode

import (
	"cmp"
	"encoding/binary"
	"image"
	"io"
	"slices"
)

const (
	icoMagic   = "\x00\x00\x01\x00"
	maxIcoSide = 256
)

// An iconImage is one image of an icon, found but not yet decoded.
type iconImage struct {
	size   image.Point
	bits   int // in a pixel
	decode func() (*Bitmap, error)
}

// openICO shows an icon's images as one still, from the smallest down to the largest.
func (p *Stream) openICO(r *io.SectionReader) error {
	directory := buffered(r, int64(len(icoMagic)), r.Size())
	var count uint16
	if err := binary.Read(directory, binary.LittleEndian, &count); err != nil {
		return err
	}
	if err := CheckLimits(image.Pt(maxIcoSide, maxIcoSide*int(count)), 1); err != nil {
		return err
	}
	var images []iconImage
	var size image.Point
	for range count {
		var entry struct {
			_              [8]byte
			Length, Offset uint32
		}
		if err := binary.Read(directory, binary.LittleEndian, &entry); err != nil {
			return err
		}
		if int64(entry.Offset)+int64(entry.Length) > r.Size() {
			return errTruncated
		}
		m, err := openIconImage(io.NewSectionReader(r, int64(entry.Offset), int64(entry.Length)))
		if err != nil {
			return err
		}
		images = append(images, m)
		size = image.Pt(max(size.X, m.size.X), size.Y+m.size.Y)
	}
	slices.SortStableFunc(images, func(a, b iconImage) int { return cmp.Or(Area(a.size)-Area(b.size), a.bits-b.bits) })
	p.Single = true
	p.Next = only(func() (*Bitmap, error) {
		b, top := newBitmap(size, shallow), 0
		for _, found := range images {
			m, err := found.decode()
			if err != nil {
				return nil, err
			}
			for i := range Area(m.Size) {
				PixelAt(m.Pix, i, m.Depth).put(b.Pix, (top+i/m.Size.X)*size.X+i%m.Size.X, shallow)
			}
			top += m.Size.Y
		}
		return b, nil
	})
	return CheckLimits(size, 1)
}

func openIconImage(r *io.SectionReader) (iconImage, error) {
	magic := make([]byte, len(pngMagic))
	if _, err := r.ReadAt(magic, 0); err != nil {
		return iconImage{}, err
	}
	if string(magic) != pngMagic {
		d, err := openDIB(r)
		if err != nil {
			return iconImage{}, err
		}
		return iconImage{d.size, d.bits, d.decode}, nil
	}
	f := &pngFile{r: r}
	err := f.scan()
	return iconImage{f.size, 32, func() (*Bitmap, error) {
		b := newBitmap(f.size, f.depth())
		err := f.paint(b, f.image)
		if convert := f.colors.toSRGB(); convert != nil {
			convert.apply(b, b)
		}
		return b, err
	}}, err
}
