package motion

import (
	"math"

	"github.com/buddy-avatar/buddy/geometry"
)

// A glyph is a small sign, about as large as the unit circle.
type glyph struct {
	kind  Kind
	fills [][]corner // clockwise, and apart from one another
	lines [][]corner
	oval  bool // its fills are convex, and have no sharp corner
	flush bool // its strokes run along one another, or along its fill
}

// A corner is a point of a glyph, and the way to the next: an arc that turns
// clockwise through so many degrees, or at 0 a straight line.
type corner struct{ x, y, turn float64 }

var glyphs = [...]glyph{
	{kind: Arrow, flush: true, lines: [][]corner{{{0, 1, 0}, {0, -1, 0}}, {{-0.8, -0.2, 0}, {0, -1, 0}, {0.8, -0.2, 0}}}},
	{kind: Chevron, lines: [][]corner{{{-0.85, 0.7, 0}, {0, -0.7, 0}, {0.85, 0.7, 0}}}},
	{kind: Cross, lines: [][]corner{{{-0.8, -0.8, 0}, {0.8, 0.8, 0}}, {{0.8, -0.8, 0}, {-0.8, 0.8, 0}}}},
	{kind: Crown, fills: [][]corner{crown}, lines: [][]corner{crown}},
	{kind: Drop, oval: true, fills: [][]corner{{{-0.07, -1, 120}, {0.07, -1, 0}, {0.58, -0.02, 240}, {-0.58, -0.02, 0}, {-0.07, -1, 0}}}},
	{kind: Exclamation, lines: [][]corner{{{0, -1, 0}, {0, 0.25, 0}}, {{0, 1, 0}}}},
	{kind: Grin, oval: true, fills: [][]corner{{{-0.85, -0.55, 0}, {0.85, -0.55, 100}, {1, -0.37, 160}, {-1, -0.37, 100}, {-0.85, -0.55, 0}}}},
	{kind: Heart, fills: [][]corner{{{0, -0.55, 195}, {0.86, 0.12, 0}, {0.1, 0.9, 90}, {-0.1, 0.9, 0}, {-0.86, 0.12, 195}, {0, -0.55, 0}}}},
	{kind: Lens, lines: [][]corner{{{0.707, 0.707, 180}, {-0.707, -0.707, 180}, {0.707, 0.707, 0}}, {{0.75, 0.75, 0}, {1.45, 1.45, 0}}}},
	{
		kind: Note, oval: true, flush: true,
		fills: [][]corner{{{0.22, 0.55, 180}, {-0.78, 0.55, 180}, {0.22, 0.55, 0}}},
		lines: [][]corner{{{0.08, 0.5, 0}, {0.08, -0.95, -30}, {0.7, -0.5, 0}}},
	},
	{kind: Plane, flush: true, fills: [][]corner{plane}, lines: [][]corner{plane}},
	{kind: Pointer, fills: [][]corner{pointer}, lines: [][]corner{pointer}},
	{kind: Question, lines: [][]corner{{{-0.52, -0.52, 228}, {0.26, -0.05, -60}, {0, 0.36, 0}}, {{0, 1.04, 0}}}},
	{kind: Spiral, lines: [][]corner{{{-0.04, 0, 180}, {0.34, 0, 180}, {-0.56, 0, 180}, {0.86, 0, 180}, {-1.08, 0, 0}}}},
	{kind: Star, fills: [][]corner{{
		{-0.09, -1, 150}, {0.09, -1, -62}, {1, -0.09, 150}, {1, 0.09, -62}, {0.09, 1, 150}, {-0.09, 1, -62}, {-1, 0.09, 150}, {-1, -0.09, -62}, {-0.09, -1, 0},
	}}},
	{kind: Tick, lines: [][]corner{{{-0.9, 0.05, 0}, {-0.3, 0.65, 0}, {0.9, -0.65, 0}}}},
	{kind: Zed, flush: true, lines: [][]corner{{{-0.7, -0.8, 0}, {0.7, -0.8, 0}, {-0.7, 0.8, 0}, {0.7, 0.8, 0}}}},
}

var noGlyph glyph

// These are filled and stroked too, which rounds their corners.
var (
	crown   = []corner{{-1, -0.4, 0}, {-0.45, 0.05, 0}, {0, -0.65, 0}, {0.45, 0.05, 0}, {1, -0.4, 0}, {0.78, 0.55, 0}, {-0.78, 0.55, 0}, {-1, -0.4, 0}}
	plane   = []corner{{0, -1, 0}, {0.75, 0.8, 0}, {0, 0.35, 0}, {-0.75, 0.8, 0}, {0, -1, 0}}
	pointer = []corner{{-0.55, -1, 0}, {0.65, 0.15, 0}, {0.08, 0.2, 0}, {0.4, 0.9, 0}, {0.2, 1, 0}, {-0.14, 0.28, 0}, {-0.55, 0.65, 0}, {-0.55, -1, 0}}
)

func findGlyph(kind Kind) *glyph {
	for i := range glyphs {
		if glyphs[i].kind == kind {
			return &glyphs[i]
		}
	}
	return &noGlyph
}

// appendCorners appends the line through some corners.
func appendCorners(dst []geometry.Point, corners []corner, tolerance float64) []geometry.Point {
	for i, c := range corners {
		from := geometry.Point{X: c.x, Y: c.y}
		if c.turn == 0 {
			dst = append(dst, from)
			continue
		}
		half := geometry.Point{X: corners[i+1].x, Y: corners[i+1].y}.Sub(from).Mul(0.5)
		centre := from.Add(half).Add(geometry.Point{X: -half.Y, Y: half.X}.Mul(1 / math.Tan(c.turn*degree/2)))
		dst = geometry.AppendArc(dst, centre, from.Sub(centre), c.turn*degree, tolerance)
		dst = dst[:len(dst)-1] // the next corner is there
	}
	return dst
}
