package png

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"io"
)

// maxIconSide is the format's limit, which it writes as 0.
const maxIconSide = 256

// EncodeICO writes one icon at several sizes to w, as PNG entries.
func EncodeICO(ctx context.Context, w io.Writer, images []*image.NRGBA, level int) error {
	if len(images) < 1 || len(images) > maxIconSide {
		return fmt.Errorf("raster: cannot encode an icon of %d images (want 1 to %d)", len(images), maxIconSide)
	}
	const icon, headerBytes, entryBytes, planes, bitsPerPixel = 1, 6, 16, 1, 32
	le := binary.LittleEndian
	directory := le.AppendUint16([]byte{0, 0, icon, 0}, uint16(len(images)))
	var data bytes.Buffer
	for _, m := range images {
		size, start := m.Rect.Size(), data.Len()
		if m.Rect.Empty() || max(size.X, size.Y) > maxIconSide {
			return fmt.Errorf("raster: cannot encode an icon of %d×%d px (want sides from 1 to %d)", size.X, size.Y, maxIconSide)
		}
		rgba := &Format{Direct: true, Translucent: true} // as the directory says
		if err := Encode(ctx, &data, rgba, size, level, func(int) *image.NRGBA { return m }); err != nil {
			return err
		}
		directory = append(directory, byte(size.X), byte(size.Y), 0, 0, planes, 0, bitsPerPixel, 0)
		directory = le.AppendUint32(directory, uint32(data.Len()-start))
		directory = le.AppendUint32(directory, uint32(headerBytes+len(images)*entryBytes+start))
	}
	_, err := w.Write(append(directory, data.Bytes()...))
	return err
}
