package outline

import (
	"cmp"
	"math"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

// A picture is all that a document paints.
type picture struct {
	page        box
	backgrounds []*figure // the first rectangles, if they cover the page
	drawing     *figure   // the rest
}

// A walker turns elements into figures.
type walker struct {
	*document
	picture
	painted bool // something other than a background has been drawn

	elements, bytes int // visited so far
}

// A context is what an element takes from those round it.
type context struct {
	paint    paint
	toPage   geometry.Affine
	viewport point
	depth    int
	clipped  bool        // by less than the whole page
	clipping bool        // inside a <clipPath>
	masking  bool        // inside a <mask>
	use      *attributes // the <use> that names the element
}

func (d *document) draw() (*picture, error) {
	w := &walker{document: d}
	a := &attributes{element: d.root}
	c := context{paint: defaultPaint(), toPage: scaling(1, 1)}
	frame, view := box{Max: a.position("width", "height")}, a.viewBox()
	switch {
	case !frame.Empty():
		w.page = frame
		c.toPage, c.viewport = a.view(frame)
		if !view.Empty() {
			w.page = frame.Intersect(view.Transformed(c.toPage))
		}
	case !view.Empty():
		w.page, c.viewport = view, view.Size()
	default:
		w.page, c.viewport = box{}.Grow(math.MaxFloat32), xy(300, 150) // a browser's default
	}
	if a.err != nil {
		return nil, a.err
	}
	var err error
	if w.drawing, err = w.walk(d.root, c); err != nil {
		return nil, err
	}
	if w.drawing == nil || w.drawing.bounds(w.page, wholeHull).Empty() {
		w.drawing, w.backgrounds = group(w.backgrounds...), nil
	}
	if w.drawing == nil {
		return nil, errBlank
	}
	return &w.picture, nil
}

// walk returns nil for an element that paints nothing.
func (w *walker) walk(e *element, c context) (*figure, error) {
	w.elements++
	for name, value := range e.attrs {
		w.bytes += len(name) + len(value)
	}
	switch c.depth++; {
	case c.depth > MaxDepth:
		return nil, e.errorf("refers to itself or is nested over the limit of %d deep", MaxDepth)
	case w.elements > MaxElements || w.bytes > 2*MaxBytes:
		return nil, e.errorf("the drawing expands over the limit of %d elements or %d bytes", MaxElements, 2*MaxBytes)
	}
	a := &attributes{element: e, viewport: c.viewport}
	if !drawn(e, c) || a.keyword("display") == "none" {
		return nil, nil
	}
	c.paint = c.paint.with(a, w.document)
	c.toPage = a.transform().Then(c.toPage)
	if e.name == "use" {
		c.toPage = translation(a.position("x", "y")).Then(c.toPage)
	}
	if a.err != nil || c.paint.opacity < faint && !c.clipping {
		return nil, a.err
	}
	return w.clipped(a, c)
}

// drawn reports whether e is of a kind that paints where it stands.
func drawn(e *element, c context) bool {
	switch e.name {
	case "path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "text", "flowRoot":
		return true
	case "svg", "g", "a", "switch", "image", "foreignObject": // a clip path takes only shapes
		return !c.clipping
	case "use": // and those by one <use> at most
		return !c.clipping || c.use == nil
	case "symbol", "clipPath", "mask":
		return c.use != nil
	}
	return false
}

func (w *walker) contents(a *attributes, c context) (*figure, error) {
	switch a.name {
	case "text", "flowRoot":
		if c.paint.hidden || !hasText(a.element, &w.elements) {
			return nil, nil
		}
		return refused(textBounds(a.element, c.paint, point{}), c, a.errorf("text is not supported: convert it to paths")), nil
	case "image", "foreignObject":
		if blursBackdrop(a.element) {
			return nil, nil
		}
		corner := a.position("x", "y")
		size := xy(a.length("width", c.viewport.X, unknownSize), a.length("height", c.viewport.Y, unknownSize))
		return refused(boxAt(corner, size), c, a.errorf("embedded images and pages are not supported: trace them into paths")), a.err
	case "use":
		target, err := w.find(a.attrs["href"])
		if err != nil {
			return nil, a.errorf("%w", err)
		} else if target == nil {
			return nil, nil
		}
		c.use = a
		return w.walk(target, c)
	case "svg", "symbol":
		if a.element != w.root {
			return w.viewport(a, c)
		}
		return w.children(a.children, c)
	case "switch":
		// Illustrator puts its own data first, for viewers with its extensions.
		i := slices.IndexFunc(a.children, func(e *element) bool {
			return drawn(e, context{}) && e.attrs["requiredExtensions"] == ""
		})
		return w.children(a.children[max(i, 0):i+1], c)
	case "g", "a", "clipPath", "mask":
		return w.children(a.children, c)
	}
	return w.shape(a, c)
}

func (w *walker) children(elements []*element, c context) (*figure, error) {
	c.use = nil
	parts := make([]*figure, len(elements))
	for i, e := range elements {
		var err error
		if parts[i], err = w.walk(e, c); err != nil {
			return nil, err
		}
	}
	return group(parts...), nil
}

// viewport draws a <symbol> or an inner <svg>.
func (w *walker) viewport(a *attributes, c context) (*figure, error) {
	size := xy(a.length("width", c.viewport.X, c.viewport.X), a.length("height", c.viewport.Y, c.viewport.Y))
	if use := c.use; use != nil {
		size = xy(use.length("width", c.viewport.X, size.X), use.length("height", c.viewport.Y, size.Y))
		a.err = cmp.Or(a.err, use.err)
	}
	corner := a.position("x", "y")
	frame := boxAt(corner, size)
	clip := rectangle(frame, c.toPage)
	view, viewport := a.view(frame)
	if a.err != nil || frame.Empty() {
		return nil, a.err
	}
	c.toPage, c.viewport = view.Then(c.toPage), viewport
	if overflow := a.attrs["overflow"]; overflow == "visible" || overflow == "auto" {
		return w.children(a.children, c)
	}
	return w.within(clip, c, func(c context) (*figure, error) { return w.children(a.children, c) })
}

func (w *walker) shape(a *attributes, c context) (*figure, error) {
	p := &c.paint
	f := &figure{path: a.path(), toPage: c.toPage, rule: p.fillRule, strokeFirst: p.strokeFirst}
	if a.err != nil || f.path.empty() || p.hidden {
		return nil, a.err
	}
	if c.clipping {
		f.fill, f.rule = &brush{alpha: 1}, p.clipRule
		return f, nil
	}
	if a.name != "line" {
		f.fill = w.brush(a, p, p.fill)
	}
	if p.pen.radius > 0 {
		f.stroke = w.brush(a, p, p.stroke)
	}
	if f.stroke != nil {
		f.pen = p.pen
	}
	if f.stroke != nil && a.keyword("vector-effect") == "non-scaling-stroke" {
		f.pen = f.pen.scaled(1 / math.Sqrt(math.Abs(c.toPage.X.Cross(c.toPage.Y))))
	}
	if f.pen.pathLength = a.length("pathLength", 0, 0); p.marked {
		a.fail("markers are not supported: convert the stroke to a path")
	}
	switch f.refusal = a.err; {
	case f.fill == nil && f.stroke == nil:
		return nil, a.err
	case c.masking:
	case !w.painted && !c.clipped && f.covers(w.page):
		w.backgrounds = append(w.backgrounds, f)
		return nil, nil
	case !f.bounds(w.page, wholeHull).Empty():
		w.painted = true
	}
	return f, nil
}
