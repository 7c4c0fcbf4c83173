package outline

import (
	"image/color"
	"math"

	"github.com/buddy-avatar/buddy/geometry"
)

// isTile reports whether a silhouette is so plain that it tells nothing by itself,
// as a disc, a square or a shield does: one part, convex and without holes.
func isTile(rings []ring) bool {
	if len(rings) != 1 {
		return false
	}
	// A string pulled tight round a shape is π times as long as its mean width.
	const directions = 24
	var length, tight float64
	for from, to := range geometry.Edges(rings...) {
		length += to.Sub(from).Len()
	}
	for i := range directions {
		axis := geometry.Polar(math.Pi * (float64(i) + 0.5) / directions)
		from, to := math.Inf(1), math.Inf(-1)
		for _, p := range rings[0] {
			from, to = min(from, p.Dot(axis)), max(to, p.Dot(axis))
		}
		tight += (to - from) * math.Pi / directions
	}
	return length < 1.002*tight
}

// marks returns, for each layer, whether it is a mark that stands out from the
// ground that it is drawn on. It returns nil if there is next to none. The ground
// has the colours found a little way inside the body's edge, past any border.
func (s *survey) marks(body bitmap, tile bool) []bool {
	if marks := s.marksOn(body.shrunk(1).without(body.shrunk(3)), body, tile); marks != nil || !tile {
		return marks
	}
	return s.marksOn(body.shrunk(3).without(body.shrunk(5)), body, tile)
}

func (s *survey) marksOn(ground, body bitmap, tile bool) []bool {
	const likeness = 90
	edge := body.without(body.shrunk(1))
	// A colour that has much of the edge is a part of the shape. Off a tile, any is.
	mostEdge := edge.count() / 50
	if tile {
		mostEdge = edge.count() / 5
	}
	marks, marked := make([]bool, len(s.shows)), 0
	for i, shows := range s.shows {
		n := shows.count()
		if n == 0 || shows.and(edge).count() > min(mostEdge, n/4) {
			continue
		}
		mean, alikeCells := s.mean(shows), 0
		for x, y := range ground.all() {
			if alike(mean, s.colors[y][x], likeness) {
				alikeCells++
			}
		}
		// What stands out from a mark is a detail of it, and shows as ground.
		under := s.under[i]
		detail := under.layer >= 0 && marks[under.layer] && !alike(mean, under.color, 2*likeness)
		if marks[i] = alikeCells*5 < ground.count() && !detail; marks[i] {
			marked += n
		}
	}
	if marked*50 < body.count() || marked*8 > body.count()*7 {
		return nil
	}
	return marks
}

// mean returns the mean colour of some cells, of which there is at least one.
func (s *survey) mean(b bitmap) color.NRGBA {
	var r, g, bl int
	for x, y := range b.all() {
		c := s.colors[y][x]
		r, g, bl = r+int(c.R), g+int(c.G), bl+int(c.B)
	}
	n := b.count()
	return color.NRGBA{R: uint8(r / n), G: uint8(g / n), B: uint8(bl / n), A: 0xff}
}

// cutMarks returns a silhouette with holes where the marks show.
func (t *tracer) cutMarks(silhouette []ring, layers []layer, s *survey, marks []bool) ([]ring, error) {
	stencils := []stencil{{rings: silhouette}}
	for i, l := range layers {
		switch {
		case marks[i]:
			stencils = append(stencils, stencil{l.grown(), true})
		case len(stencils) > 1 && s.shows[i].count() > 0:
			stencils = append(stencils, stencil{l.grown(), false})
		}
	}
	rings, err := t.stack(stencils)
	return withoutSpecks(rings), err
}
