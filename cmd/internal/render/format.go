package render

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/buddy-avatar/buddy/cmd/internal/ffmpeg"
	"github.com/buddy-avatar/buddy/raster"
	"github.com/buddy-avatar/buddy/svg"
)

// A Format is a kind of file. It has one encoder or both.
type Format struct {
	Name        string
	ContentType string
	Vector      bool // it is text, drawn from scenes and not from pixels

	extensions []string // the first format to list an extension is the one it picks

	matte  bool    // the default background is the theme's
	opaque bool    // it has no transparency at all
	video  bool    // its encoder holds dozens of frames at once
	icon   bool    // it holds one picture at several sizes
	fps    float64 // the default, or 0 for the option's own
	maxFPS float64 // 0 if it has no limit of its own

	// still writes one frame, and so also numbered frames.
	still func(d *drawing, w io.Writer, frame int) error
	// moving writes the whole animation. If the format can also be still, this
	// takes the animate option.
	moving func(d *drawing, w io.Writer) error
	// sprites, if not nil, writes a sprite sheet.
	sprites func(d *drawing, w io.Writer) error
}

var formats = []*Format{
	{
		Name: "svg", extensions: []string{".svg"}, ContentType: "image/svg+xml", Vector: true,
		still: encodeSVG, moving: encodeAnimatedSVG, sprites: encodeSVGSprites,
	}, {
		Name: "png", extensions: []string{".png"}, ContentType: "image/png", maxFPS: raster.MaxAPNGRate,
		still: encodePNG, moving: encodeAPNG, sprites: encodePNGSprites,
	}, {
		Name: "gif", extensions: []string{".gif"}, ContentType: "image/gif", matte: true, maxFPS: raster.MaxGIFRate,
		moving: encodeGIF,
	}, {
		Name: "apng", extensions: []string{".apng", ".png"}, ContentType: "image/apng", maxFPS: raster.MaxAPNGRate,
		moving: encodeAPNG,
	}, {
		Name: "ico", extensions: []string{".ico"}, ContentType: "image/vnd.microsoft.icon", icon: true,
		still: encodeICO,
	}, {
		Name: "webp", extensions: []string{".webp"}, ContentType: "image/webp", maxFPS: raster.MaxAPNGRate, // browsers treat the two alike
		still: encodeStillWebP, moving: through(ffmpeg.EncodeWebP),
	}, {
		Name: "mp4", extensions: []string{".mp4"}, ContentType: "video/mp4", matte: true, opaque: true, video: true,
		moving: through(ffmpeg.EncodeMP4),
	}, {
		Name: "webm", extensions: []string{".webm"}, ContentType: "video/webm", matte: true, video: true,
		moving: through(ffmpeg.EncodeWebM),
	},
}

// String returns the name.
func (f *Format) String() string { return f.Name }

func (f *Format) suits(path string) bool {
	return slices.Contains(f.extensions, strings.ToLower(filepath.Ext(path)))
}

// formatOf returns the format that a file's extension picks.
func formatOf(path string) (*Format, error) {
	var known []string
	for _, f := range formats {
		if f.suits(path) {
			return f, nil
		}
		known = append(known, f.extensions...)
	}
	slices.Sort(known)
	return nil, fmt.Errorf("cannot tell the format of %q (want a name that ends in %s)", path, oneOf(slices.Compact(known)))
}

func (d *drawing) svgOptions() *svg.Options {
	return &svg.Options{Ink: d.ink(), Background: d.background, Size: d.avatar.Size, Label: d.Label(), IDPrefix: d.idPrefix}
}

func (d *drawing) rasterOptions() *raster.Options {
	return &raster.Options{Quality: d.quality, Progress: d.reached}
}

func encodeSVG(d *drawing, w io.Writer, frame int) error {
	d.clip.Draw(&d.scene, frame)
	return svg.Encode(w, &d.scene, d.svgOptions())
}

func encodeAnimatedSVG(d *drawing, w io.Writer) error {
	return svg.EncodeAnimated(w, d.clip, d.pose.Scene(0), d.svgOptions())
}

func encodePNG(d *drawing, w io.Writer, frame int) error {
	return raster.EncodePNG(d.ctx, w, d.paint(frame), d.rasterOptions())
}

func encodeAPNG(d *drawing, w io.Writer) error {
	if d.paletted {
		return raster.EncodePalettedAPNG(d.ctx, w, d.film, d.rasterOptions())
	}
	return raster.EncodeAPNG(d.ctx, w, d.film, d.rasterOptions())
}

func encodeGIF(d *drawing, w io.Writer) error {
	return raster.EncodeGIF(d.ctx, w, d.film, d.rasterOptions())
}

func encodeStillWebP(d *drawing, w io.Writer, frame int) error {
	m := d.paint(frame)
	return ffmpeg.EncodeWebP(d.ctx, w, &raster.Film{Width: m.Rect.Dx(), Height: m.Rect.Dy(), Frames: 1, Backdrop: m}, ffmpeg.Options{Quality: d.quality})
}

// through adapts one of ffmpeg's encoders.
func through(encode func(context.Context, io.Writer, *raster.Film, ffmpeg.Options) error) func(*drawing, io.Writer) error {
	return func(d *drawing, w io.Writer) error {
		return encode(d.ctx, w, d.film, ffmpeg.Options{Quality: d.quality, MaxBytes: d.byteLimit(), Progress: d.reached})
	}
}
