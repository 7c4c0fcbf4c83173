package decode

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"image"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"
)

// A pass is every step-th pixel from a start.
type pass struct{ start, step image.Point }

func (f *pngFile) passes() []pass {
	pt := image.Pt
	if !f.interlaced {
		return []pass{{pt(0, 0), pt(1, 1)}}
	}
	return []pass{ // Adam7
		{pt(0, 0), pt(8, 8)}, {pt(4, 0), pt(8, 8)}, {pt(0, 4), pt(4, 8)}, {pt(2, 0), pt(4, 4)},
		{pt(0, 2), pt(2, 4)}, {pt(1, 0), pt(2, 2)}, {pt(0, 1), pt(1, 2)},
	}
}

// paint decodes a patch onto the canvas.
func (f *pngFile) paint(canvas *Bitmap, p patch) error {
	s, err := f.scanlines(p)
	if err != nil {
		return err
	}
	depth := canvas.Depth
	buf := make([]byte, p.rect.Dx()*depth)
	for _, pass := range f.passes() {
		width := (p.rect.Dx() - pass.start.X + pass.step.X - 1) / pass.step.X
		s.startPass(width)
		src := buf[:width*depth]
		for y := p.rect.Min.Y + pass.start.Y; y < p.rect.Max.Y && width > 0; y += pass.step.Y {
			if err := s.read(src); err != nil {
				return err
			}
			dst := canvas.span(p.rect, y)[pass.start.X*depth:]
			if !p.blend && pass.step.X == 1 {
				copy(dst, src)
				continue
			}
			for x := range width {
				c := PixelAt(src, x, depth)
				if p.blend {
					if c[3] == 0 {
						continue
					}
					c = c.over(PixelAt(dst, x*pass.step.X, depth))
				}
				c.put(dst, x*pass.step.X, depth)
			}
		}
	}
	return s.finish()
}

// stream returns a still that is decoded as its rows are asked for.
func (f *pngFile) stream() (*Bitmap, error) {
	s, err := f.scanlines(f.image)
	if err != nil {
		return nil, err
	}
	s.startPass(f.size.X)
	left := f.size.Y
	return &Bitmap{Size: f.size, Depth: f.depth(), stream: func(rows []byte) error {
		for row := range slices.Chunk(rows, f.size.X*f.depth()) {
			if err := s.read(row); err != nil {
				return err
			}
			left--
		}
		if left == 0 {
			return s.finish()
		}
		return nil
	}}, nil
}

// scanlines inflates and unfilters the rows of one patch.
type scanlines struct {
	*pngFile
	compressed *bufio.Reader
	inflater   io.Reader
	row, above []byte // each led by its filter byte
}

// An inflater's window and tables outweigh a small picture, so they are reused.
var scanlinePool = sync.Pool{New: func() any {
	r := bufio.NewReaderSize(nil, 32<<10)
	return &scanlines{compressed: r, inflater: flate.NewReader(r)}
}}

func (f *pngFile) scanlines(p patch) (*scanlines, error) {
	s := scanlinePool.Get().(*scanlines)
	s.pngFile = f
	s.compressed.Reset(&imageData{r: buffered(f.r, p.from, p.to)})
	// zlib's own checksum goes unread: the chunks' have covered the same bytes.
	var zlib [2]byte
	if _, err := io.ReadFull(s.compressed, zlib[:]); err != nil {
		return nil, err
	}
	if zlib[0]&0x0f != 8 || zlib[1]&0x20 != 0 || binary.BigEndian.Uint16(zlib[:])%31 != 0 {
		return nil, damagedPNG("bad zlib header")
	}
	return s, s.inflater.(flate.Resetter).Reset(s.compressed, nil)
}

func (s *scanlines) startPass(width int) {
	n := 1 + (width*s.bits*s.channels+7)/8
	s.row, s.above = slices.Grow(s.row[:0], n)[:n], slices.Grow(s.above[:0], n)[:n]
	clear(s.row)
}

// read decodes the next row into dst.
func (s *scanlines) read(dst []byte) error {
	s.row, s.above = s.above, s.row
	if _, err := io.ReadFull(s.inflater, s.row); err != nil {
		return damagedPNG("pixel data: %v", err)
	}
	if !unfilter(s.row[0], s.row[1:], s.above[1:], (s.bits*s.channels+7)/8) {
		return damagedPNG("unknown filter")
	}
	return s.expand(dst, s.row[1:])
}

// finish checks that the data ends with the last row, and gives s up.
func (s *scanlines) finish() error {
	n, err := s.inflater.Read(s.above[:1])
	s.pngFile = nil
	scanlinePool.Put(s)
	if n > 0 || err != io.EOF {
		return damagedPNG("pixel data does not end with the last row")
	}
	return nil
}

// expand turns a row of samples into pixels.
func (f *pngFile) expand(dst, src []byte) error {
	width := len(dst) / f.depth()
	switch {
	case f.colorType == rgba:
		copy(dst, src)
	case f.colorType == rgb && f.bits == 8 && f.clearKey == nil:
		for ; len(src) >= 4 && len(dst) >= 4; src, dst = src[3:], dst[4:] {
			binary.LittleEndian.PutUint32(dst, binary.LittleEndian.Uint32(src)|0xff<<24)
		}
		dst[0], dst[1], dst[2], dst[3] = src[0], src[1], src[2], 0xff
	case f.colorType == indexed:
		for x := range width {
			i := 4 * sample(src, x, f.bits)
			if i >= len(f.palette) {
				return damagedPNG("a pixel's colour is not in the palette")
			}
			binary.LittleEndian.PutUint32(dst[4*x:], binary.LittleEndian.Uint32(f.palette[i:]))
		}
	default:
		scale := 0xffff / (1<<f.bits - 1)
		var key [6]byte
		for x := range width {
			p := Pixel{3: 0xffff}
			for c := range f.channels {
				v := sample(src, x*f.channels+c, f.bits)
				binary.BigEndian.PutUint16(key[2*c:], uint16(v))
				p[c] = v * scale
			}
			switch f.colorType {
			case gray:
				p[1], p[2] = p[0], p[0]
			case grayAlpha:
				p = Pixel{p[0], p[0], p[0], p[1]}
			}
			if bytes.Equal(key[:2*f.channels], f.clearKey) {
				p[3] = 0
			}
			p.put(dst, x, f.depth())
		}
	}
	return nil
}

func sample(row []byte, i, bits int) int {
	switch bits {
	case 8:
		return int(row[i])
	case 16:
		return int(row[2*i])<<8 | int(row[2*i+1])
	}
	return int(row[i*bits/8] << (i * bits % 8) >> (8 - bits))
}

// imageData joins the payloads of IDAT and fdAT chunks.
type imageData struct {
	r          *bufio.Reader
	left, skip int // bytes of payload, and then up to the next chunk
}

func (d *imageData) Read(p []byte) (int, error) {
	for d.left == 0 {
		if _, err := d.r.Discard(d.skip); err != nil {
			return 0, err
		}
		header, err := d.r.Peek(8)
		if err != nil {
			return 0, err
		}
		length, lead := be32(header), 8
		switch string(header[4:]) {
		case "IDAT":
			d.left, d.skip = length, 4
		case "fdAT":
			d.left, d.skip, lead = length-4, 4, 12
		default:
			d.skip = length + 4
		}
		if _, err := d.r.Discard(lead); err != nil {
			return 0, err
		}
	}
	n, err := d.r.Read(p[:min(len(p), d.left)])
	d.left -= n
	return n, err
}
