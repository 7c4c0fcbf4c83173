package golden

import (
	"encoding/binary"
	"errors"
	"image"
	"io"
	"slices"
)

const (
	icoMagic   = "\x00\x00\x01\x00"
	maxIcoSide = 256
)

// openICO shows an icon's images as one still, from the smallest down to the
// largest. Only PNG images are read.
func (p *picture) openICO(r *io.SectionReader) error {
	directory := buffered(r, int64(len(icoMagic)), r.Size())
	var count uint16
	if err := binary.Read(directory, binary.LittleEndian, &count); err != nil {
		return err
	}
	if err := CheckLimits(image.Pt(maxIcoSide, maxIcoSide*int(count)), 1); err != nil {
		return err
	}
	var images []*pngFile
	var size image.Point
	for range count {
		var entry struct {
			_              [8]byte
			Length, Offset uint32
		}
		if err := binary.Read(directory, binary.LittleEndian, &entry); err != nil {
			return err
		}
		f := &pngFile{r: io.NewSectionReader(r, int64(entry.Offset), int64(entry.Length))}
		magic := make([]byte, len(pngMagic))
		if _, err := f.r.ReadAt(magic, 0); err != nil {
			return err
		}
		if string(magic) != pngMagic {
			return errors.New("the icon has an image that is not a PNG")
		}
		if err := f.scan(); err != nil {
			return err
		}
		images = append(images, f)
		size = image.Pt(max(size.X, f.size.X), size.Y+f.size.Y)
	}
	slices.SortStableFunc(images, func(a, b *pngFile) int { return area(a.size) - area(b.size) })
	p.single = true
	p.next = only(func() (*bitmap, error) {
		b, top := newBitmap(size, shallow), 0
		for _, f := range images {
			m := newBitmap(f.size, f.depth())
			if err := f.paint(m, f.image); err != nil {
				return nil, err
			}
			for i := range area(f.size) {
				pixelAt(m.pix, i, m.depth).put(b.pix, (top+i/f.size.X)*size.X+i%f.size.X, shallow)
			}
			top += f.size.Y
		}
		return b, nil
	})
	return CheckLimits(size, 1)
}
