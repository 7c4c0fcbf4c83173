package svg

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"image/color"
	"strconv"

	"github.com/buddy-avatar/buddy/geometry"
)

const stops = len(geometry.Gradient{}.Stops)

// fill returns the attribute that paints a shape, if it needs one, and writes
// the gradient that it refers to.
func (d *document) fill(shape *geometry.Shape) string {
	if shape.UsesInk() {
		return ""
	}
	g := &shape.Gradient
	from, to := toUnits(g.From), toUnits(g.To)
	content := fmt.Appendf(nil, ` x1="%d" y1="%d" x2="%d" y2="%d">`, from.X, from.Y, to.X, to.Y)
	for k, stop := range g.Stops {
		content = fmt.Appendf(content, `<stop offset="%g" stop-color="%s"/>`, offset(k), hex(stop))
	}
	return d.defineGradient(content, g.Stops[stops/2])
}

func offset(stop int) float64 { return float64(stop) / float64(stops-1) }

// defineGradient writes a gradient unless the document has it, and returns the
// attribute that paints with it. The content starts inside the opening tag. The
// plain colour stands in where the gradient is lost, as it is when the first of
// several inlined copies is hidden.
func (d *document) defineGradient(content []byte, plain color.NRGBA) string {
	hash := fnv.New64a()
	hash.Write(content)
	// With 48 bits, a page of 100,000 gradients has one chance in 50,000 of a clash.
	id := cmp.Or(d.IDPrefix, "b") + strconv.FormatUint(hash.Sum64()>>16, 36)
	if !d.defined[id] {
		d.defined[id] = true
		d.printf(`<linearGradient id="%s" gradientUnits="userSpaceOnUse"%s</linearGradient>`, id, content)
	}
	return fmt.Sprintf(` fill="url(#%s) %s"`, id, hex(plain))
}
