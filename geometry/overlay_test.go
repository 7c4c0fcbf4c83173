package geometry

import (
	"testing"

	"pgregory.net/rapid"
)

// coarseRing draws a ring on a grid so coarse that shared vertices, shared edges
// and self-crossings are the rule.
var coarseRing = rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Vertex {
	return Vertex{rapid.Int32Range(0, 6).Draw(t, "x") * 10_000, rapid.Int32Range(0, 6).Draw(t, "y") * 10_000}
}), 3, 8)

func nearAnEdge(v Vertex, polygons ...Polygon) bool {
	for _, p := range polygons {
		for _, ring := range p {
			for i := range ring {
				if e := ring.edge(i); v.point().DistanceToSegment(e.from.point(), e.to.point()) < 2 {
					return true
				}
			}
		}
	}
	return false
}

func TestOverlaysMultiplyWindingNumbers(t *testing.T) {
	var s Scene
	check := func(t *rapid.T) {
		s.Reset(256)
		a := Polygon{coarseRing.Draw(t, "a"), coarseRing.Draw(t, "a2")}
		b := Polygon{coarseRing.Draw(t, "b")}
		both, rest := s.Intersect(a, b), s.Subtract(a, b)
		for y := int32(-1001); y < 62_000; y += 2503 {
			for x := int32(-707); x < 62_000; x += 2411 {
				v := Vertex{x, y}
				wa, wb := a.winding(v, 1), b.winding(v, 1)
				if (both.winding(v, 1) != wa*wb || rest.winding(v, 1) != wa*(1-wb)) && !nearAnEdge(v, a, b) {
					t.Fatalf("at %v, a winds %d and b %d, but their intersection %d and their difference %d", v, wa, wb, both.winding(v, 1), rest.winding(v, 1))
				}
			}
		}
	}
	for range 10 {
		rapid.Check(t, check)
	}
}

func TestAHoleAtTheRimBecomesANotch(t *testing.T) {
	var s Scene
	body := s.Rectangle(Box{Vertex{0, 0}, Vertex{100, 100}})
	if got := s.Subtract(body, s.Rectangle(Box{Vertex{90, 40}, Vertex{120, 60}})); len(got) != 1 || len(got[0]) != 8 {
		t.Errorf("got %v, want one ring of eight vertices", got)
	}
	if got := s.Subtract(body, s.Rectangle(Box{Vertex{40, 40}, Vertex{60, 60}})); len(got) != 2 || got.winding(Vertex{50, 50}, 1) != 0 {
		t.Errorf("got %v, want a ring and a hole", got)
	}
}
