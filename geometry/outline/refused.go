package outline

import (
	"bytes"
	"slices"
	"unicode/utf8"
)

// unknownSize is that of an image or a text that may be of any size.
const unknownSize = 1e9

// refused returns the figure that fails with err if any of a box is on the page.
// Editors keep notes and reference pictures beside it.
func refused(b box, c context, err error) *figure {
	if b.Empty() {
		return nil
	}
	f := rectangle(b, c.toPage)
	f.refusal = err
	return f
}

// hasText tells text from the empty text boxes that editors leave behind, and
// counts the elements it visits.
func hasText(e *element, visited *int) bool {
	*visited++
	return len(bytes.TrimSpace(e.text)) > 0 || slices.ContainsFunc(e.children, func(e *element) bool { return hasText(e, visited) })
}

// textBounds returns a box that is ample for a text or a span of one, in any font.
// It starts at the given point unless it has a place of its own.
func textBounds(e *element, p paint, at point) box {
	a := &attributes{element: e}
	if size, ok := parseLength(a.keyword("font-size"), p.fontSize); ok && e.name == "tspan" {
		p.fontSize = size
	}
	at = xy(a.length("x", unknownSize, at.X), a.length("y", unknownSize, at.Y)).Add(a.position("dx", "dy"))
	if a.err != nil || e.name != "text" && e.name != "tspan" && e.name != "title" {
		return box{}.Grow(unknownSize)
	}
	width := p.fontSize * float64(utf8.RuneCount(bytes.TrimSpace(e.text)))
	b := boxAt(at.Sub(xy(0, p.fontSize)), xy(width, 1.5*p.fontSize))
	if p.centred || a.keyword("text-anchor") == "middle" || a.keyword("text-anchor") == "end" {
		b.Min.X -= width
	}
	for _, span := range e.children {
		inner := textBounds(span, p, xy(b.Max.X, at.Y))
		b = b.Including(inner.Min, inner.Max)
	}
	return b
}
