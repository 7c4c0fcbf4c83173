package motion

import (
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

// formPoints is enough for the tightest corner of a named body to look round at 512 px.
const formPoints = 256

// A form is a silhouette that a figure can take.
type form struct {
	body *geometry.Body
	ring []geometry.Point // formPoints of them, evenly spaced from the top
}

func newForm(body *geometry.Body, tolerance float64) *form {
	ring := body.Outline(tolerance)[0]
	// Points that start from the same place travel least.
	start, top := 0, geometry.Point{Y: -geometry.Extent}
	even := appendEvenly(nil, ring, formPoints)
	for i, p := range even {
		if p.Sub(top).Len() < even[start].Sub(top).Len()-1e-9 {
			start = i
		}
	}
	return &form{body, slices.Concat(even[start:], even[:start])}
}

// forms returns an animation's shapes. It returns none for a logo with holes,
// several parts or colours of its own, which no other outline could carry.
func (a *Avatar) forms(shapes []Key[string]) (keys []Key[*form]) {
	if len(a.skin.outline) != 1 || a.skin.Fill.Original || a.options.Body.Face().Floats() {
		return nil
	}
	made := map[string]*form{}
	for _, key := range shapes {
		if made[key.To] == nil {
			if body, err := geometry.ParseBody(key.To); err == nil {
				made[key.To] = newForm(body, a.tolerance)
			} else {
				made[key.To] = a.ownForm()
			}
		}
		keys = append(keys, Key[*form]{key.At, made[key.To], key.Ease})
	}
	return keys
}

// showFaceBetween is [Avatar.showFace] on a body on its way through some forms.
func (a *Avatar) showFaceBetween(p *Pose, forms []Key[*form], c clock, eyes [2]geometry.Eye, look geometry.Look) {
	from, to, k := between(forms, c)
	k = geometry.Clamp(k, 0, 1)
	other := emptyPose(p.inputs)
	defer poses.Put(other)
	p.showFace(from.body, eyes, look, a.tolerance)
	other.showFace(to.body, eyes, look, a.tolerance)

	f := &p.Figure
	f.Narrowing = geometry.Lerp(f.Narrowing, other.Figure.Narrowing, k)
	for i := range f.Eyes {
		eye, end := &f.Eyes[i], &other.Figure.Eyes[i]
		eye.Visible, eye.Centre, eye.Scale = eye.Visible || end.Visible, eye.Centre.Lerp(end.Centre, k), eye.Scale.Lerp(end.Scale, k)
		for j, point := range end.Outline { // the same eye has the same points on any body
			eye.Outline[j] = eye.Outline[j].Lerp(point, k)
		}
	}
	for i, own := range a.ownForm().ring {
		f.reshape = append(f.reshape, from.ring[i].Lerp(to.ring[i], k).Sub(own))
	}
}

// blendShape makes f's shape that of old at t = 0 and leaves it be at t = 1.
func (f *Figure) blendShape(old *Figure, t float64) {
	if len(f.reshape) == 0 && len(old.reshape) > 0 {
		f.reshape = append(f.reshape, make([]geometry.Point, formPoints)...)
	}
	for i, step := range f.reshape {
		var was geometry.Point
		if len(old.reshape) > 0 {
			was = old.reshape[i]
		}
		f.reshape[i] = was.Lerp(step, t)
	}
}

// silhouette returns the outline of a pose's figure, before it is placed.
func (a *Avatar) silhouette(p *Pose) [][]geometry.Point {
	if len(p.Figure.reshape) == 0 {
		return a.skin.outline
	}
	ring := p.reshaped[0][:0]
	for i, own := range a.ownForm().ring {
		ring = append(ring, own.Add(p.Figure.reshape[i]))
	}
	p.reshaped[0] = ring
	return p.reshaped[:]
}
