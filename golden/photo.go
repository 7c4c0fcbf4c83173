package golden

import (
	"encoding/binary"
	"errors"
	"image"
	"image/jpeg"
	"io"

	"golang.org/x/image/webp"
)

func (p *picture) openJPEG(r *io.SectionReader) error {
	config, err := jpeg.DecodeConfig(buffered(r, 0, r.Size()))
	if err != nil {
		return err
	}
	if err := checkLimits(image.Pt(config.Width, config.Height), 1); err != nil {
		return err
	}
	// Each block of 64 pixels takes a bit at least.
	if int64(config.Width*config.Height) > r.Size()*8*64 {
		return errors.New("the JPEG holds too little data for its declared size")
	}
	p.single = true
	p.next = only(func() (*bitmap, error) {
		m, err := jpeg.Decode(buffered(r, 0, r.Size()))
		if err != nil {
			return nil, err
		}
		return bitmapOf(m), nil
	})
	return nil
}

func (p *picture) openWebP(r *io.SectionReader, head []byte) error {
	const animationFlag = 2
	if string(head[12:16]) == "VP8X" && head[20]&animationFlag != 0 {
		return errors.New("animated WebP is not supported")
	}
	if 8+int64(binary.LittleEndian.Uint32(head[4:])) > r.Size() {
		return errTruncated
	}
	config, err := webp.DecodeConfig(buffered(r, 0, r.Size()))
	if err != nil {
		return err
	}
	p.single = true
	p.next = only(func() (*bitmap, error) {
		m, err := webp.Decode(buffered(r, 0, r.Size()))
		if err != nil {
			return nil, err
		}
		switch m := m.(type) {
		case *image.YCbCr:
			return fromVideoRange(m, nil), nil
		case *image.NYCbCrA:
			return fromVideoRange(&m.YCbCr, m), nil
		}
		return bitmapOf(m), nil
	})
	return checkLimits(image.Pt(config.Width, config.Height), 1)
}

// fromVideoRange converts lossy WebP, whose luma runs from 16 to 235 (BT.601).
// image.YCbCr assumes JPEG's full range and would turn white into grey.
func fromVideoRange(m *image.YCbCr, alpha *image.NYCbCrA) *bitmap {
	b := newBitmap(m.Rect.Size(), shallow)
	channel := func(v int) byte { return byte(min(max((v+1<<15)>>16, 0), 0xff)) }
	for y := range b.dims.Y {
		for x := range b.dims.X {
			c := m.YCbCrAt(x, y)
			luma, cb, cr := 76309*(int(c.Y)-16), int(c.Cb)-128, int(c.Cr)-128
			p := b.pix[(y*b.dims.X+x)*shallow:]
			p[0], p[1], p[2], p[3] = channel(luma+104597*cr), channel(luma-25675*cb-53279*cr), channel(luma+132201*cb), 0xff
			if alpha != nil {
				p[3] = alpha.A[alpha.AOffset(x, y)]
			}
		}
	}
	return b
}
