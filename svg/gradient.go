package svg

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"image/color"
	"strconv"

	"github.com/buddy-avatar/buddy/geometry"
)

// fill returns the attribute that paints a shape, if it needs one, and writes
// the gradient that it refers to.
func (d *document) fill(p *geometry.Paint) string {
	from, to, across := toUnits(p.From), toUnits(p.To), toUnits(p.Across)
	x, y := to.Sub(from), across.Sub(from)
	element, content := "linearGradient", []byte(nil)
	switch {
	case p.Kind == geometry.SolidPaint:
		return fmt.Sprintf(` fill="%s"`, hex(p.Color))
	case p.Kind != geometry.LinearPaint && p.Kind != geometry.RadialPaint:
		return ""
	case len(p.Stops) == 0:
		return ` fill="none"`
	case p.Kind == geometry.LinearPaint:
		content = fmt.Appendf(nil, ` x1="%d" y1="%d" x2="%d" y2="%d">`, from.X, from.Y, to.X, to.Y)
	case x.X*y.Y == x.Y*y.X: // a transform with no inverse would paint nothing
		element, content = "radialGradient", []byte(` r="0">`)
	default:
		element = "radialGradient"
		content = fmt.Appendf(nil, ` cx="0" cy="0" r="1" gradientTransform="matrix(%d %d %d %d %d %d)">`, x.X, x.Y, y.X, y.Y, from.X, from.Y)
	}
	for _, stop := range p.Stops {
		content = appendStop(content, stop)
	}
	return d.defineGradient(element, content, p.Stops[len(p.Stops)/2].Color)
}

func appendStop(dst []byte, stop geometry.Stop) []byte {
	dst = fmt.Appendf(dst, `<stop offset="%g"`, float64(stop.Offset)/geometry.MaxOffset)
	if stop.Color.A < 0xff {
		dst = fmt.Appendf(dst, ` stop-opacity="%s"`, opacity(stop.Color.A))
	}
	return fmt.Appendf(dst, ` stop-color="%s"/>`, hex(stop.Color))
}

// defineGradient writes a gradient unless the document has it, and returns the
// attribute that paints with it. The content starts inside the opening tag. The
// plain colour stands in where the gradient is lost, as it is when the first of
// several inlined copies is hidden.
func (d *document) defineGradient(element string, content []byte, plain color.NRGBA) string {
	hash := fnv.New64a()
	hash.Write(content)
	// With 48 bits, a page of 100,000 gradients has one chance in 50,000 of a clash.
	id := cmp.Or(d.IDPrefix, "b") + strconv.FormatUint(hash.Sum64()>>16, 36)
	if !d.defined[id] {
		d.defined[id] = true
		d.printf(`<%s id="%s" gradientUnits="userSpaceOnUse"%s</%[1]s>`, element, id, content)
	}
	return fmt.Sprintf(` fill="url(#%s) %s"`, id, hex(plain))
}
