package decode

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/jpeg"
	"io"

	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

func (p *Stream) openJPEG(r *io.SectionReader) error {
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
	var profile string
	p.exif, profile = jpegMetadata(buffered(r, 2, r.Size()))
	if config.ColorModel != color.CMYKModel {
		p.colors = colorTags{profile: profile, gray: config.ColorModel == color.GrayModel}
	}
	p.Single = true
	p.Next = only(func() (*Bitmap, error) {
		m, err := jpeg.Decode(buffered(r, 0, r.Size()))
		if err != nil {
			return nil, err
		}
		switch m := m.(type) {
		case *image.YCbCr:
			// libjpeg does not interpolate along a row of two samples or fewer.
			return fromYCbCr(m, config.Width > 4 || m.SubsampleRatio == image.YCbCrSubsampleRatio440, fullRangeToRGB), nil
		case *image.CMYK:
			return fromCMYK(m, profile), nil
		}
		return bitmapOf(m), nil
	})
	return nil
}

// jpegMetadata reads the segments that come before the pixels.
func jpegMetadata(r *bufio.Reader) (e exif, profile string) {
	const app1, app2, startOfScan = 0xe1, 0xe2, 0xda
	var parts [256][]byte // of the profile, by their numbers
	for {
		header, err := r.Peek(4)
		if err != nil || header[0] == 0xff && header[1] == startOfScan {
			return e, string(bytes.Join(parts[:], nil))
		}
		if header[0] != 0xff || header[1] == 0xff { // padding
			_, _ = r.Discard(1)
			continue
		}
		marker, segment := header[1], make([]byte, 2+max(int(binary.BigEndian.Uint16(header[2:])), 2))
		_, _ = io.ReadFull(r, segment) // the decoder reports a file that is cut short
		if data, ok := bytes.CutPrefix(segment[4:], []byte("Exif\x00\x00")); ok && marker == app1 && e == (exif{}) {
			e = parseEXIF(data)
		}
		if data, ok := bytes.CutPrefix(segment[4:], []byte("ICC_PROFILE\x00")); ok && marker == app2 && len(data) > 2 {
			parts[data[0]] = data[2:]
		}
	}
}

// fromCMYK applies the profile at once, since a bitmap has no room for a fourth ink.
func fromCMYK(m *image.CMYK, profile string) *Bitmap {
	pipeline := pipelineOf(profile, icc.ColorSpaceCMYK, 4)
	if pipeline == nil {
		return bitmapOf(m)
	}
	b := newBitmap(m.Rect.Size(), shallow)
	for i := range Area(b.Size) {
		c := m.CMYKAt(i%b.Size.X, i/b.Size.X)
		opaque(throughPipeline(pipeline, float64(c.C)/0xff, float64(c.M)/0xff, float64(c.Y)/0xff, float64(c.K)/0xff)).put(b.Pix, i, shallow)
	}
	return b
}
