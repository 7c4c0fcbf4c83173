package svg

import (
	"image/color"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/svg/internal/track"
)

// A format appends an attribute's value, given a channel's numbers.
type format func(dst []byte, values []float64) []byte

func number(i, digits int) format {
	return func(dst []byte, v []float64) []byte { return track.AppendDecimal(dst, v[i], digits) }
}

// share gives a level as a number from 0 to 1.
func share(i int) format {
	return func(dst []byte, v []float64) []byte { return track.AppendDecimal(dst, v[i]/0xff, 3) }
}

func colour(red int) format {
	return func(dst []byte, v []float64) []byte { return append(dst, hex(colourOf(v[red:]))...) }
}

func colourOf(v []float64) color.NRGBA {
	return color.NRGBA{R: uint8(v[0]), G: uint8(v[1]), B: uint8(v[2])}
}

// channel appends the element that takes an attribute through a channel's keys.
func (a *animation) channel(dst []byte, tag string, c track.Channel, f format) []byte {
	times := make([]float64, len(c))
	for i, key := range c {
		times[i] = key.Time
	}
	return a.animate(dst, tag, times, func(dst []byte, key int) []byte { return f(dst, c[key].Values) })
}

// An element gathers attributes, and the children that move some of them.
type element struct {
	*animation
	attributes, children []byte
}

// set gives an attribute the values of some of a channel's numbers.
func (e *element) set(name string, c track.Channel, f format, numbers ...int) {
	if slices.ContainsFunc(numbers, c.Varies) {
		e.children = e.channel(e.children, animateTag(name), c, f)
	} else {
		e.attributes = append(f(append(e.attributes, " "+name+`="`...), c[0].Values), '"')
	}
}

// content returns the element from inside its opening tag to its closing tag.
func (e *element) content() []byte { return slices.Concat(e.attributes, []byte(">"), e.children) }

// fill is [document.fill] for a gradient that moves. Other paints give nothing.
func (a *animation) fill(p *track.Paint) string {
	e, name := element{animation: a}, "linearGradient"
	switch p.Kind {
	case geometry.LinearPaint:
		for i, axis := range []string{"x", "y"} {
			e.set(axis+"1", p.From, number(i, 0), i)
			e.set(axis+"2", p.To, number(i, 0), i)
		}
	case geometry.RadialPaint:
		name, e.attributes = "radialGradient", []byte(` cx="0" cy="0"`)
		e.set("r", p.Radius, number(0, 1), 0)
		e.transform("gradientTransform", "translate", p.From, func(dst []byte, v []float64) []byte { return number(1, 0)(append(number(0, 0)(dst, v), ' '), v) })
		e.transform("gradientTransform", "rotate", p.Angle, number(0, 1))
		e.transform("gradientTransform", "scale", p.Aspect, func(dst []byte, v []float64) []byte { return number(0, 3)(append(dst, "1 "...), v) })
	default:
		return ""
	}
	first := p.Stops[0].Values
	for at := 0; at < len(first); at += track.StopValues {
		stop := element{animation: a}
		stop.set("offset", p.Stops, share(at+track.StopOffset), at+track.StopOffset)
		stop.set("stop-color", p.Stops, colour(at+track.StopRed), at+track.StopRed, at+track.StopGreen, at+track.StopBlue)
		if alpha := at + track.StopAlpha; first[alpha] < 0xff || p.Stops.Varies(alpha) {
			stop.set("stop-opacity", p.Stops, share(alpha), alpha)
		}
		e.children = append(append(append(e.children, "<stop"...), stop.content()...), "</stop>"...)
	}
	middle := len(first) / track.StopValues / 2 * track.StopValues
	return a.defineGradient(name, e.content(), colourOf(first[middle+track.StopRed:]))
}

// transform adds a step to an attribute's list of transforms. SMIL cannot move a matrix.
func (e *element) transform(attribute, kind string, c track.Channel, f format) {
	e.children = e.channel(e.children, `<animateTransform attributeName="`+attribute+`" additive="sum" type="`+kind+`"`, c, f)
}
