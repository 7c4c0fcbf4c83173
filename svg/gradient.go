package svg

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"strconv"

	"github.com/buddy-avatar/buddy/geometry"
)

// defineGradient writes g unless the document has it, and returns its id.
func (d *document) defineGradient(g geometry.Gradient) string {
	if id, ok := d.gradients[g]; ok {
		return id
	}
	from, to := toUnits(g.From), toUnits(g.To)
	content := fmt.Appendf(nil, `x1="%d" y1="%d" x2="%d" y2="%d">`, from.x, from.y, to.x, to.y)
	for k, stop := range g.Stops {
		content = fmt.Appendf(content, `<stop offset="%g" stop-color="%s"/>`, float64(k)/float64(len(g.Stops)-1), hex(stop))
	}
	hash := fnv.New64a()
	hash.Write(content)
	// With 48 bits, a page of 100,000 gradients has one chance in 50,000 of a clash.
	id := cmp.Or(d.IDPrefix, "b") + strconv.FormatUint(hash.Sum64()>>16, 36)
	d.gradients[g] = id
	d.printf(`<linearGradient id="%s" gradientUnits="userSpaceOnUse" %s</linearGradient>`, id, content)
	return id
}
