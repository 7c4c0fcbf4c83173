package outline

import (
	"bytes"
	"cmp"
	"math"
	"slices"

	"github.com/tdewolff/canvas"

	"github.com/buddy-avatar/buddy/geometry"
)

// A figure is a path or a group of figures, with the document's references,
// styles and transforms all resolved.
type figure struct {
	path   *canvas.Path // nil for a group
	toPage geometry.Affine
	filled bool
	rule   canvas.FillRule
	pen    pen // of radius 0 if it is not stroked

	parts []*figure
	clip  *figure
}

func rectangle(b box, toPage geometry.Affine) *figure {
	return &figure{path: roundedBox(b, point{}), toPage: toPage, filled: true}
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

// bounds returns a box that holds all of f that is on the page, near enough.
func (f *figure) bounds(page box) box {
	var corners ring
	if f.path != nil {
		r := f.path.FastBounds()
		corners = transformed([]ring{box{xy(r.X0, r.Y0), xy(r.X1, r.Y1)}.grow(f.pen.radius).corners()}, f.toPage)[0]
	}
	for _, part := range f.parts {
		if b := part.bounds(page); !b.empty() {
			corners = append(corners, b.min, b.max)
		}
	}
	if f.clip != nil {
		page = f.clip.bounds(page)
	}
	return boxOf(corners...).intersect(page)
}

// covers reports whether f is a filled rectangle over all of the page.
func (f *figure) covers(page box) bool {
	if f == nil || !f.filled || f.path.Len() > 6 || !f.path.Flat() {
		return false
	}
	var outline ring
	for _, p := range f.path.Coords() {
		outline = append(outline, f.toPage.Apply(point(p)))
	}
	// Editors round the page's size up to whole pixels.
	inner := page.grow(-0.01 * min(page.size().X, page.size().Y))
	b, size := boxOf(outline...), boxOf(outline...).size()
	return b.holds(inner) && math.Abs(area(outline)) > 0.999*size.X*size.Y
}

// A walker turns elements into figures.
type walker struct {
	*document
	page       box
	background *figure
	painted    bool // something other than a background has been drawn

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
	use      *attributes // the <use> that names the element
}

// draw returns all that the document paints and the page that it is seen through.
func (d *document) draw() (*figure, box, error) {
	w := &walker{document: d}
	a := &attributes{element: d.root}
	c := context{paint: defaultPaint(), toPage: scaling(1, 1)}
	frame, view := box{max: a.position("width", "height")}, a.viewBox()
	switch {
	case !frame.empty():
		w.page = frame
		c.toPage, c.viewport = a.view(frame)
		if !view.empty() {
			w.page = frame.intersect(boxOf(c.toPage.Apply(view.min), c.toPage.Apply(view.max)))
		}
	case !view.empty():
		w.page, c.viewport = view, view.size()
	default:
		w.page, c.viewport = box{}.grow(math.MaxFloat32), xy(300, 150) // a browser's default
	}
	if a.err != nil {
		return nil, box{}, a.err
	}
	drawing, err := w.walk(d.root, c)
	if drawing = cmp.Or(drawing, w.background); drawing == nil && err == nil {
		err = errBlank
	}
	return drawing, w.page, err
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
	if a.uses("mask") || a.uses("mask-image") {
		a.fail("masks are not supported: flatten the drawing into paths")
	}
	if a.err != nil || c.paint.opacity < faint && !c.clipping {
		return nil, a.err
	}
	if !a.uses("clip-path") {
		return w.contents(a, c)
	}
	clip, err := w.clipPath(a, c)
	if clip == nil {
		return nil, err
	}
	return w.within(clip, c, func(c context) (*figure, error) { return w.contents(a, c) })
}

// drawn reports whether e is of a kind that paints where it stands.
func drawn(e *element, c context) bool {
	switch e.name {
	case "svg", "g", "a", "switch", "use", "path", "rect", "circle", "ellipse", "line", "polyline", "polygon",
		"text", "flowRoot", "image", "foreignObject":
		return true
	case "symbol", "clipPath":
		return c.use != nil
	}
	return false
}

// within returns what draw returns, clipped.
func (w *walker) within(clip *figure, c context, draw func(context) (*figure, error)) (*figure, error) {
	if clip.covers(w.page) {
		return draw(c)
	}
	c.clipped = true
	f, err := draw(c)
	if f == nil {
		return nil, err
	}
	return &figure{parts: []*figure{f}, clip: clip}, err
}

func (w *walker) clipPath(a *attributes, c context) (*figure, error) {
	clip, err := w.find(a.attrs["clip-path"])
	switch {
	case err != nil:
		return nil, a.errorf("clip-path: %w", err)
	case clip.name != "clipPath":
		return nil, a.errorf("clip-path does not name a <clipPath>")
	case clip.attrs["clipPathUnits"] == "objectBoundingBox":
		return nil, clip.errorf("clipPathUnits=objectBoundingBox is not supported")
	}
	c.paint, c.clipping, c.use = defaultPaint(), true, a
	return w.walk(clip, c)
}

func (w *walker) contents(a *attributes, c context) (*figure, error) {
	switch a.name {
	case "text", "flowRoot":
		if c.paint.hidden || !hasText(a.element, &w.elements) {
			return nil, nil
		}
		return nil, a.errorf("text is not supported: convert it to paths")
	case "image", "foreignObject":
		return nil, a.errorf("embedded images and pages are not supported: trace them into paths")
	case "use":
		target, err := w.find(a.attrs["href"])
		if err != nil {
			return nil, a.errorf("%w", err)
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
	case "g", "a", "clipPath":
		return w.children(a.children, c)
	}
	return w.shape(a, c)
}

// hasText tells text from the empty text boxes that editors leave behind, and
// counts the elements it visits.
func hasText(e *element, visited *int) bool {
	*visited++
	return len(bytes.TrimSpace(e.text)) > 0 || slices.ContainsFunc(e.children, func(e *element) bool { return hasText(e, visited) })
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
	frame := box{corner, corner.Add(size)}
	clip := rectangle(frame, c.toPage)
	view, viewport := a.view(frame)
	if a.err != nil || frame.empty() {
		return nil, a.err
	}
	c.toPage, c.viewport = view.Then(c.toPage), viewport
	if overflow := a.attrs["overflow"]; overflow == "visible" || overflow == "auto" {
		return w.children(a.children, c)
	}
	return w.within(clip, c, func(c context) (*figure, error) { return w.children(a.children, c) })
}

func (w *walker) shape(a *attributes, c context) (*figure, error) {
	p := c.paint
	f := &figure{path: a.path(), toPage: c.toPage, filled: p.shows(p.fill) && a.name != "line", rule: p.fillRule}
	stroked := p.shows(p.stroke) && p.pen.radius > 0
	switch {
	case c.clipping:
		f.filled, f.rule, stroked = !p.hidden, p.clipRule, false
	case f.filled && p.fill.pattern || stroked && p.stroke.pattern:
		a.fail("patterns and images as paint are not supported: use a plain colour")
	case stroked && p.dashed:
		a.fail("stroke-dasharray is not supported: convert the stroke to a path")
	case stroked && a.uses("vector-effect"):
		a.fail("vector-effect is not supported: convert the stroke to a path")
	case p.marked:
		a.fail("markers are not supported: convert the stroke to a path")
	}
	if a.err != nil || f.path.Empty() || !f.filled && !stroked {
		return nil, a.err
	}
	if stroked {
		f.pen = p.pen
	}
	if !c.clipping {
		if !w.painted && !c.clipped && f.covers(w.page) {
			w.background = f
			return nil, nil
		}
		w.painted = true
	}
	return f, nil
}
