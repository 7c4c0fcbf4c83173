package outline

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strings"
)

// A focus is how much of an element is left once its filter has been applied.
type focus int

const (
	gone    focus = iota // only a shadow of it
	blurred              // a glow, or a shadow drawn by hand
	sharp                // the element, perhaps with a shadow round it
)

// focus follows an element through its filter. A blur of less than slight, in the
// element's own units, only softens its edge.
func (d *document) focus(a *attributes, slight float64) focus {
	blur := func(radius string) focus {
		if v, _ := parseNumbers(radius); len(v) > 0 && math.Abs(v[0]) >= slight {
			return blurred
		}
		return sharp
	}
	if radius, ok := strings.CutPrefix(a.keyword("filter"), "blur("); ok {
		return blur(strings.TrimRight(radius, "px)"))
	}
	filter, _ := d.find(a.attrs["filter"])
	if filter == nil {
		return sharp
	}
	results := map[string]focus{"": sharp, "SourceGraphic": sharp} // "" is the last step's
	for _, step := range filter.children {
		out := results[step.attrs["in"]]
		switch operator := step.attrs["operator"]; step.name {
		case "feGaussianBlur":
			out = min(out, blur(step.attrs["stdDeviation"]))
		case "feFlood", "feImage", "feTurbulence":
			out = gone
		case "feBlend", "feComposite":
			if other := results[step.attrs["in2"]]; operator != "out" && (operator != "in" || out == gone) {
				out = max(out, other)
			}
		case "feMerge":
			out = gone
			for _, node := range step.children {
				out = max(out, results[node.attrs["in"]])
			}
		}
		results[""], results[step.attrs["result"]] = out, out
	}
	return results[""]
}

// blursBackdrop reports whether e is the empty page that Figma writes for a background blur.
func blursBackdrop(e *element) bool {
	return len(e.children) == 1 && len(e.children[0].children) == 0 && strings.HasPrefix(e.children[0].attrs["style"], "backdrop-filter:")
}

// tint returns the one colour that an element's filter gives it, or the zero
// colour. Drawings made from PDF files turn their masks white in this way.
func (d *document) tint(a *attributes) color.NRGBA {
	filter, _ := d.find(a.attrs["filter"])
	if filter == nil || len(filter.children) != 1 || filter.children[0].name != "feColorMatrix" {
		return color.NRGBA{}
	}
	m, _ := parseNumbers(filter.children[0].attrs["values"])
	if len(m) != 20 || !slices.Equal(slices.Concat(m[:4], m[5:9], m[10:14], m[15:]), []float64{15: 1, 16: 0}) {
		return color.NRGBA{}
	}
	return color.NRGBA{R: level(m[4]), G: level(m[9]), B: level(m[14]), A: 0xff}
}

// filtered returns an element's contents as its filter and opacity leave them.
func (w *walker) filtered(a *attributes, c context) (*figure, error) {
	f, err := w.contents(a, c)
	if f == nil || c.clipping {
		return f, err
	}
	if a.length("opacity", 1, 1) < 1 {
		f.opacity = max(f.opacity, c.paint.opacity)
	}
	if a.uses("filter") {
		const slight = 0.015 // of the figure's size
		size := f.bounds(w.page, wholeHull).Size()
		switch w.focus(a, slight*max(size.X, size.Y)/stretch(c.toPage)) {
		case gone:
			return nil, nil
		case blurred:
			f.blurred = true
		case sharp:
			f.tint = cmp.Or(w.tint(a), f.tint)
		}
	}
	return f, nil
}
