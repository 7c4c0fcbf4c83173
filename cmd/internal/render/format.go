package render

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/buddy-avatar/buddy/raster"
	"github.com/buddy-avatar/buddy/svg"
)

// A Format is a kind of file. It has one encoder or both.
type Format struct {
	Name        string
	Extensions  []string // the first format to list an extension is the one it picks
	ContentType string
	Vector      bool // it is text, drawn from scenes and not from pixels

	matte  bool    // the default background is the theme's
	maxFPS float64 // 0 if it has no limit of its own

	// still writes one frame, and so also numbered frames.
	still func(d *drawing, w io.Writer, frame int) error
	// moving writes the whole animation. If the format can also be still, this
	// takes the animate option.
	moving func(d *drawing, w io.Writer) error
}

var formats = []*Format{
	{Name: "svg", Extensions: []string{".svg"}, ContentType: "image/svg+xml", Vector: true, still: encodeSVG},
	{Name: "png", Extensions: []string{".png"}, ContentType: "image/png", still: encodePNG},
	{Name: "gif", Extensions: []string{".gif"}, ContentType: "image/gif", matte: true, maxFPS: raster.MaxGIFRate, moving: encodeGIF},
}

// Formats returns the formats that can be written.
func Formats() []*Format { return slices.Clone(formats) }

func (f *Format) String() string { return f.Name }

func parseFormat(text string) (*Format, error) {
	for _, f := range formats {
		if f.Name == folded(text) {
			return f, nil
		}
	}
	return nil, badValue(text, "%s", oneOf(namesOf(Formats)()))
}

func (f *Format) suits(path string) bool {
	return slices.Contains(f.Extensions, strings.ToLower(filepath.Ext(path)))
}

// formatOf returns the format that a file's extension picks.
func formatOf(path string) (*Format, error) {
	var known []string
	for _, f := range formats {
		if f.suits(path) {
			return f, nil
		}
		known = append(known, f.Extensions...)
	}
	slices.Sort(known)
	return nil, fmt.Errorf("cannot tell the format of %q (want a name that ends in %s)", path, oneOf(slices.Compact(known)))
}

func encodeSVG(d *drawing, w io.Writer, frame int) error {
	d.clip.Draw(&d.scene, frame)
	return svg.Encode(w, &d.scene, &svg.Options{
		Ink: d.ink(), Background: d.background, Size: d.avatar.Size, Label: d.Label(), IDPrefix: d.idPrefix,
	})
}

func encodePNG(d *drawing, w io.Writer, frame int) error {
	return raster.EncodePNG(w, d.paint(frame), &raster.Options{Quality: d.quality})
}

func encodeGIF(d *drawing, w io.Writer) error {
	return raster.EncodeGIF(w, d.cancellable(), &raster.Options{Quality: d.quality, Progress: d.reached})
}
