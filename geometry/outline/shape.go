package outline

// path returns the geometry of a path or basic shape, and nil for other elements.
func (a *attributes) path() *path {
	switch a.name {
	case "path":
		if !a.uses("d") {
			return new(path)
		}
		p, err := parsePath(a.attrs["d"])
		if err != nil {
			a.fail("%w", err)
		}
		return p
	case "rect":
		corner := a.position("x", "y")
		return roundedBox(boxAt(corner, a.position("width", "height")), a.radii())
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
		p := polyline(points...)
		if a.name == "polygon" {
			p.close()
		}
		return p
	}
	return nil
}

// radii returns rx and ry, either of which stands in for the other.
func (a *attributes) radii() point {
	rx := a.length("rx", a.viewport.X, a.length("ry", a.viewport.Y, 0))
	return xy(rx, a.length("ry", a.viewport.Y, rx))
}

func polyline(points ...point) *path {
	p := new(path)
	for i, to := range points {
		if i == 0 {
			p.moveTo(to)
		} else {
			p.lineTo(to)
		}
	}
	return p
}

func ellipse(centre, radii point) *path {
	return roundedBox(box{Min: centre.Sub(radii), Max: centre.Add(radii)}, radii)
}

func roundedBox(b box, radii point) *path {
	p := new(path)
	if b.Empty() {
		return p
	}
	rx, ry := min(radii.X, b.Size().X/2), min(radii.Y, b.Size().Y/2)
	if rx <= 0 || ry <= 0 {
		rx, ry = 0, 0
	}
	// From each corner, the ways to the start and the end of its arc.
	arms := [...]point{xy(0, ry), xy(rx, 0), xy(-rx, 0), xy(0, ry), xy(0, -ry), xy(-rx, 0), xy(rx, 0), xy(0, -ry)}
	p.moveTo(xy(b.Min.X, b.Min.Y+ry))
	for i, corner := range b.Corners() {
		from, to := corner.Add(arms[2*i]), corner.Add(arms[2*i+1])
		if i > 0 {
			p.lineTo(from)
		}
		if rx > 0 {
			p.arcTo(to, xy(rx, ry), 0, false, true)
		}
	}
	p.close()
	return p
}
