package motion

import (
	"cmp"
	"math"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
)

// Bounds on what an animation asks for, beyond which a figure stops making sense.
const (
	minStretch, maxStretch = 0.05, 20
	maxEyeLength           = 1.2
	minEyeWidth            = 0.01
	maxEyeCurl             = 240 * degree
)

// minBodyAlpha is the least opacity of a figure that an animation has faded out. It
// is still there for a change to blend with, as one that a symbol replaced is not.
const minBodyAlpha = 1e-9

func (n *Animation) loop(a *Avatar) Motion {
	length, props, forms := n.Length.Seconds(), withPathsWound(n.Props), a.forms(n.Body.Shape)
	return Motion{
		length: n.Length, rest: cmp.Or(n.Rest, n.Length), poster: fixed(wrap(n.Still.Seconds(), length)),
		at: func(p *Pose, t float64) {
			c := newClock(t, length, &p.inputs)
			a.showEyes(p, n, forms, c)
			n.Body.move(&p.Figure, c)
			a.confineFigure(p)
			a.showProps(p, props, c, 0)
		},
	}
}

func (b *Body) move(f *Figure, c clock) {
	scale, stretch := max(c.read(b.Scale, 1), 0), geometry.Clamp(c.read(b.Stretch, 1), minStretch, maxStretch)
	f.Alpha = geometry.Clamp(c.read(b.Opacity, 1), minBodyAlpha, 1)
	f.Scale = geometry.Point{X: scale / math.Sqrt(stretch), Y: scale * stretch} // a ball keeps its volume
	f.Roll = c.read(b.Roll, 0) * degree
	pivot := geometry.Point{Y: c.read(b.Pivot, 0) * scale}
	drift := pivot.Mul(stretch).Rotate(geometry.Polar(f.Roll)).Sub(pivot)
	f.Offset = geometry.Point{X: c.read(b.X, 0), Y: c.read(b.Y, 0)}.Sub(drift)
}

// showEyes stands the figure up, in its shape and with its eyes on.
func (a *Avatar) showEyes(p *Pose, n *Animation, forms []Key[*form], c clock) {
	e, own := &n.Eyes, 1-p.inputs.Gaze.Weight
	sides := [2]*Eye{&e.Left, &e.Right}
	var eyes [2]geometry.Eye
	for i, side := range sides {
		keys := side.Expression
		if len(keys) == 0 {
			keys = e.Expression
		}
		eyes[i] = side.expressed(keys, i, c)
		eyes[i].Centre.Y += gazeDrop * geometry.Clamp(c.read(e.Y, 0), -2, 2)
	}
	look := calmLook(c.read(n.Body.Turn, 0)*degree+own*gazeTurn*c.read(e.X, 0), geometry.Point{}, 1)
	// Eyes grow only as far as they have room, but may shrink to nothing.
	size := max(c.read(e.Size, 1), 0)
	look.Size = max(size, 1)
	if len(forms) > 0 {
		a.showFaceBetween(p, forms, c, eyes, look)
	} else {
		a.showFace(p, eyes, look)
	}

	p.blink = closure(e.Blinks, c)
	open := c.read(e.Open, 1) * (1 - p.blink)
	for i, side := range sides {
		scale := min(size, 1) * geometry.Clamp(c.read(side.Size, 1), 0, 2)
		lids := geometry.Clamp(open*c.read(side.Open, 1), 0, 1.5)
		eye := &p.Figure.Eyes[i]
		p.Figure.facing[i] = geometry.Clamp(1.2*eye.Scale.X/eye.Scale.Y-0.1, 0, 1)
		thinning := min(8*p.Figure.facing[i], 1) // to nothing, before it goes round the rim
		resize(eye, eye, geometry.Point{X: scale * thinning, Y: scale * geometry.Lerp(1-blinkDepth, 1, lids)})
	}
}

// closure returns how far the blinks that start at the given times have shut the eyes.
func closure(starts []time.Duration, c clock) (shut float64) {
	for _, at := range starts {
		shut = max(shut, blinks{at.Seconds(), c.period}.closure(c.t))
	}
	return shut
}

// expressed returns one eye on its way through some expressions.
func (e *Eye) expressed(keys []Key[Expression], side int, c clock) geometry.Eye {
	first, second, k := Neutral, Neutral, 0.0
	if len(keys) > 0 {
		first, second, k = between(keys, c)
	}
	k = geometry.Clamp(k, 0, 1)
	// Its own figures go on before the blend, which may swap the ends of an eye.
	from, to := e.shape(first.eyes()[side], c), e.shape(second.eyes()[side], c)
	eye := from.Lerp(to, k)
	// An upright eye that turned level would look cross on the way. It closes to
	// a dot instead, and opens again.
	pinch := 4 * k * (1 - k) * geometry.Smooth(3*math.Abs(math.Sin(to.Angle-from.Angle))-2)
	eye.Length, eye.Curl = geometry.Lerp(eye.Length, max(1.15*eye.Width, eye.Cap), pinch), eye.Curl*(1-pinch)
	// Any tighter and the inside of the bend would cross itself.
	tightest := min(maxEyeCurl, 1.8*eye.Length/eye.Width)
	eye.Curl = geometry.Clamp(eye.Curl, -tightest, tightest)
	return eye
}

// shape returns an expression's eye with the figures that e has of its own.
func (e *Eye) shape(eye geometry.Eye, c clock) geometry.Eye {
	eye.Centre.X = geometry.Clamp(c.read(e.X, eye.Centre.X), -1, 1)
	eye.Centre.Y = geometry.Clamp(c.read(e.Y, eye.Centre.Y), -1, 1)
	eye.Angle = c.read(e.Angle, eye.Angle/degree) * degree
	if e.Length != nil || e.Width != nil {
		eye.Length = geometry.Clamp(c.read(e.Length, 2*eye.Length), minEyeWidth, maxEyeLength) / 2
		eye.Width = geometry.Clamp(c.read(e.Width, 2*eye.Width), minEyeWidth, maxEyeLength) / 2
		eye.Cap = min(eye.Width, eye.Length)
	}
	eye.Curl = c.read(e.Curl, eye.Curl/degree) * degree
	return eye
}
