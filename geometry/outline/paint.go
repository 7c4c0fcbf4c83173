package outline

import (
	"cmp"
	"strings"

	"github.com/tdewolff/canvas"
)

const nonZero, evenOdd = canvas.NonZero, canvas.EvenOdd

// faint is the opacity below which a shape is not meant to be seen. Icon sets
// pad their icons with rectangles of 1%.
const faint = 0.05

// A paint is what an element inherits about filling and stroking.
type paint struct {
	fill, stroke           coat
	pen                    pen
	opacity                float64 // of all the groups round it
	fillRule, clipRule     canvas.FillRule
	hidden, dashed, marked bool
}

// A coat is a fill or a stroke.
type coat struct {
	alpha   float64 // of its colour; 0 for none
	opacity float64
	pattern bool
}

func defaultPaint() paint {
	return paint{fill: coat{alpha: 1, opacity: 1}, stroke: coat{opacity: 1}, pen: pen{radius: 0.5, miterLimit: 4}, opacity: 1}
}

func (p paint) shows(c coat) bool { return !p.hidden && p.opacity*c.opacity*c.alpha >= faint }

// with returns p changed by what an element says.
func (p paint) with(a *attributes, d *document) paint {
	p.fill, p.stroke = p.fill.with(a, d, "fill"), p.stroke.with(a, d, "stroke")
	p.opacity *= min(a.length("opacity", 1, 1), 1)
	p.pen = pen{
		radius:     a.length("stroke-width", a.diagonal(), 2*p.pen.radius) / 2,
		miterLimit: a.length("stroke-miterlimit", 1, p.pen.miterLimit),
		cap:        cmp.Or(a.keyword("stroke-linecap"), p.pen.cap),
		join:       cmp.Or(a.keyword("stroke-linejoin"), p.pen.join),
	}
	for name, rule := range map[string]*canvas.FillRule{"fill-rule": &p.fillRule, "clip-rule": &p.clipRule} {
		switch a.keyword(name) {
		case "nonzero":
			*rule = nonZero
		case "evenodd":
			*rule = evenOdd
		}
	}
	if value := a.keyword("visibility"); value != "" {
		p.hidden = value == "hidden" || value == "collapse"
	}
	if value := a.keyword("stroke-dasharray"); value != "" {
		p.dashed = value != "none" && strings.Trim(value, "0., ") != ""
	}
	p.marked = p.marked || a.uses("marker") || a.uses("marker-start") || a.uses("marker-mid") || a.uses("marker-end")
	return p
}

func (c coat) with(a *attributes, d *document, name string) coat {
	c.opacity = a.length(name+"-opacity", 1, c.opacity)
	if colour := a.keyword(name); colour != "" {
		server, _ := d.find(a.attrs[name]) // a gradient that is missing is one more colour
		c.alpha, c.pattern = alphaOf(colour), strings.HasPrefix(colour, "url(") && server != nil && server.name == "pattern"
	}
	return c
}

// alphaOf returns the opacity of a CSS colour, which is all that matters of it.
func alphaOf(colour string) float64 {
	switch {
	case colour == "none" || colour == "transparent":
		return 0
	case colour[0] == '#':
		return float64(canvas.Hex(colour).A) / 0xff
	case strings.HasPrefix(colour, "rgb") || strings.HasPrefix(colour, "hsl"):
		if words := strings.FieldsFunc(colour, func(r rune) bool { return strings.ContainsRune("(,/ )", r) }); len(words) == 5 {
			if alpha, ok := parseLength(words[4], 1); ok {
				return alpha
			}
		}
	}
	return 1
}
