package track

import "github.com/buddy-avatar/buddy/geometry"

// A bezier is a cubic curve: its start, two control points and its end.
type bezier [4]geometry.Point

func line(from, to geometry.Point) bezier {
	return bezier{from, from.Lerp(to, 1.0/3), from.Lerp(to, 2.0/3), to}
}

// weights returns the shares that a curve's four points have in it at time t.
func weights(t float64) (w0, w1, w2, w3 float64) {
	u := 1 - t
	return u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t
}

func (c *bezier) at(t float64) geometry.Point {
	w0, w1, w2, w3 := weights(t)
	return c[0].Mul(w0).Add(c[1].Mul(w1)).Add(c[2].Mul(w2)).Add(c[3].Mul(w3))
}

// heading returns a vector along the curve at time t.
func (c *bezier) heading(t float64) geometry.Point {
	u := 1 - t
	return c[1].Sub(c[0]).Mul(u * u).Add(c[2].Sub(c[1]).Mul(2 * u * t)).Add(c[3].Sub(c[2]).Mul(t * t))
}

// fit moves the control points so that c passes the points at the given times,
// with the least squared error.
func (c *bezier) fit(points []geometry.Point, times []float64) {
	var s11, s12, s22 float64
	var r1, r2 geometry.Point
	for i, p := range points {
		w0, w1, w2, w3 := weights(times[i])
		rest := p.Sub(c[0].Mul(w0)).Sub(c[3].Mul(w3))
		s11, s12, s22 = s11+w1*w1, s12+w1*w2, s22+w2*w2
		r1, r2 = r1.Add(rest.Mul(w1)), r2.Add(rest.Mul(w2))
	}
	if determinant := s11*s22 - s12*s12; determinant > 1e-9 {
		c[1] = r1.Mul(s22).Sub(r2.Mul(s12)).Mul(1 / determinant)
		c[2] = r2.Mul(s11).Sub(r1.Mul(s12)).Mul(1 / determinant)
	}
}

// approach moves each time to where c is nearer to its point, and returns the
// square of the worst distance that is left. Steps are kept short, or a curve
// could loop away between two points unnoticed.
func (c *bezier) approach(points []geometry.Point, times []float64) (worst float64) {
	const maxStep = 0.05
	const damping = 4 // at a cusp the step would be rounding noise, which processors disagree on
	// As a polynomial, the curve is c[0] + b·t + a·t² + j·t³.
	b := c[1].Sub(c[0]).Mul(3)
	a := c[2].Sub(c[1]).Mul(3).Sub(b)
	j := c[3].Sub(c[0]).Sub(b).Sub(a)
	for i, p := range points {
		t, offset := times[i], p.Sub(c[0])
		miss := offset.Sub(j.Mul(t).Add(a).Mul(t).Add(b).Mul(t))
		velocity := j.Mul(3 * t).Add(a.Mul(2)).Mul(t).Add(b)
		t = geometry.Clamp(t+geometry.Clamp(miss.Dot(velocity)/(velocity.Dot(velocity)+damping), -maxStep, maxStep), 0, 1)
		miss = offset.Sub(j.Mul(t).Add(a).Mul(t).Add(b).Mul(t))
		if times[i] = t; miss.Dot(miss) > worst {
			worst = miss.Dot(miss)
		}
	}
	return worst
}
