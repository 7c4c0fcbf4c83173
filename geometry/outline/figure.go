package outline

import (
	"image/color"
	"math"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

// A figure is a path or a group of figures, with the document's references,
// styles and transforms all resolved.
type figure struct {
	path         *path // nil for a group
	toPage       geometry.Affine
	fill, stroke *brush
	rule         fillRule
	pen          pen // of radius 0 if it is not stroked
	strokeFirst  bool
	// refusal is why the figure cannot be drawn. It counts only on the page.
	refusal error

	parts []*figure
	clip  *figure
	mask  maskKind // if the clip is a mask

	blurred bool
	tint    color.NRGBA // replaces its colours, unless it is transparent
	// opacity, if not zero, is that of a figure whose parts hide each other
	// before they fade as one. Their brushes have it too.
	opacity float64
}

// A maskKind says what in a mask lets a figure show.
type maskKind int

const (
	alphaMask maskKind = iota + 1
	luminanceMask
)

func rectangle(b box, toPage geometry.Affine) *figure {
	return &figure{path: roundedBox(b, point{}), toPage: toPage, fill: &brush{alpha: 1}, rule: nonZero}
}

// group returns nil if none of the parts is anything.
func group(parts ...*figure) *figure {
	switch parts = slices.DeleteFunc(parts, func(f *figure) bool { return f == nil }); len(parts) {
	case 0:
		return nil
	case 1:
		return parts[0]
	}
	return &figure{parts: parts}
}

// bounds returns a box round what is on the page of f.
func (f *figure) bounds(page box, kind hull) box {
	b := geometry.RectOf()
	if f.path != nil {
		b = f.path.bounds(kind).Grow(f.pen.radius).Transformed(f.toPage)
	}
	for _, part := range f.parts {
		if inner := part.bounds(page, kind); !inner.Empty() {
			b = b.Including(inner.Min, inner.Max)
		}
	}
	if f.clip != nil {
		page = f.clip.bounds(page, kind)
	}
	return b.Intersect(page)
}

// covers reports whether f is a filled rectangle over all of the page.
func (f *figure) covers(page box) bool {
	if f == nil || f.fill == nil || f.refusal != nil {
		return false
	}
	outline := transformed([]ring{f.path.polygon()}, f.toPage)[0]
	// Editors round the page's size up to whole pixels.
	inner := page.Grow(-0.01 * min(page.Size().X, page.Size().Y))
	b, size := geometry.RectOf(outline), geometry.RectOf(outline).Size()
	return b.Holds(inner) && math.Abs(area(outline)) > 0.999*size.X*size.Y
}
