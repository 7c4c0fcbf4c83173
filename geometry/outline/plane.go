package outline

import (
	"math"

	"github.com/buddy-avatar/buddy/geometry"
)

type (
	point = geometry.Point
	ring  = []point // closed; clockwise round what is solid
)

func xy(x, y float64) point { return point{X: x, Y: y} }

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

// A box is an upright rectangle.
type box struct{ min, max point }

func boxOf(points ...point) box {
	b := box{xy(math.Inf(1), math.Inf(1)), xy(math.Inf(-1), math.Inf(-1))}
	for _, p := range points {
		b = b.including(p)
	}
	return b
}

func boxOfRings(rings []ring) box {
	b := boxOf()
	for _, r := range rings {
		for _, p := range r {
			b = b.including(p)
		}
	}
	return b
}

func (b box) including(p point) box {
	return box{xy(min(b.min.X, p.X), min(b.min.Y, p.Y)), xy(max(b.max.X, p.X), max(b.max.Y, p.Y))}
}

// transformed returns the box round b's corners once they are transformed.
func (b box) transformed(m geometry.Affine) box {
	return boxOfRings(transformed([]ring{b.corners()}, m))
}

func (b box) intersect(c box) box {
	return box{xy(max(b.min.X, c.min.X), max(b.min.Y, c.min.Y)), xy(min(b.max.X, c.max.X), min(b.max.Y, c.max.Y))}
}

func (b box) holds(c box) bool {
	return b.min.X <= c.min.X && b.min.Y <= c.min.Y && c.max.X <= b.max.X && c.max.Y <= b.max.Y
}

func (b box) grow(by float64) box { return box{b.min.Sub(xy(by, by)), b.max.Add(xy(by, by))} }

func (b box) empty() bool { return !(b.min.X < b.max.X && b.min.Y < b.max.Y) }

func (b box) size() point { return b.max.Sub(b.min) }

func (b box) middle() point { return b.min.Lerp(b.max, 0.5) }

func (b box) corners() ring { return ring{b.min, xy(b.max.X, b.min.Y), b.max, xy(b.min.X, b.max.Y)} }
