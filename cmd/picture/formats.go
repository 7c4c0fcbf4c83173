//go:build !svgonly

package picture

import (
	"context"
	"image"
	"io"
	"path/filepath"

	"github.com/buddy-avatar/buddy/cmd/internal/ffmpeg"
	"github.com/buddy-avatar/buddy/raster"
)

// The formats that are made of pixels. MP4 and WebM need ffmpeg on PATH.
var (
	PNG = &Format{
		Name: "png", extensions: []string{".png"}, ContentType: "image/png", maxFPS: raster.MaxAPNGRate, palette: true,
		still: encodePNG, moving: encodeAPNG, atlas: encodePNGAtlas,
	}
	GIF = &Format{
		Name: "gif", extensions: []string{".gif"}, ContentType: "image/gif", matte: true, maxFPS: raster.MaxGIFRate,
		moving: encodeGIF,
	}
	APNG = &Format{
		Name: "apng", extensions: []string{".apng", ".png"}, ContentType: "image/apng", maxFPS: raster.MaxAPNGRate, palette: true,
		moving: encodeAPNG,
	}
	ICO = &Format{
		Name: "ico", extensions: []string{".ico"}, ContentType: "image/vnd.microsoft.icon", icon: true,
		still: encodeICO,
	}
	WebP = &Format{
		Name: "webp", extensions: []string{".webp"}, ContentType: "image/webp", maxFPS: raster.MaxWebPRate, palette: true,
		still: encodeStillWebP, moving: encodeWebP,
	}
	MP4 = &Format{
		Name: "mp4", extensions: []string{".mp4"}, ContentType: "video/mp4", matte: true, opaque: true, video: true,
		moving: encodeMP4,
	}
	WebM = &Format{
		Name: "webm", extensions: []string{".webm"}, ContentType: "video/webm", matte: true, video: true,
		moving: encodeWebM,
	}
)

// Formats returns every format that can be written.
func Formats() []*Format {
	return []*Format{SVG, PNG, GIF, APNG, ICO, WebP, MP4, WebM, Lottie, DotLottie, TGS}
}

func (e *encoder) rasterOptions() *raster.Options {
	return &raster.Options{Context: e.ctx, Quality: e.quality, Progress: e.reached, Reserve: e.meter.Reserve}
}

func encodePNG(e *encoder, w io.Writer, frame int) error {
	if e.numbered() { // all in one pixel format, or ffmpeg would drop frames
		return e.ownPainter().EncodePNG(w, frame, e.rasterOptions())
	}
	return raster.EncodePNG(w, e.ownPainter().Paint(frame), e.rasterOptions())
}

func encodeAtlasJSON(e *encoder, w io.Writer) error {
	return e.atlas.EncodeJSON(w, filepath.Base(e.name))
}

func encodePNGAtlas(e *encoder, w io.Writer) error {
	return e.atlas.EncodePNG(w, e.Ink, e.Background, e.rasterOptions())
}

func encodeAPNG(e *encoder, w io.Writer) error {
	return raster.EncodeAPNG(w, e.film, e.rasterOptions())
}

func encodeGIF(e *encoder, w io.Writer) error {
	return raster.EncodeGIF(w, e.film, e.rasterOptions())
}

func encodeICO(e *encoder, w io.Writer, _ int) error {
	films, err := e.iconFilms()
	if err != nil {
		return err
	}
	var images []*image.NRGBA
	for _, film := range films {
		images = append(images, film.Image(0))
	}
	return raster.EncodeICO(w, images, e.rasterOptions())
}

func encodeStillWebP(e *encoder, w io.Writer, frame int) error {
	if e.numbered() || e.pet() { // other programs read these, and need them exact
		return raster.EncodeStillWebP(w, e.ownPainter().Paint(frame), e.rasterOptions())
	}
	return encodeWebP(e, w)
}

func encodeWebP(e *encoder, w io.Writer) error {
	return raster.EncodeWebP(w, e.film, e.rasterOptions())
}

func encodeMP4(e *encoder, w io.Writer) error  { return e.throughFFmpeg(w, ffmpeg.EncodeMP4) }
func encodeWebM(e *encoder, w io.Writer) error { return e.throughFFmpeg(w, ffmpeg.EncodeWebM) }

func (e *encoder) throughFFmpeg(w io.Writer, encode func(context.Context, io.Writer, *raster.Film, ffmpeg.Options) error) error {
	return encode(e.ctx, w, e.film, ffmpeg.Options{Quality: e.spec.Quality, MaxBytes: e.MaxBytes(), Progress: e.reached, Reserve: e.meter.Reserve})
}
