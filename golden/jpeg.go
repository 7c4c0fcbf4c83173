package golden

import (
	"errors"
	"image"
	"image/jpeg"
	"io"
)

func (p *picture) openJPEG(r *io.SectionReader) error {
	config, err := jpeg.DecodeConfig(buffered(r, 0, r.Size()))
	if err != nil {
		return err
	}
	if err := CheckLimits(image.Pt(config.Width, config.Height), 1); err != nil {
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
