// Package svg writes scenes as SVG: stills, animations and sprite sheets.
//
// A document has plain attributes, literal colours and an explicit size, and no
// scripts or outside resources, so it survives sanitisers and can be inlined
// any number of times on one page.
package svg

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"io"
	"unicode/utf8"

	"github.com/buddy-avatar/buddy/geometry"
)

// Options say how a scene is painted. A nil *Options is the zero value.
type Options struct {
	// Ink paints the body and the symbols. Its alpha is ignored.
	Ink color.NRGBA
	// Background fills the canvas. The zero value leaves it transparent.
	Background color.NRGBA
	// Size is the width in CSS pixels. The default is that of the canvas.
	Size int
	// Label is the accessible name. Without one the picture is marked decorative.
	Label string
	// IDPrefix starts the ids of the ribbons' gradients, which are otherwise
	// derived from their content, so that different pictures never clash. Copies
	// of one picture on a page need different prefixes only if some are hidden,
	// or play at different times.
	// It may have ASCII letters, digits, '-' and '_', and starts with a letter.
	IDPrefix string
}

// Encode writes s to w as an SVG document.
func Encode(w io.Writer, s *geometry.Scene, o *Options) error {
	d, err := newDocument(image.Pt(s.Side, s.Side), image.Pt(s.Side, s.Side).Mul(unitsPerPixel), o)
	if err != nil {
		return err
	}
	d.scene(s)
	return d.finish(w)
}

// A document is SVG text in the making.
type document struct {
	Options
	text    []byte
	defined map[string]bool // the ids so far
}

// newDocument opens the root element, with the box for its viewBox, and paints
// the background.
func newDocument(canvas, box image.Point, o *Options) (*document, error) {
	d := &document{Options: *cmp.Or(o, &Options{}), text: make([]byte, 0, 4096), defined: map[string]bool{}}
	if !validPrefix(d.IDPrefix) {
		return nil, fmt.Errorf("bad id prefix %q (want a letter, then letters, digits, - or _)", d.IDPrefix)
	}
	width := cmp.Or(d.Size, canvas.X)
	if min(width, canvas.X, canvas.Y) < 1 {
		return nil, fmt.Errorf("cannot show %d×%d px at a width of %d (want at least 1 of each)", canvas.X, canvas.Y, width)
	}
	d.printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %d %d" fill="%s"`,
		width, width*canvas.Y/canvas.X, box.X, box.Y, hex(d.Ink))
	if d.Label == "" {
		d.printf(` aria-hidden="true">`)
	} else {
		d.printf(` role="img"><title>%s</title>`, appendText(nil, d.Label))
	}
	if d.Background.A > 0 {
		d.printf(`<rect width="%d" height="%d" fill="%s"`, box.X, box.Y, hex(d.Background))
		d.translucency(d.Background.A)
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
		fill := d.fill(&shape.Paint)
		d.printf(`<path%s`, fill)
		d.translucency(shape.Alpha)
		d.printf(` d="`)
		d.text = appendPath(d.text, shape.Polygon)
		d.printf(`"/>`)
	}
}

func (d *document) translucency(alpha uint8) {
	if alpha < 0xff {
		d.printf(` fill-opacity="%s"`, opacity(alpha))
	}
}

// finish closes the root element and writes the document.
func (d *document) finish(w io.Writer) error {
	d.printf("</svg>\n")
	return d.flush(w)
}

// flush writes the text so far and forgets it.
func (d *document) flush(w io.Writer) error {
	_, err := w.Write(d.text)
	d.text = d.text[:0]
	return err
}

func (d *document) printf(format string, args ...any) { d.text = fmt.Appendf(d.text, format, args...) }

// appendText appends text as XML character data. Package xml would do it, but is
// too large for the engine that browsers download.
func appendText(dst []byte, text string) []byte {
	for _, r := range text {
		switch {
		case r == '<':
			dst = append(dst, "&lt;"...)
		case r == '>':
			dst = append(dst, "&gt;"...)
		case r == '&':
			dst = append(dst, "&amp;"...)
		case r == '"' || r == '\'':
			dst = fmt.Appendf(dst, "&#%d;", r)
		case r == '\t' || r == '\n' || r == '\r':
			dst = fmt.Appendf(dst, "&#x%X;", r)
		case r < ' ' || r == 0xfffe || r == 0xffff: // XML cannot hold these
			dst = utf8.AppendRune(dst, utf8.RuneError)
		default:
			dst = utf8.AppendRune(dst, r)
		}
	}
	return dst
}

func opacity(alpha uint8) string { return fmt.Sprintf("%.3f", float64(alpha)/0xff) }

func hex(c color.NRGBA) string {
	const digits = "0123456789abcdef"
	return string([]byte{'#', digits[c.R>>4], digits[c.R&15], digits[c.G>>4], digits[c.G&15], digits[c.B>>4], digits[c.B&15]})
}
