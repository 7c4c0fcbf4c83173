package outline

import "cmp"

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

// clipped returns an element cut down to its clip path, if it has one.
func (w *walker) clipped(a *attributes, c context) (*figure, error) {
	if !a.uses("clip-path") {
		return w.masked(a, c)
	}
	clip, err := w.find(a.attrs["clip-path"])
	switch {
	case err != nil:
		return nil, a.errorf("clip-path: %w", err)
	case clip == nil:
		return w.masked(a, c)
	case clip.name != "clipPath":
		return nil, a.errorf("clip-path does not name a <clipPath>")
	case clip.attrs["clipPathUnits"] == "objectBoundingBox":
		return nil, clip.errorf("clipPathUnits=objectBoundingBox is not supported")
	}
	inner := c
	inner.paint, inner.clipping, inner.use = defaultPaint(), true, a
	region, err := w.walk(clip, inner)
	if region == nil {
		return nil, err
	}
	return w.within(region, c, func(c context) (*figure, error) { return w.masked(a, c) })
}

// masked returns an element seen through its mask, if it has one.
func (w *walker) masked(a *attributes, c context) (*figure, error) {
	property := "mask"
	if a.uses("mask-image") {
		property = "mask-image"
	}
	if !a.uses(property) || c.clipping {
		return w.filtered(a, c)
	}
	mask, err := w.find(a.attrs[property])
	switch {
	case err != nil:
		return nil, a.errorf("%s: %w", property, err)
	case mask == nil:
		return w.filtered(a, c)
	case mask.name != "mask":
		return nil, a.errorf("%s does not name a <mask>", property)
	case mask.attrs["maskContentUnits"] == "objectBoundingBox":
		return nil, mask.errorf("maskContentUnits=objectBoundingBox is not supported")
	}
	m := &attributes{element: mask, viewport: c.viewport}
	inner := c
	inner.paint, inner.masking, inner.use = w.inherited(mask, c.viewport), true, a
	shapes, err := w.walk(mask, inner)
	if shapes == nil {
		return nil, err
	}
	kind := luminanceMask
	if m.keyword("mask-type") == "alpha" {
		kind = alphaMask
	}
	// By default the mask's region is a little larger than the element, and cuts nothing.
	if mask.attrs["maskUnits"] == "userSpaceOnUse" && m.uses("width") && m.uses("height") {
		corner := xy(m.length("x", c.viewport.X, -c.viewport.X/10), m.length("y", c.viewport.Y, -c.viewport.Y/10))
		shapes = &figure{parts: []*figure{shapes}, clip: rectangle(boxAt(corner, m.position("width", "height")), c.toPage)}
	}
	c.clipped = true
	f, err := w.filtered(a, c)
	if f == nil {
		return nil, err
	}
	return &figure{parts: []*figure{f}, clip: shapes, mask: kind}, cmp.Or(err, m.err)
}

// inherited returns the paint that an element takes from where it stands in the
// file, rather than from what refers to it.
func (w *walker) inherited(e *element, viewport point) paint {
	if e.parent == nil {
		return defaultPaint()
	}
	p := w.inherited(e.parent, viewport).with(&attributes{element: e.parent, viewport: viewport}, w.document)
	p.opacity = 1
	return p
}
