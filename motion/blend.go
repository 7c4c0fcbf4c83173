package motion

import (
	"math"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

// copy makes f equal to old, in f's own memory.
func (f *Figure) copy(old *Figure) {
	eyes, reshape := f.Eyes, append(f.reshape[:0], old.reshape...)
	*f = *old
	f.reshape = reshape
	for i, eye := range old.Eyes {
		f.Eyes[i].Outline = append(eyes[i].Outline[:0], eye.Outline...)
	}
}

// blendFigure makes p's figure that of old at t = 0 and leaves it be at t = 1.
// nearRoll is a roll of p's own motion, the same throughout the blend.
func (p *Pose) blendFigure(old *Figure, t, nearRoll float64) {
	f := &p.Figure
	f.Alpha = geometry.Lerp(old.Alpha, f.Alpha, t)
	f.Scale = old.Scale.Lerp(f.Scale, t)
	f.Offset = old.Offset.Lerp(f.Offset, t)
	f.Narrowing = geometry.Lerp(old.Narrowing, f.Narrowing, t)
	f.blendShape(old, t)
	// The shortest way round could flip sides as the new motion leans. This is the
	// way through upright.
	turns := nearRoll - math.Remainder(nearRoll, fullTurn)
	f.Roll = geometry.Lerp(math.Remainder(old.Roll, fullTurn), f.Roll-turns, t)

	for i := range f.Eyes {
		switch eye, was := &f.Eyes[i], &old.Eyes[i]; {
		case !was.Visible:
			shrink(eye, eye, t)
		case len(eye.Outline) == 0: // a symbol has taken the face's place
			shrink(eye, was, 1-t)
		default: // an eye that turns away in mid change thins out as it goes
			p.morph(eye, was, t)
		}
	}
}

// shrink makes dst the eye scaled about its centre. A hole cannot fade.
func shrink(dst, eye *geometry.PlacedEye, scale float64) {
	resize(dst, eye, geometry.Point{X: scale, Y: scale})
}

// resize is shrink with a factor for each axis.
func resize(dst, eye *geometry.PlacedEye, scale geometry.Point) {
	outline, c := dst.Outline[:0], eye.Centre
	for _, p := range eye.Outline {
		outline = append(outline, geometry.Point{X: geometry.Lerp(c.X, p.X, scale.X), Y: geometry.Lerp(c.Y, p.Y, scale.Y)})
	}
	*dst = geometry.PlacedEye{Visible: eye.Visible, Centre: c, Scale: geometry.Point{X: eye.Scale.X * scale.X, Y: eye.Scale.Y * scale.Y}, Outline: outline}
}

// morph moves each point of an eye from its partner on the old one. Both
// outlines get the same number of evenly spaced points, paired so that they
// travel least.
func (p *Pose) morph(eye, was *geometry.PlacedEye, t float64) {
	// The old eye may be a blend itself, and must not double with every change in a row.
	const plenty = 512
	n := max(min(2*len(was.Outline), plenty), 2*len(eye.Outline))
	p.points = appendEvenly(appendEvenly(slices.Grow(p.points[:0], 2*n), was.Outline, n), eye.Outline, n)
	from, to := p.points[:n], p.points[n:]

	// The least sum of squared distances is the greatest sum of dot products.
	best, bestShift := math.Inf(-1), 0
	for shift := range n {
		sum := 0.0
		for i := 0; i < n; i += 1 + n/32 {
			sum += from[i].Sub(was.Centre).Dot(to[(i+shift)%n].Sub(eye.Centre))
		}
		if sum > best+1e-9 { // ties must not be settled by rounding
			best, bestShift = sum, shift
		}
	}
	eye.Outline = slices.Grow(eye.Outline[:0], n)
	for i, point := range from {
		eye.Outline = append(eye.Outline, point.Lerp(to[(i+bestShift)%n], t))
	}
	eye.Visible, eye.Centre, eye.Scale = true, was.Centre.Lerp(eye.Centre, t), was.Scale.Lerp(eye.Scale, t)
}

// appendEvenly appends n points at equal distances round a ring.
func appendEvenly(dst, ring []geometry.Point, n int) []geometry.Point {
	side := func(i int) float64 { return ring[(i+1)%len(ring)].Sub(ring[i]).Len() }
	perimeter := 0.0
	for i := range ring {
		perimeter += side(i)
	}
	i, along := 0, 0.0
	for range n {
		for along >= side(i) && i < len(ring)-1 {
			along -= side(i)
			i++
		}
		dst = append(dst, ring[i].Lerp(ring[(i+1)%len(ring)], along/max(side(i), math.SmallestNonzeroFloat64)))
		along += perimeter / float64(n)
	}
	return dst
}
