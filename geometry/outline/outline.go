// Package outline makes an avatar's body of an SVG drawing, such as a logo.
//
// The body is the drawing's silhouette: all that it fills or strokes on its page,
// without shadows, glows or a background. A mark on a plain tile is cut out of the
// tile. The body is scaled to the round body's weight. Its face is cut out where
// there is room for one, and otherwise floats over the middle.
// [geometry.Body.Original] is the same drawing in its own colours.
//
// Text, images, patterns and markers on the page are refused by name.
// Animation is left out. Nothing that a drawing links to is opened.
package outline

// The reader and its overlay are our own because tdewolff/canvas did not do well
// enough. Of the 300 icons that the tests sample, its ParseSVG drew 22 with over
// 2% of the pixels wrong, where this draws none so. Uniting paths with it made
// reading take four times as long, and it prints or panics on tangled ones.

import (
	"errors"
	"io"

	"github.com/buddy-avatar/buddy/geometry"
)

// The limits on a drawing.
const (
	MaxBytes     = 1 << 20 // of the file, and again of what entities and <use> repeat
	MaxElements  = 10_000  // in the file, and again with every <use> expanded
	MaxDepth     = 64      // of elements, through <use>, clip paths and masks too
	MaxSelectors = 1_000   // in style sheets
	MaxPoints    = 100_000 // once curves are flattened and strokes outlined
	MaxCrossings = 100_000 // of one edge with another
)

var errBlank = errors.New("the drawing has no visible shape")

// Read returns the body for the SVG document in r, which is in UTF-8 or, after a
// byte order mark, UTF-16. It may be compressed with gzip.
func Read(r io.Reader) (*geometry.Body, error) {
	doc, err := parseDocument(r)
	if err != nil {
		return nil, err
	}
	p, err := doc.draw()
	if err != nil {
		return nil, err
	}
	l, err := traceLogo(p)
	if err != nil {
		return nil, err
	}
	d, err := l.drawing()
	if err != nil {
		return nil, err
	}
	return d.Body()
}
