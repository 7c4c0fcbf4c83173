package svg

import "github.com/buddy-avatar/buddy/geometry"

// A bezier is a cubic curve: its start, two control points and its end.
type bezier [4]geometry.Point

// weights returns the shares that a curve's four points have in it at time t.
func weights(t float64) (w0, w1, w2, w3 float64) {
	u := 1 - t
	return u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t
}

func (c *bezier) at(t float64) geometry.Point {
	w0, w1, w2, w3 := weights(t)
	return c[0].Mul(w0).Add(c[1].Mul(w1)).Add(c[2].Mul(w2)).Add(c[3].Mul(w3))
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

// approach returns a time at which c is nearer to p than it is at t. The step is
// kept short, or a curve could loop away between two points unnoticed.
func (c *bezier) approach(p geometry.Point, t float64) float64 {
	const maxStep = 0.05
	const damping = 16 // at a cusp the step would be rounding noise, which processors disagree on
	u := 1 - t
	velocity := c[1].Sub(c[0]).Mul(3 * u * u).Add(c[2].Sub(c[1]).Mul(6 * u * t)).Add(c[3].Sub(c[2]).Mul(3 * t * t))
	step := p.Sub(c.at(t)).Dot(velocity) / (velocity.Dot(velocity) + damping)
	return geometry.Clamp(t+geometry.Clamp(step, -maxStep, maxStep), 0, 1)
}
