package outline

import (
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

// isShadow reports whether l is a shadow or a glow: blurred, fading to nothing, or
// a thin wash of black.
func (l *layer) isShadow() bool {
	const (
		thin = 0.35
		dark = 0x60
	)
	stops := l.fill.Stops
	unseen := func(s geometry.Stop) bool { return share(s.Color.A) < faint }
	switch c := l.fill.Color; {
	case l.blurred, l.fill.Kind == geometry.RadialPaint && unseen(stops[len(stops)-1]):
		return true
	case l.alpha*peak(&l.fill) > thin:
		return false
	default:
		return slices.ContainsFunc(stops, unseen) || l.fill.Kind == geometry.SolidPaint && max(c.R, c.G, c.B) < dark
	}
}

// solid returns the layers that are not shadows, or all if they all are.
func solid(layers []layer) []layer {
	if kept := slices.DeleteFunc(slices.Clone(layers), func(l layer) bool { return l.isShadow() }); len(kept) > 0 {
		return kept
	}
	return layers
}

// onBody returns the layers cut down to the page, and shadows to the body that
// they fall on. Those that lie under all of it are left out.
func (t *tracer) onBody(layers []layer, silhouette []ring) ([]layer, error) {
	first := slices.IndexFunc(layers, func(l layer) bool { return !l.isShadow() })
	layers = slices.Clone(layers[max(first, 0):])
	for i := range layers {
		region := []ring{t.window.Corners()}
		if l := &layers[i]; first >= 0 && l.isShadow() {
			if region = silhouette; l.blurred {
				l.alpha /= 2 // its edge is sharp now, and would stand out
			}
		}
		if err := t.clip(layers[i:i+1], region); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(layers, func(l layer) bool { return len(l.rings) == 0 }), nil
}
