package outline

import (
	"cmp"
	"image/color"
	"strings"

	"github.com/buddy-avatar/buddy/geometry"
)

// faint is the opacity below which a shape is not meant to be seen. Icon sets
// pad their icons with rectangles of 1%.
const faint = 0.05

// A paint is what an element inherits about filling and stroking.
type paint struct {
	fill, stroke       coat
	pen                pen
	color              color.NRGBA // what currentColor stands for; none is the ink
	opacity            float64     // of all the groups round it
	fillRule, clipRule fillRule
	fontSize           float64

	hidden, marked, strokeFirst, centred bool
}

// A coat is a fill or a stroke.
type coat struct {
	color   color.NRGBA // transparent for none
	current bool        // the colour is currentColor
	server  *element    // a gradient or pattern, instead of the colour
	opacity float64
}

func defaultPaint() paint {
	return paint{
		fill: coat{color: black, opacity: 1}, stroke: coat{opacity: 1}, pen: pen{radius: 0.5, miterLimit: 4},
		opacity: 1, fillRule: nonZero, clipRule: nonZero, fontSize: 16,
	}
}

// with returns p changed by what an element says.
func (p paint) with(a *attributes, d *document) paint {
	p.fill, p.stroke = p.fill.with(a, d, "fill"), p.stroke.with(a, d, "stroke")
	p.opacity *= min(a.length("opacity", 1, 1), 1)
	p.pen = pen{
		radius:     a.length("stroke-width", a.diagonal(), 2*p.pen.radius) / 2,
		miterLimit: a.length("stroke-miterlimit", 1, p.pen.miterLimit),
		cap:        cmp.Or(a.keyword("stroke-linecap"), p.pen.cap),
		join:       cmp.Or(a.keyword("stroke-linejoin"), p.pen.join),
		dashes:     a.dashes(p.pen.dashes),
		dashOffset: a.length("stroke-dashoffset", a.diagonal(), p.pen.dashOffset),
	}
	p.fillRule, p.clipRule = a.fillRule("fill-rule", p.fillRule), a.fillRule("clip-rule", p.clipRule)
	if c, ok := parseColor(a.keyword("color")); ok {
		p.color = c
	}
	if size, ok := parseLength(a.keyword("font-size"), p.fontSize); ok {
		p.fontSize = size
	}
	if value := a.keyword("visibility"); value != "" {
		p.hidden = value == "hidden" || value == "collapse"
	}
	if value := a.keyword("paint-order"); value != "" {
		before, _, _ := strings.Cut(value, "fill")
		p.strokeFirst = strings.Contains(before, "stroke")
	}
	if value := a.keyword("text-anchor"); value != "" {
		p.centred = value != "start"
	}
	p.marked = p.marked || a.uses("marker") || a.uses("marker-start") || a.uses("marker-mid") || a.uses("marker-end")
	return p
}

func (a *attributes) fillRule(name string, inherited fillRule) fillRule {
	switch a.keyword(name) {
	case "nonzero":
		return nonZero
	case "evenodd":
		return evenOdd
	}
	return inherited
}

func (c coat) with(a *attributes, d *document, name string) coat {
	c.opacity = min(a.length(name+"-opacity", 1, c.opacity), 1)
	value := a.keyword(name)
	if value == "" {
		return c
	}
	c = coat{opacity: c.opacity, current: value == "currentcolor"}
	if strings.HasPrefix(value, "url(") {
		c.server, _ = d.find(a.attrs[name])
		_, fallback, _ := strings.Cut(value, ")")
		value = strings.TrimSpace(fallback)
	}
	var known bool
	if c.color, known = parseColor(value); !known {
		c.color = black // still a part of the silhouette
	}
	return c
}

// A brush is a coat that shows, with all that it refers to resolved.
type brush struct {
	fill     geometry.Fill // unless there is a gradient
	gradient *gradient
	alpha    float64
}

// brush returns nil for a coat that does not show.
func (w *walker) brush(a *attributes, p *paint, c coat) *brush {
	if c.current && p.color.A > 0 {
		c.color = p.color
	}
	b := &brush{alpha: p.opacity * c.opacity}
	switch {
	case p.hidden || b.alpha < faint:
		return nil
	case c.server != nil && c.server.name == "pattern":
		a.fail("patterns and images as paint are not supported: use a plain colour")
	case c.server != nil && strings.HasSuffix(c.server.name, "Gradient"):
		g, err := w.gradient(c.server, a.viewport)
		if a.err = cmp.Or(a.err, err); g == nil || b.alpha*peak(&g.Fill) < faint {
			return nil
		}
		w.bytes += 8 * len(g.Stops)
		b.gradient = g
	case c.current && p.color.A == 0: // the ink
	default:
		if b.alpha *= share(c.color.A); b.alpha < faint {
			return nil
		}
		c.color.A = 0xff
		b.fill = geometry.Fill{Kind: geometry.SolidPaint, Color: c.color}
	}
	return b
}
