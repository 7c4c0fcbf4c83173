package golden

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
	webpAnimated, webpAlpha = 0x02, 0x10
	webpErase, webpReplace  = 0x01, 0x02
)

var errDamagedWebP = errors.New("the WebP is damaged")

func (p *picture) openWebP(r *io.SectionReader, head []byte) error {
	end := 8 + int64(binary.LittleEndian.Uint32(head[4:]))
	if end > r.Size() {
		return errTruncated
	}
	config, err := webp.DecodeConfig(buffered(r, 0, end))
	if err != nil {
		return err
	}
	size := image.Pt(config.Width, config.Height)
	if string(head[12:16]) == "VP8X" && head[20]&webpAnimated != 0 {
		return p.openAnimatedWebP(r, end, size)
	}
	p.single = true
	p.next = only(func() (*bitmap, error) { return decodeWebP(buffered(r, 0, end)) })
	return CheckLimits(size, 1)
}

// openAnimatedWebP finds the frames. Like browsers, it ignores the background colour.
func (p *picture) openAnimatedWebP(r *io.SectionReader, end int64, size image.Point) error {
	var patches []patch
	for from := int64(12); from < end; {
		var chunk [8 + 16]byte
		if n, err := r.ReadAt(chunk[:], from); n < 8 {
			return err
		}
		kind, length, data := string(chunk[:4]), int64(binary.LittleEndian.Uint32(chunk[4:])), chunk[8:]
		to := from + 8 + length + length&1
		switch {
		case to > end, kind == "ANIM" && length < 6, kind == "ANMF" && length < 16:
			return errDamagedWebP
		case kind == "ANIM":
			p.plays = int(binary.LittleEndian.Uint16(data[4:]))
		case kind == "ANMF":
			field := func(i int) int { return int(binary.LittleEndian.Uint32(data[3*i:]) & 0xffffff) }
			f := patch{
				from: from + int64(len(chunk)), to: to,
				rect:  image.Rect(0, 0, field(2)+1, field(3)+1).Add(image.Pt(2*field(0), 2*field(1))),
				delay: time.Duration(field(4)) * time.Millisecond,
				blend: data[15]&webpReplace == 0,
			}
			if data[15]&webpErase != 0 {
				f.disposal = erase
			}
			if !f.rect.In(image.Rectangle{Max: size}) {
				return errDamagedWebP
			}
			patches = append(patches, f)
		}
		if err := CheckLimits(size, len(patches)); err != nil {
			return err
		}
		from = to
	}
	p.next = composite(size, shallow, patches, func(canvas *bitmap, f patch) error { return paintWebP(canvas, f, r) })
	return nil
}

// paintWebP decodes a frame by giving it the header of a still.
func paintWebP(canvas *bitmap, f patch, r io.ReaderAt) error {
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
	if b.dims != f.rect.Size() {
		return errDamagedWebP
	}
	for y := range b.dims.Y {
		src, dst := b.span(image.Rectangle{Max: b.dims}, y), canvas.span(f.rect, f.rect.Min.Y+y)
		if !f.blend {
			copy(dst, src)
			continue
		}
		for x := range b.dims.X {
			pixelAt(src, x, shallow).over(pixelAt(dst, x, shallow)).put(dst, x, shallow)
		}
	}
	return nil
}

func decodeWebP(r io.Reader) (*bitmap, error) {
	m, err := webp.Decode(r)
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
