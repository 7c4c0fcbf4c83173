// Package decode reads PNG, APNG, GIF, JPEG, WebP and ICO files a frame at a
// time, as a browser shows them.
package decode

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"time"
)

// A Frame is what a picture shows for a while.
type Frame struct {
	*Bitmap
	Delay time.Duration
	// Changed holds every pixel that differs from the frame before.
	Changed image.Rectangle
}

// A Stream is one pass through a picture's frames.
type Stream struct {
	Next  func() (Frame, error) // io.EOF after the last
	Plays int                   // 0 is forever
	// Single promises that there is one frame.
	Single bool

	exif   exif
	colors colorTags
}

// ErrFormat is the error for a file of a kind that this package does not read.
var ErrFormat = errors.New("unknown format")

// Open reads the headers of a file whose first bytes are head.
func (p *Stream) Open(r *io.SectionReader, head []byte) error {
	p.Plays = 1
	starts := func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }
	switch {
	case starts(pngMagic):
		return p.openPNG(r)
	case starts("GIF87a"), starts("GIF89a"):
		return p.openGIF(r)
	case starts("\xff\xd8\xff"):
		return p.openJPEG(r)
	case starts("RIFF") && len(head) >= 21 && string(head[8:12]) == "WEBP":
		return p.openWebP(r, head)
	case starts(icoMagic):
		return p.openICO(r)
	}
	return ErrFormat
}

// Images are frames that something else decodes, as golden.Frames describes.
type Images interface {
	Next() (image.Image, time.Duration, error)
	Plays() int
}

// OpenImages takes the stream's frames from images.
func (p *Stream) OpenImages(images Images) {
	p.Plays = images.Plays()
	if tagged, ok := images.(interface{ ColorSpace() (uint8, uint8) }); ok {
		p.colors.primaries, p.colors.transfer = tagged.ColorSpace()
	}
	var first image.Point
	count := 0
	p.Next = func() (Frame, error) {
		m, delay, err := images.Next()
		if err != nil {
			return Frame{}, err
		}
		size := m.Bounds().Size()
		if err := CheckLimits(size, count+1); err != nil {
			return Frame{}, err
		}
		if count == 0 {
			first = size
		} else if size != first {
			return Frame{}, fmt.Errorf("frame %d has another size than the first", count)
		}
		count++
		return Frame{Bitmap: bitmapOf(m), Delay: delay, Changed: image.Rectangle{Max: size}}, nil
	}
}

// buffered reads the part of r from one offset up to another.
func buffered(r io.ReaderAt, from, to int64) *bufio.Reader {
	return bufio.NewReaderSize(io.NewSectionReader(r, from, to-from), int(min(to-from, 64<<10)))
}
