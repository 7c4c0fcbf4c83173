package raster

import (
	"image"
	"image/png"
	"io"
)

// EncodePNG writes m to w as a PNG.
func EncodePNG(w io.Writer, m *image.NRGBA, o *Options) error {
	levels := [...]png.CompressionLevel{Normal: png.DefaultCompression, Fast: png.BestSpeed, Best: png.BestCompression}
	return (&png.Encoder{CompressionLevel: levels[o.quality()]}).Encode(w, m)
}
