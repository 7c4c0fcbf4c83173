package raster

import (
	"bytes"
	"image"
	"sync"

	"github.com/klauspost/compress/zlib"
)

// On avatars, level 8 takes a third longer than 6 and saves about 4%. Level 9
// takes six times as long as 8 to save as much again.
var deflateLevels = [...]int{Normal: 8, Fast: 2, Best: 9}

// Deflaters are pooled, because making one takes longer than a small picture does.
var deflaters [len(deflateLevels)]sync.Pool

// A deflater compresses pixels into PNG's image data.
type deflater struct {
	quality   Quality
	zlib      *zlib.Writer // it writes to data, and so cannot fail
	data      bytes.Buffer
	scanlines []byte // yet to be compressed
}

// newDeflater returns a deflater at the start of a stream.
func newDeflater(q Quality) *deflater {
	d, ok := deflaters[q].Get().(*deflater)
	if !ok {
		d = &deflater{quality: q}
		d.zlib, _ = zlib.NewWriterLevel(&d.data, deflateLevels[q]) // the level is valid
	}
	d.data.Reset()
	d.scanlines = d.scanlines[:0]
	d.zlib.Reset(&d.data)
	return d
}

func (d *deflater) release() { deflaters[d.quality].Put(d) }

// add compresses an area of m.
func (d *deflater) add(f *pngFormat, m *image.NRGBA, area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		if d.scanlines = f.appendScanline(d.scanlines, rowOf(m, area, y)); len(d.scanlines) >= 32<<10 {
			_, _ = d.zlib.Write(d.scanlines)
			d.scanlines = d.scanlines[:0]
		}
	}
}

// finish ends the stream and returns what data holds of it.
func (d *deflater) finish() []byte {
	_, _ = d.zlib.Write(d.scanlines)
	_ = d.zlib.Close()
	return d.data.Bytes()
}
