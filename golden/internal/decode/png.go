package decode

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"io"
	"slices"
	"time"
)

const pngMagic = "\x89PNG\r\n\x1a\n"

// Colour types.
const (
	gray      = 0
	rgb       = 2
	indexed   = 3
	grayAlpha = 4
	rgba      = 6
)

// maxDeflateRatio is the most that deflate can expand: 258 bytes from two bits.
const maxDeflateRatio = 1032

// A pngFile is a PNG or APNG whose chunks have been checked and indexed.
type pngFile struct {
	r *io.SectionReader

	size       image.Point
	bits       int // in a sample
	colorType  byte
	channels   int
	interlaced bool
	palette    []byte // RGBA
	clearKey   []byte // the one transparent colour, as 16-bit samples

	exif   exif
	colors colorTags

	image    patch // what a viewer that knows no APNG shows
	declared int   // frames, or 0 for a still
	plays    int
	patches  []patch
	sequence uint32
}

func (p *Stream) openPNG(r *io.SectionReader) error {
	f := &pngFile{r: r}
	if err := f.scan(); err != nil {
		return err
	}
	p.exif, p.colors = f.exif, f.colors
	if f.declared > 0 {
		p.Plays, p.Single = f.plays, f.declared == 1
		p.Next = composite(f.size, f.depth(), f.patches, f.paint)
		return nil
	}
	p.Single = true
	p.Next = only(func() (*Bitmap, error) {
		if f.interlaced {
			b := newBitmap(f.size, f.depth())
			return b, f.paint(b, f.image)
		}
		return f.stream()
	})
	return nil
}

func (f *pngFile) depth() int {
	if f.bits == 16 {
		return deep
	}
	return shallow
}

func damagedPNG(format string, args ...any) error {
	return fmt.Errorf("the PNG is damaged: "+format, args...)
}

// scan reads every chunk once, so that damage anywhere is found before any
// time or memory goes into pixels.
func (f *pngFile) scan() error {
	offset := int64(len(pngMagic))
	r := buffered(f.r, offset, f.r.Size())
	var header [8]byte
	head := make([]byte, 3*256) // a full palette is the longest chunk we parse
	for {
		if _, err := io.ReadFull(r, header[:]); err != nil {
			return err
		}
		length, kind := int64(binary.BigEndian.Uint32(header[:])), string(header[4:])
		end := offset + 12 + length
		if end > f.r.Size() {
			return errTruncated
		}
		data := head[:min(length, int64(len(head)))]
		if err := readChunk(r, header[4:], data, length); err != nil {
			return err
		}
		if (kind == "IHDR") != (f.bits == 0) {
			return damagedPNG("IHDR must come first, and once")
		}
		if kind == "IEND" {
			f.indexGreys()
			return f.checkComplete()
		}
		if err := f.chunk(kind, data, offset, end); err != nil {
			return err
		}
		offset = end
	}
}

// readChunk fills head from the start of a chunk's data and verifies all of it.
func readChunk(r *bufio.Reader, kind, head []byte, length int64) error {
	if _, err := io.ReadFull(r, head); err != nil {
		return err
	}
	sum := crc32.Update(crc32.ChecksumIEEE(kind), crc32.IEEETable, head)
	for length -= int64(len(head)); length > 0; {
		b, err := r.Peek(int(min(length, int64(r.Size()))))
		if err != nil {
			return err
		}
		sum = crc32.Update(sum, crc32.IEEETable, b)
		length -= int64(len(b))
		_, _ = r.Discard(len(b)) // cannot fail after Peek
	}
	var stored [4]byte
	if _, err := io.ReadFull(r, stored[:]); err != nil {
		return err
	}
	if binary.BigEndian.Uint32(stored[:]) != sum {
		return damagedPNG("wrong checksum in chunk %q", kind)
	}
	return nil
}

// chunk records the chunk that lies between two offsets and starts with data.
func (f *pngFile) chunk(kind string, data []byte, from, to int64) error {
	started := f.image.to > 0
	switch {
	case kind == "IHDR" && len(data) == 13:
		return f.header(data)
	case kind == "PLTE" && len(data)%3 == 0 && !started:
		f.palette = make([]byte, 0, len(data)/3*4)
		for c := range slices.Chunk(data, 3) {
			f.palette = append(f.palette, c[0], c[1], c[2], 0xff)
		}
	case kind == "tRNS" && f.colorType == indexed && !started:
		for i, alpha := range data[:min(len(data), len(f.palette)/4)] {
			f.palette[4*i+3] = alpha
		}
	case kind == "tRNS" && f.colorType < indexed && len(data) == 2*f.channels && !started:
		f.clearKey = nil
		for sample := range slices.Chunk(data, 2) { // bits beyond the depth do not count
			f.clearKey = binary.BigEndian.AppendUint16(f.clearKey, binary.BigEndian.Uint16(sample)&(1<<f.bits-1))
		}
	case kind == "IDAT" && (!started || f.image.to == from):
		f.image.from, f.image.to = cmp.Or(f.image.from, from), to
		if len(f.patches) > 0 {
			if len(f.patches) > 1 || f.patches[0].rect != f.image.rect {
				return damagedPNG("the first frame is not the whole image")
			}
			f.patches[0].from, f.patches[0].to = f.image.from, to
		}
	case kind == "acTL" && len(data) == 8 && be32(data) > 0 && f.declared == 0 && !started:
		f.declared, f.plays = be32(data), be32(data[4:])
		return CheckLimits(f.size, f.declared)
	case (kind == "fcTL" || kind == "fdAT") && f.declared == 0:
		// Without acTL the file is a still.
	case kind == "fcTL" && len(data) == 26 && len(f.patches) < f.declared:
		return cmp.Or(f.inSequence(data), f.frameControl(data[4:]))
	case kind == "fdAT" && len(data) >= 4 && started && len(f.patches) > 0 && f.patches[len(f.patches)-1].from != f.image.from:
		last := &f.patches[len(f.patches)-1]
		last.from, last.to = cmp.Or(last.from, from), to
		return f.inSequence(data)
	case kind[0]&0x20 == 0, kind == "acTL", kind == "fcTL", kind == "fdAT":
		return damagedPNG("chunk %q is malformed or out of place", kind)
	case !started: // browsers draw as they read, so metadata after the pixels comes too late
		f.metadata(kind, data, io.NewSectionReader(f.r, from+8, to-from-12))
	}
	return nil
}

// metadata records a chunk that changes how the pixels are shown. One that is
// damaged counts as absent.
func (f *pngFile) metadata(kind string, head []byte, whole io.Reader) {
	const unit = 100_000
	switch c := &f.colors; {
	case kind == "eXIf":
		data, _ := io.ReadAll(io.LimitReader(whole, maxMetadataBytes))
		f.exif.orientation = parseEXIF(data).orientation
	case kind == "cICP" && len(head) == 4 && head[2] == 0 && head[3] == 1: // RGB in full range
		c.primaries, c.transfer = head[0], head[1]
	case kind == "iCCP":
		_, _ = io.CopyN(io.Discard, whole, int64(bytes.IndexByte(head, 0))+2) // its name and method
		if z, err := zlib.NewReader(whole); err == nil {
			data, _ := io.ReadAll(io.LimitReader(z, maxMetadataBytes))
			c.profile, c.gray = string(data), f.colorType == gray || f.colorType == grayAlpha
		}
	case kind == "sRGB":
		c.sRGB = true
	case kind == "gAMA" && len(head) == 4:
		c.gamma = float64(be32(head)) / unit
	case kind == "cHRM" && len(head) == 4*len(c.gamut):
		for i := range c.gamut {
			c.gamut[i] = float64(be32(head[4*i:])) / unit
		}
	}
}

func (f *pngFile) header(data []byte) error {
	f.size = image.Pt(be32(data), be32(data[4:]))
	f.image.rect.Max = f.size
	f.bits, f.colorType, f.interlaced = int(data[8]), data[9], data[12] == 1
	var allowed []int
	switch f.colorType {
	case gray:
		f.channels, allowed = 1, []int{1, 2, 4, 8, 16}
	case indexed:
		f.channels, allowed = 1, []int{1, 2, 4, 8}
	case grayAlpha:
		f.channels, allowed = 2, []int{8, 16}
	case rgb:
		f.channels, allowed = 3, []int{8, 16}
	case rgba:
		f.channels, allowed = 4, []int{8, 16}
	}
	if !slices.Contains(allowed, f.bits) || data[10] != 0 || data[11] != 0 || data[12] > 1 {
		return damagedPNG("unknown colour type, depth or method")
	}
	return CheckLimits(f.size, 1)
}

func (f *pngFile) inSequence(data []byte) error {
	if binary.BigEndian.Uint32(data) != f.sequence {
		return damagedPNG("frames are out of sequence")
	}
	f.sequence++
	return nil
}

func (f *pngFile) frameControl(data []byte) error {
	w, h, x, y := be32(data), be32(data[4:]), be32(data[8:]), be32(data[12:])
	if w < 1 || h < 1 || x < 0 || y < 0 || w > f.size.X-x || h > f.size.Y-y {
		return fmt.Errorf("frame %d lies outside the canvas", len(f.patches))
	}
	if disposal(data[20]) > restore || data[21] > 1 {
		return damagedPNG("unknown disposal or blend in frame %d", len(f.patches))
	}
	numerator, denominator := binary.BigEndian.Uint16(data[16:]), cmp.Or(binary.BigEndian.Uint16(data[18:]), 100)
	f.patches = append(f.patches, patch{
		rect:     image.Rect(x, y, x+w, y+h),
		delay:    time.Duration(numerator) * time.Second / time.Duration(denominator),
		disposal: disposal(data[20]),
		blend:    data[21] == 1,
	})
	return nil
}

// indexGreys gives a grey picture of up to 8 bits a palette, which is the quicker
// way to expand it.
func (f *pngFile) indexGreys() {
	if f.colorType != gray || f.bits > 8 {
		return
	}
	f.colorType, f.palette = indexed, nil
	for v := range 1 << f.bits {
		shade := byte(v * 0xff / (1<<f.bits - 1))
		f.palette = append(f.palette, shade, shade, shade, 0xff)
	}
	if f.clearKey != nil {
		f.palette[4*int(f.clearKey[1])+3] = 0
	}
}

func (f *pngFile) checkComplete() error {
	if len(f.patches) != f.declared {
		return damagedPNG("it declares %d frames and holds %d", f.declared, len(f.patches))
	}
	for _, p := range append(f.patches, f.image) {
		if int64(Area(p.rect.Size()))*int64(f.bits*f.channels) > (p.to-p.from)*maxDeflateRatio*8 {
			return errors.New("the PNG holds too little data for its declared size")
		}
	}
	return nil
}

func be32(b []byte) int { return int(binary.BigEndian.Uint32(b)) }
