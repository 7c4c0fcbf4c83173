package decode

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/gif"
	"io"
	"time"
)

// openGIF finds the frames of a GIF. gif.DecodeAll would hold them all at
// once, so each is later handed to image/gif as a file of its own.
func (p *Stream) openGIF(r *io.SectionReader) error {
	s := gifScanner{r: buffered(r, 0, r.Size()), plays: 1}
	screen := s.read(13)
	size := image.Pt(le16(screen[6:]), le16(screen[8:]))
	s.skipPalette(screen[10])
	header := make([]byte, s.offset)
	patches, err := s.patches(size)
	if err != nil {
		return err
	}
	if _, err := r.ReadAt(header, 0); err != nil {
		return err
	}
	p.Plays, p.Single = s.plays, len(patches) == 1
	p.Next = composite(size, shallow, patches, func(canvas *Bitmap, pa patch) error {
		m, err := gif.Decode(io.MultiReader(bytes.NewReader(header), io.NewSectionReader(r, pa.from, pa.to-pa.from)))
		if err == nil {
			paintIndexed(canvas, m.(*image.Paletted))
		}
		return err
	})
	return nil
}

// paintIndexed draws an image whose colours are opaque or fully transparent.
func paintIndexed(canvas *Bitmap, m *image.Paletted) {
	var colors [256]uint32
	for i, c := range m.Palette {
		r, g, b, a := c.RGBA()
		colors[i] = r>>8 | g>>8<<8 | b>>8<<16 | a>>8<<24
	}
	for y := m.Rect.Min.Y; y < m.Rect.Max.Y; y++ {
		row := canvas.span(m.Rect, y)
		for x, index := range m.Pix[m.PixOffset(m.Rect.Min.X, y):][:m.Rect.Dx()] {
			if c := colors[index]; c != 0 {
				binary.LittleEndian.PutUint32(row[x*shallow:], c)
			}
		}
	}
}

// A gifScanner walks a GIF's blocks. After an error it reads zeros.
type gifScanner struct {
	r      *bufio.Reader
	offset int64
	err    error
	buf    [3 * 256]byte
	plays  int
}

func (s *gifScanner) patches(size image.Point) ([]patch, error) {
	var patches []patch
	next := patch{from: s.offset}
	for {
		kind := s.read(1)[0]
		if s.err != nil {
			return nil, s.err
		}
		switch kind {
		case '!':
			s.extension(&next)
		case ',':
			d := s.read(9)
			next.rect = image.Rect(0, 0, le16(d[4:]), le16(d[6:])).Add(image.Pt(le16(d), le16(d[2:])))
			if err := CheckLimits(size, len(patches)+1); err != nil {
				return nil, err
			}
			if s.err == nil && (next.rect.Max.X > size.X || next.rect.Max.Y > size.Y) {
				return nil, fmt.Errorf("frame %d lies outside the canvas", len(patches))
			}
			s.skipPalette(d[8])
			s.read(1) // the LZW code size
			s.skipBlocks()
			next.to = s.offset
			patches = append(patches, next)
			next = patch{from: s.offset}
		case ';':
			return patches, nil
		default:
			return nil, errors.New("the GIF is damaged: unknown block")
		}
	}
}

func (s *gifScanner) extension(next *patch) {
	const graphicControl, application = 0xf9, 0xff
	label := s.read(1)[0]
	b := s.block()
	switch {
	case label == graphicControl && len(b) == 4:
		next.delay = time.Duration(le16(b[1:])) * 10 * time.Millisecond
		// Browsers erase to transparent, whatever the background colour, and
		// take 4 for 3, as early encoders wrote it.
		next.disposal = [8]disposal{2: erase, 3: restore, 4: restore}[b[0]>>2&7]
	case label == application && (string(b) == "NETSCAPE2.0" || string(b) == "ANIMEXTS1.0"):
		if b = s.block(); len(b) == 3 && b[0] == 1 {
			if s.plays = le16(b[1:]); s.plays > 0 {
				s.plays++ // the file counts repeats
			}
		}
	}
	if len(b) > 0 {
		s.skipBlocks()
	}
}

func (s *gifScanner) read(n int) []byte {
	if s.err == nil {
		_, s.err = io.ReadFull(s.r, s.buf[:n])
	}
	if s.err != nil {
		clear(s.buf[:n])
	}
	s.offset += int64(n)
	return s.buf[:n]
}

func (s *gifScanner) block() []byte { return s.read(int(s.read(1)[0])) }

func (s *gifScanner) skipBlocks() {
	for len(s.block()) > 0 { //nolint:revive // reading is the work
	}
}

func (s *gifScanner) skipPalette(flags byte) {
	if flags&0x80 != 0 {
		s.read(3 * (2 << (flags & 7)))
	}
}

func le16(b []byte) int { return int(binary.LittleEndian.Uint16(b)) }
