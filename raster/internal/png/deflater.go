package png

import (
	"bytes"
	"image"
	"slices"
	"sync"

	"github.com/klauspost/compress/zlib"

	"github.com/buddy-avatar/buddy/raster/internal/pixel"
)

// Deflaters are pooled, because making one takes longer than a small picture does.
var deflaters [zlib.BestCompression + 1]sync.Pool

// A deflater compresses pixels into PNG's image data.
type deflater struct {
	level     int
	zlib      *zlib.Writer // it writes to data, and so cannot fail
	data      bytes.Buffer
	scanlines []byte // yet to be compressed
}

// newDeflater returns a deflater at the start of a stream.
func newDeflater(level int) *deflater {
	d, ok := deflaters[level].Get().(*deflater)
	if !ok {
		d = &deflater{level: level}
		d.zlib, _ = zlib.NewWriterLevel(&d.data, level) // the level is valid
	}
	d.data.Reset()
	d.scanlines = d.scanlines[:0]
	d.zlib.Reset(&d.data)
	return d
}

func (d *deflater) release() { deflaters[d.level].Put(d) }

// add compresses an area of m.
func (d *deflater) add(f *Format, m *image.NRGBA, area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		d.scanlines = f.appendScanline(d.scanlines, pixel.Row(m, area, y))
		d.spill()
	}
}

// addIndices compresses rows of a palette's indices.
func (d *deflater) addIndices(indices []byte, width int) {
	for row := range slices.Chunk(indices, width) {
		d.scanlines = append(append(d.scanlines, noFilter), row...)
		d.spill()
	}
}

func (d *deflater) spill() {
	if len(d.scanlines) >= 32<<10 {
		_, _ = d.zlib.Write(d.scanlines)
		d.scanlines = d.scanlines[:0]
	}
}

// finish ends the stream and returns what data holds of it.
func (d *deflater) finish() []byte {
	_, _ = d.zlib.Write(d.scanlines)
	_ = d.zlib.Close()
	return d.data.Bytes()
}
