package outline

import "github.com/tdewolff/canvas"

// path returns the geometry of a path or basic shape, and nil for other elements.
func (a *attributes) path() *canvas.Path {
	switch a.name {
	case "path":
		if !a.uses("d") {
			return new(canvas.Path)
		}
		path, err := canvas.ParseSVGPath(a.attrs["d"])
		if err != nil {
			a.fail("%q", err.Error())
		}
		return path
	case "rect":
		corner := a.position("x", "y")
		return roundedBox(box{corner, corner.Add(a.position("width", "height"))}, a.radii())
	case "circle":
		r := a.length("r", a.diagonal(), 0)
		return ellipse(a.position("cx", "cy"), xy(r, r))
	case "ellipse":
		return ellipse(a.position("cx", "cy"), a.radii())
	case "line":
		return polyline(a.position("x1", "y1"), a.position("x2", "y2"))
	case "polyline", "polygon":
		v, ok := parseNumbers(a.attrs["points"])
		if !ok {
			a.bad("points")
		}
		points := make([]point, len(v)/2)
		for i := range points {
			points[i] = xy(v[2*i], v[2*i+1])
		}
		path := polyline(points...)
		if a.name == "polygon" {
			path.Close()
		}
		return path
	}
	return nil
}

// radii returns rx and ry, either of which stands in for the other.
func (a *attributes) radii() point {
	rx := a.length("rx", a.viewport.X, a.length("ry", a.viewport.Y, 0))
	return xy(rx, a.length("ry", a.viewport.Y, rx))
}

func polyline(points ...point) *canvas.Path {
	path := new(canvas.Path)
	for i, p := range points {
		if i == 0 {
			path.MoveTo(p.X, p.Y)
		} else {
			path.LineTo(p.X, p.Y)
		}
	}
	return path
}

func ellipse(centre, radii point) *canvas.Path {
	return roundedBox(box{centre.Sub(radii), centre.Add(radii)}, radii)
}

func roundedBox(b box, radii point) *canvas.Path {
	path := new(canvas.Path)
	if b.empty() {
		return path
	}
	rx, ry := min(radii.X, b.size().X/2), min(radii.Y, b.size().Y/2)
	if rx <= 0 || ry <= 0 {
		rx, ry = 0, 0
	}
	// From each corner, the ways to the start and the end of its arc.
	arms := [...]point{xy(0, ry), xy(rx, 0), xy(-rx, 0), xy(0, ry), xy(0, -ry), xy(-rx, 0), xy(rx, 0), xy(0, -ry)}
	path.MoveTo(b.min.X, b.min.Y+ry)
	for i, corner := range b.corners() {
		from, to := corner.Add(arms[2*i]), corner.Add(arms[2*i+1])
		path.LineTo(from.X, from.Y)
		path.ArcTo(rx, ry, 0, false, true, to.X, to.Y)
	}
	path.Close()
	return path
}
