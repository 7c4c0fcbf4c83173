package outline

import (
	"math"

	"github.com/buddy-avatar/buddy/geometry"
)

type (
	point = geometry.Point
	box   = geometry.Rect
	ring  = []point // closed; clockwise round what is solid
)

func xy(x, y float64) point { return point{X: x, Y: y} }

func boxAt(corner, size point) box { return box{Min: corner, Max: corner.Add(size)} }

func translation(by point) geometry.Affine { return geometry.Place(xy(1, 1), 0, by) }

func scaling(x, y float64) geometry.Affine { return geometry.Place(xy(x, y), 0, point{}) }

// stretch returns a bound on how much m lengthens anything.
func stretch(m geometry.Affine) float64 {
	return math.Sqrt(max(m.X.Dot(m.X), m.Y.Dot(m.Y)) + math.Abs(m.X.Dot(m.Y)))
}

// inverse reports false if m flattens the plane, or is out of range.
func inverse(m geometry.Affine) (geometry.Affine, bool) {
	det := m.X.Cross(m.Y)
	if !(math.Abs(det) > 1e-30 && stretch(m)+m.Origin.Len() < 1e30) {
		return geometry.Affine{}, false
	}
	linear := geometry.Affine{X: xy(m.Y.Y, -m.X.Y).Mul(1 / det), Y: xy(-m.Y.X, m.X.X).Mul(1 / det)}
	return translation(m.Origin.Mul(-1)).Then(linear), true
}

func transformed(rings []ring, m geometry.Affine) []ring {
	moved := make([]ring, len(rings))
	for i, r := range rings {
		moved[i] = make(ring, len(r))
		for k, p := range r {
			moved[i][k] = m.Apply(p)
		}
	}
	return moved
}

// area is negative for a hole.
func area(rings ...ring) (sum float64) {
	for from, to := range geometry.Edges(rings...) {
		sum += from.Cross(to) / 2
	}
	return sum
}
