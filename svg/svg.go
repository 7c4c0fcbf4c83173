// Package svg writes scenes as SVG.
//
// A document has plain attributes, literal colours and an explicit size, and no
// styles, scripts or outside resources, so it survives sanitisers and can be
// inlined any number of times on one page.
package svg

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"image/color"
	"io"

	"github.com/buddy-avatar/buddy/geometry"
)

// Options say how a scene is painted. A nil *Options is the zero value.
type Options struct {
	// Ink paints the body and the symbols. Its alpha is ignored.
	Ink color.NRGBA
	// Background fills the canvas. The zero value leaves it transparent.
	Background color.NRGBA
	// Size is the width and height in CSS pixels. The default is the scene's side.
	Size int
	// Label is the accessible name. Without one the picture is marked decorative.
	Label string
	// IDPrefix starts the ids of the ribbons' gradients, which are otherwise
	// derived from their content, so that different pictures never clash. Copies
	// of one picture on a page need different prefixes only if some are hidden.
	// It may have ASCII letters, digits, '-' and '_', and starts with a letter.
	IDPrefix string
}

// Encode writes s to w as an SVG document.
func Encode(w io.Writer, s *geometry.Scene, o *Options) error {
	d, err := newDocument(s.Side, o)
	if err != nil {
		return err
	}
	d.scene(s)
	return d.finish(w)
}

// A document is SVG text in the making.
type document struct {
	Options
	text      []byte
	gradients map[geometry.Gradient]string // the ids of those defined so far
}

// newDocument opens the root element and paints the background.
func newDocument(side int, o *Options) (*document, error) {
	d := &document{Options: *cmp.Or(o, &Options{}), text: make([]byte, 0, 4096), gradients: map[geometry.Gradient]string{}}
	if !validPrefix(d.IDPrefix) {
		return nil, fmt.Errorf("svg: bad id prefix %q (want a letter, then letters, digits, - or _)", d.IDPrefix)
	}
	size, box := cmp.Or(d.Size, side), side*unitsPerPixel
	d.printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %d %d" fill="%s"`, size, size, box, box, hex(d.Ink))
	if d.Label == "" {
		d.printf(` aria-hidden="true">`)
	} else {
		d.printf(` role="img"><title>`)
		if err := xml.EscapeText(d, []byte(d.Label)); err != nil {
			return nil, err
		}
		d.printf(`</title>`)
	}
	if d.Background.A > 0 {
		d.printf(`<rect width="%d" height="%d" fill="%s"`, box, box, hex(d.Background))
		d.opacity(d.Background.A)
		d.printf(`/>`)
	}
	return d, nil
}

func validPrefix(prefix string) bool {
	for i, r := range prefix {
		letter := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
		if !letter && (i == 0 || r != '-' && r != '_' && (r < '0' || r > '9')) {
			return false
		}
	}
	return true
}

// scene writes a path for each shape.
func (d *document) scene(s *geometry.Scene) {
	for i := range s.Shapes {
		shape := &s.Shapes[i]
		if shape.UsesInk() {
			d.printf(`<path`)
		} else {
			// The plain colour stands in where a gradient is lost, as it is when
			// the first of several inlined copies is hidden.
			id := d.defineGradient(shape.Gradient)
			d.printf(`<path fill="url(#%s) %s"`, id, hex(shape.Gradient.Stops[len(shape.Gradient.Stops)/2]))
		}
		d.opacity(shape.Alpha)
		d.printf(` d="`)
		d.text = appendPath(d.text, shape.Polygon)
		d.printf(`"/>`)
	}
}

func (d *document) opacity(alpha uint8) {
	if alpha < 0xff {
		d.printf(` fill-opacity="%.3f"`, float64(alpha)/0xff)
	}
}

// finish closes the root element and writes the document.
func (d *document) finish(w io.Writer) error {
	d.printf("</svg>\n")
	_, err := w.Write(d.text)
	return err
}

func (d *document) printf(format string, args ...any) { d.text = fmt.Appendf(d.text, format, args...) }

func (d *document) Write(p []byte) (int, error) {
	d.text = append(d.text, p...)
	return len(p), nil
}

func hex(c color.NRGBA) string { return fmt.Sprintf("#%06x", int(c.R)<<16|int(c.G)<<8|int(c.B)) }
