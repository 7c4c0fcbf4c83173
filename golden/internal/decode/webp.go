package decode

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"time"

	"golang.org/x/image/webp"
)

// Flags of the VP8X chunk, and of an animation's frame.
const (
	webpAnimated, webpAlpha, webpProfile = 0x02, 0x10, 0x20
	webpErase, webpReplace               = 0x01, 0x02
)

var errDamagedWebP = errors.New("the WebP is damaged")

func (p *Stream) openWebP(r *io.SectionReader, head []byte) error {
	end := 8 + int64(binary.LittleEndian.Uint32(head[4:]))
	if end > r.Size() {
		return errTruncated
	}
	config, err := webp.DecodeConfig(buffered(r, 0, end))
	if err != nil {
		return err
	}
	size := image.Pt(config.Width, config.Height)
	var flags byte
	var patches []patch
	if string(head[12:16]) == "VP8X" {
		flags = head[20]
		if patches, err = p.scanWebP(r, end, size, flags); err != nil {
			return err
		}
	}
	if flags&webpAnimated != 0 {
		p.Next = composite(size, shallow, patches, func(canvas *Bitmap, f patch) error { return paintWebP(canvas, f, r) })
		return nil
	}
	p.Single = true
	p.Next = only(func() (*Bitmap, error) { return decodeWebP(buffered(r, 0, end)) })
	return CheckLimits(size, 1)
}

// scanWebP reads the metadata and finds an animation's frames. Like browsers, it
// ignores the background colour.
func (p *Stream) scanWebP(r *io.SectionReader, end int64, size image.Point, flags byte) ([]patch, error) {
	var patches []patch
	for from := int64(12); from < end; {
		var chunk [8 + 16]byte
		if n, err := r.ReadAt(chunk[:], from); n < 8 {
			return nil, err
		}
		kind, length, data := string(chunk[:4]), int64(binary.LittleEndian.Uint32(chunk[4:])), chunk[8:]
		payload := func() []byte {
			b, _ := io.ReadAll(io.NewSectionReader(r, from+8, min(length, maxMetadataBytes))) // damaged metadata counts as absent
			return b
		}
		to := from + 8 + length + length&1
		switch {
		case to > end, kind == "ANIM" && length < 6, kind == "ANMF" && length < 16:
			return nil, errDamagedWebP
		case kind == "ICCP" && flags&webpProfile != 0:
			p.colors.profile = string(payload())
		case kind == "EXIF":
			p.exif.orientation = parseEXIF(bytes.TrimPrefix(payload(), []byte("Exif\x00\x00"))).orientation
		case kind == "ANIM":
			p.Plays = int(binary.LittleEndian.Uint16(data[4:]))
		case kind == "ANMF":
			f := webpFrame(data, from+int64(len(chunk)), to)
			if !f.rect.In(image.Rectangle{Max: size}) {
				return nil, errDamagedWebP
			}
			patches = append(patches, f)
		}
		if err := CheckLimits(size, len(patches)); err != nil {
			return nil, err
		}
		from = to
	}
	return patches, nil
}

func webpFrame(header []byte, from, to int64) patch {
	field := func(i int) int { return int(binary.LittleEndian.Uint32(header[3*i:]) & 0xffffff) }
	f := patch{
		from: from, to: to,
		rect:  image.Rect(0, 0, field(2)+1, field(3)+1).Add(image.Pt(2*field(0), 2*field(1))),
		delay: time.Duration(field(4)) * time.Millisecond,
		blend: header[15]&webpReplace == 0,
	}
	if header[15]&webpErase != 0 {
		f.disposal = erase
	}
	return f
}

// paintWebP decodes a frame by giving it the header of a still.
func paintWebP(canvas *Bitmap, f patch, r io.ReaderAt) error {
	data := buffered(r, f.from, f.to)
	var flags uint32
	if kind, _ := data.Peek(4); string(kind) == "ALPH" {
		flags = webpAlpha
	}
	le := binary.LittleEndian
	header := le.AppendUint32([]byte("RIFF"), uint32(f.to-f.from)+22)
	header = le.AppendUint32(append(header, "WEBPVP8X\x0a\x00\x00\x00"...), flags)
	header = le.AppendUint64(header, uint64(f.rect.Dx()-1)|uint64(f.rect.Dy()-1)<<24)[:30]
	b, err := decodeWebP(io.MultiReader(bytes.NewReader(header), data))
	if err != nil {
		return err
	}
	if b.Size != f.rect.Size() {
		return errDamagedWebP
	}
	for y := range b.Size.Y {
		src, dst := b.span(image.Rectangle{Max: b.Size}, y), canvas.span(f.rect, f.rect.Min.Y+y)
		if !f.blend {
			copy(dst, src)
			continue
		}
		for x := range b.Size.X {
			PixelAt(src, x, shallow).over(PixelAt(dst, x, shallow)).put(dst, x, shallow)
		}
	}
	return nil
}

func decodeWebP(r io.Reader) (*Bitmap, error) {
	m, err := webp.Decode(r)
	if err != nil {
		return nil, err
	}
	switch m := m.(type) {
	case *image.YCbCr:
		return fromYCbCr(m, true, videoRangeToRGB), nil
	case *image.NYCbCrA:
		b := fromYCbCr(&m.YCbCr, true, videoRangeToRGB)
		for i := range Area(b.Size) {
			b.Pix[i*shallow+3] = m.A[m.AOffset(i%b.Size.X, i/b.Size.X)]
		}
		return b, nil
	}
	return bitmapOf(m), nil
}
