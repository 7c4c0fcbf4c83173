package geometry

import "slices"

// A Scene is one frame, ready to paint: filled polygons from bottom to top,
// with no groups, masks or curves. It has no ink of its own, so one scene
// serves every colour.
//
// The polygons and stops that a scene's methods return live in its memory until
// the next Reset. A scene that is reused therefore soon stops allocating.
type Scene struct {
	Side   int // of the square canvas, in pixels
	Shapes []Shape

	vertices []Vertex
	rings    []Ring
	stops    []Stop
	overlay  overlay
}

// A Shape is a filled polygon.
type Shape struct {
	// ID names the same part of the picture in every frame of a clip. IDs
	// increase from the bottom of a scene to its top.
	ID      int
	Polygon Polygon
	Paint   Paint
	Alpha   uint8
}

// UsesInk reports whether s is painted with the ink.
func (s *Shape) UsesInk() bool { return s.Paint.Kind == InkPaint }

// Reset empties s and gives it a canvas of the given side.
func (s *Scene) Reset(side int) {
	s.Side = side
	s.Shapes, s.vertices, s.rings, s.stops = s.Shapes[:0], s.vertices[:0], s.rings[:0], s.stops[:0]
}

// Add puts a shape on top of the scene, unless it would paint nothing.
func (s *Scene) Add(shape Shape) {
	if shape.Alpha > 0 && len(shape.Polygon) > 0 {
		s.Shapes = append(s.Shapes, shape)
	}
}

// View returns the transform from body radii to the scene's vertices.
func (s *Scene) View() Affine {
	half := float64(s.Side) * Subpixels / 2
	return Affine{Point{X: half / Extent}, Point{Y: half / Extent}, Point{half, half}}
}

// Snap returns the polygon made of the given rings transformed by m, which
// usually ends in [Scene.View].
func (s *Scene) Snap(m Affine, rings ...[]Point) Polygon {
	first := len(s.rings)
	for _, ring := range rings {
		start := len(s.vertices)
		for _, p := range ring {
			s.vertices = append(s.vertices, m.Apply(p).Snap())
		}
		s.closeRing(start)
	}
	return s.polygon(first)
}

// Rectangle returns the clockwise polygon round b.
func (s *Scene) Rectangle(b Box) Polygon {
	first, start := len(s.rings), len(s.vertices)
	s.vertices = append(s.vertices, b.Min, Vertex{b.Max.X, b.Min.Y}, b.Max, Vertex{b.Min.X, b.Max.Y})
	s.closeRing(start)
	return s.polygon(first)
}

// Join returns the polygon that has the rings of both a and b.
func (s *Scene) Join(a, b Polygon) Polygon {
	first := len(s.rings)
	s.rings = append(append(s.rings, a...), b...)
	return s.polygon(first)
}

// closeRing makes a ring of the vertices from start on, if they enclose anything.
func (s *Scene) closeRing(start int) {
	ring := slices.Compact(s.vertices[start:])
	if n := len(ring); n > 1 && ring[0] == ring[n-1] {
		ring = ring[:n-1]
	}
	if len(ring) < 3 {
		s.vertices = s.vertices[:start]
		return
	}
	s.vertices = s.vertices[:start+len(ring)]
	s.rings = append(s.rings, slices.Clip(ring))
}

// polygon returns the rings from first on.
func (s *Scene) polygon(first int) Polygon { return slices.Clip(s.rings[first:]) }
