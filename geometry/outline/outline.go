// Package outline makes an avatar's body of an SVG drawing, such as a logo.
//
// The body is the drawing's silhouette: all that it fills or strokes on its
// page, in whatever colour, without a background that covers the page. It is
// scaled to the round body's weight and the face goes where there is most room.
// A line drawing, which has no room on its lines, is filled in.
//
// Text, images, masks, patterns, markers and dashes are refused by name. Filters
// and animation are left out. Nothing that a drawing links to is opened.
package outline

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

// The limits on a drawing.
const (
	MaxBytes     = 1 << 20 // of the file, and again of what entities and <use> repeat
	MaxElements  = 10_000  // in the file, and again with every <use> expanded
	MaxDepth     = 64      // of elements, through <use> and clip paths too
	MaxSelectors = 1_000   // in style sheets
	MaxPoints    = 20_000  // once curves are flattened and strokes outlined
	MaxCrossings = 20_000  // of one edge with another
)

// In body radii.
const (
	reach   = 1.27 // as far as the named bodies go
	minRoom = 0.2  // the radius of a face whose eyes can still be made out at 64 px
)

var errBlank = errors.New("the drawing has no visible shape")

// Read returns the body for the SVG document in r, which is in UTF-8 or, after a
// byte order mark, UTF-16. On the rare drawing that defeats it, the canvas package
// prints diagnostics to standard output.
func Read(r io.Reader) (body *geometry.Body, err error) {
	defer func() {
		if cause := recover(); cause != nil { // canvas panics on what it cannot untangle
			err = fmt.Errorf("cannot combine the drawing's paths: unite them in an editor (%v)", cause)
		}
	}()
	doc, err := parseDocument(r)
	if err != nil {
		return nil, err
	}
	drawing, page, err := doc.draw()
	if err != nil {
		return nil, err
	}
	rings, err := trace(drawing, page)
	if err != nil {
		return nil, err
	}
	return fit(rings)
}

// fit returns the body with the given silhouette, or failing that with its holes
// filled.
func fit(silhouette []ring) (*geometry.Body, error) {
	rings := weigh(silhouette)
	face, room := geometry.FitFace(rings)
	if room < minRoom {
		filled, err := new(tracer).settle(slices.DeleteFunc(silhouette, func(r ring) bool { return area(r) < 0 }), nonZero)
		if err != nil {
			return nil, err
		}
		rings = weigh(filled)
		face, room = geometry.FitFace(rings)
	}
	if room < minRoom {
		return nil, fmt.Errorf("no room for a face: the thickest part is %d%% of the drawing's span (want %.0f%%)",
			int(100*max(room, 0)/reach), 100*minRoom/reach)
	}
	return geometry.NewBody(rings, face)
}

// weigh returns the rings centred and scaled to the blob's area, or as near to
// it as their reach allows.
func weigh(rings []ring) []ring {
	var mass float64
	var moment point
	for from, to := range geometry.Edges(rings...) {
		triangle := from.Cross(to) / 2
		mass += triangle
		moment = moment.Add(from.Add(to).Mul(triangle / 3))
	}
	// A shape looks centred between the middle of its box and its centre of mass.
	centre := boxOf(slices.Concat(rings...)...).middle().Lerp(moment.Mul(1/mass), 0.5)
	scale := math.Sqrt(math.Pi / mass)
	for p := range geometry.Edges(rings...) {
		scale = min(scale, reach/p.Sub(centre).Len())
	}
	return transformed(rings, translation(centre.Mul(-1)).Then(scaling(scale, scale)))
}
