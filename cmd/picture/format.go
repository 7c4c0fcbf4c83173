package picture

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/buddy-avatar/buddy/svg"
)

// A Format is a kind of file, with its encoders. Its fields are for reading.
type Format struct {
	Name        string
	ContentType string
	Vector      bool // it is drawn from scenes, and has no pixels

	extensions []string // the first format to list an extension is the one it picks

	matte   bool    // the default background is the theme's
	opaque  bool    // it has no transparency at all
	video   bool    // its encoder holds dozens of frames at once
	icon    bool    // it holds one picture at several sizes
	markers bool    // it can hold several animations, by name
	palette bool    // an animation has one at the quality small, and is otherwise lossless
	maxFPS  float64 // 0 if it has no limit of its own
	preset  *Preset // if it serves only one destination, what that asks of it

	// still writes one frame, and so also numbered frames.
	still func(e *encoder, w io.Writer, frame int) error
	// moving writes the whole animation. If the format can also be still, this
	// takes the animate option.
	moving func(e *encoder, w io.Writer) error
	// atlas, if not nil, writes a sprite sheet.
	atlas func(e *encoder, w io.Writer) error
}

// SVG is a still, or plays by SMIL.
var SVG = &Format{
	Name: "svg", extensions: []string{".svg"}, ContentType: "image/svg+xml", Vector: true,
	still: encodeSVG, moving: encodeAnimatedSVG, atlas: encodeSVGAtlas,
}

// Live stands for a format where the caller shows the frames itself, with
// [Picture.Films] or [Picture.Play]. It has no encoder.
var Live = &Format{Name: "live"}

// FormatOf returns the format that the extension of a file's name picks.
func FormatOf(name string) (*Format, error) {
	var known []string
	for _, f := range Formats() {
		if f.suits(name) {
			return f, nil
		}
		known = append(known, f.extensions...)
	}
	slices.Sort(known)
	return nil, fmt.Errorf("cannot tell the format of %q (want a name that ends in %s)", name, oneOf(slices.Compact(known)))
}

// String returns the format's name.
func (f *Format) String() string { return f.Name }

// Extension returns the usual end of a file's name, such as ".gif".
func (f *Format) Extension() string {
	if len(f.extensions) == 0 {
		return ""
	}
	return f.extensions[0]
}

func (f *Format) canBeStill() bool { return f.still != nil }

func (f *Format) suits(name string) bool {
	return slices.Contains(f.extensions, strings.ToLower(filepath.Ext(name)))
}

// shares reports whether a file in format f may pass for one in other, as an APNG does for a PNG.
func (f *Format) shares(other *Format) bool { return f.suits(other.Extension()) }

func (e *encoder) svgOptions() *svg.Options {
	return &svg.Options{Ink: e.Ink, Background: e.Background, Size: e.Avatar.Size, Label: e.Label, IDPrefix: e.spec.IDPrefix}
}

func encodeSVG(e *encoder, w io.Writer, frame int) error {
	e.clip.Draw(&e.scene, frame)
	return svg.Encode(w, &e.scene, e.svgOptions())
}

func encodeAnimatedSVG(e *encoder, w io.Writer) error {
	return svg.EncodeAnimated(w, e.clip, e.pose.Scene(0), e.svgOptions())
}

func encodeSVGAtlas(e *encoder, w io.Writer) error {
	o := e.svgOptions()
	o.Size = 0 // the atlas counts in the sheet's own pixels
	return svg.EncodeSheet(w, e.atlas.Size(), e.atlas.Sprites(), o)
}
