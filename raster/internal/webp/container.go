package webp

import (
	"encoding/binary"
	"image"
	"io"
	"math/bits"

	"github.com/buddy-avatar/buddy/raster/internal/frames"
	"github.com/buddy-avatar/buddy/raster/internal/pixel"
)

const (
	riffHeader  = "RIFF\x00\x00\x00\x00WEBP"
	chunkHeader = 8                // bytes of a name and a length
	frameHeader = chunkHeader + 16 // bytes of an ANMF chunk before its image
	delayOffset = chunkHeader + 12
)

// A file is a WebP in the making, in pieces, so that it is never copied as it grows.
type file struct {
	pieces [][]byte
	size   int64
	delay  []byte // the last frame's, within its piece
}

func newFile(f *frames.Film) *file {
	h := []byte(riffHeader)
	if f.Frames > 1 {
		const animated, translucent = 0x02, 0x10
		h = append(h, "VP8X\x0a\x00\x00\x00"...)
		h = append(h, byte(animated|translucent*pixel.Bit(!f.Opaque)), 0, 0, 0)
		h = append24(h, f.Width-1, f.Height-1)
		h = append(h, "ANIM\x06\x00\x00\x00"...)
		h = binary.LittleEndian.AppendUint32(h, argb(f.Background))
		h = binary.LittleEndian.AppendUint16(h, uint16(f.Plays()))
	}
	return &file{pieces: [][]byte{h}, size: int64(len(h))}
}

// add adds chunks. A frame with no image lengthens the one before instead.
func (f *file) add(chunks []byte) {
	piece := make([]byte, 0, len(chunks))
	for len(chunks) > 0 {
		n := chunkHeader + int(binary.LittleEndian.Uint32(chunks[4:])+1)&^1
		switch {
		case string(chunks[:4]) != "ANMF":
			piece = append(piece, chunks[:n]...)
		case n == frameHeader:
			append24(f.delay[:0], min(load24(f.delay)+load24(chunks[delayOffset:]), maxDelay))
		default:
			piece = append(piece, chunks[:n]...)
			f.delay = piece[len(piece)-n+delayOffset:]
		}
		chunks = chunks[n:]
	}
	f.pieces, f.size = append(f.pieces, piece), f.size+int64(len(piece))
}

func (f *file) writeTo(w io.Writer) error {
	binary.LittleEndian.PutUint32(f.pieces[0][4:], uint32(f.size-chunkHeader))
	for _, piece := range f.pieces {
		if _, err := w.Write(piece); err != nil {
			return err
		}
	}
	return nil
}

// appendFrameHeader starts a frame that replaces an area. Blending would save
// nothing: it cannot lower alpha, as every moving rim needs.
func appendFrameHeader(dst []byte, area image.Rectangle, delay int) []byte {
	const replace = 0x02
	dst = append(dst, "ANMF\x00\x00\x00\x00"...)
	return append(append24(dst, area.Min.X/2, area.Min.Y/2, area.Dx()-1, area.Dy()-1, delay), replace)
}

// endChunk fills in the length of the chunk that begins at start, and pads it.
func endChunk(dst []byte, start int) []byte {
	length := len(dst) - start - chunkHeader
	binary.LittleEndian.PutUint32(dst[start+4:], uint32(length))
	return append(dst, "\x00"[:length%2]...)
}

func append24(dst []byte, numbers ...int) []byte {
	for _, n := range numbers {
		dst = append(dst, byte(n), byte(n>>8), byte(n>>16))
	}
	return dst
}

func load24(b []byte) int { return int(b[0]) | int(b[1])<<8 | int(b[2])<<16 }

// argb returns p as WebP numbers it.
func argb(p pixel.Pixel) uint32 { return bits.RotateLeft32(bits.ReverseBytes32(uint32(p)), -8) }
