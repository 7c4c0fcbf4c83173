package outline

import (
	"math"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

// clip cuts layers down to a region.
func (t *tracer) clip(layers []layer, region []ring) (err error) {
	bounds := geometry.RectOf(region...)
	isBox := len(region) == 1 && area(region...) > (1-1e-6)*bounds.Size().X*bounds.Size().Y
	for i := range layers {
		switch l, b := &layers[i], geometry.RectOf(layers[i].rings...); {
		case b.Intersect(bounds).Empty():
			l.rings = nil
		case !isBox || !bounds.Grow(tolerance).Holds(b):
			if l.rings, err = t.intersect(l.rings, region); err != nil {
				return err
			}
		}
	}
	return nil
}

// mask cuts layers down to where a mask lets them show, and fades them as much as
// it does. A mask of several shades counts as its lightest wherever it is not dark.
func (t *tracer) mask(layers, mask []layer, kind maskKind) error {
	var stencils []stencil
	var strengths []float64
	for i := range mask {
		strength := 0.0
		for _, stop := range maskStops(&mask[i], kind) {
			strength = max(strength, share(stop.Color.A))
		}
		strengths = append(strengths, strength)
	}
	strongest := slices.Max(append(strengths, 0))
	for i, l := range mask {
		if shows := strengths[i] >= max(strongest/2, faint); shows || l.alpha*peak(&l.fill) > 0.5 {
			stencils = append(stencils, stencil{l.rings, !shows})
		}
	}
	region, err := t.stack(stencils)
	if err != nil {
		return err
	}
	for i := range layers {
		l := &layers[i]
		if len(mask) > 1 || len(mask[0].fill.Stops) == 0 || l.fill.Kind != geometry.SolidPaint {
			l.alpha *= strongest
			continue
		}
		// One colour that fades with a gradient is a gradient itself.
		fading := mask[0].fill
		fading.Stops = maskStops(&mask[0], kind)
		l.fill = inColor(fading, l.fill.Color)
	}
	return t.clip(layers, region)
}

// maskStops returns a layer's colours, with what each lets through as its alpha.
func maskStops(l *layer, kind maskKind) []geometry.Stop {
	stops := slices.Clone(l.fill.Stops)
	if len(stops) == 0 {
		stops = []geometry.Stop{{Color: sampler(&l.fill)(point{})}}
	}
	for i := range stops {
		c := &stops[i].Color
		strength := l.alpha * share(c.A)
		if kind == luminanceMask {
			strength *= luminance(*c)
		}
		c.A = level(strength)
	}
	return stops
}

// fadeAsOne cuts out of each layer those above it that have only the opacity of
// their group, so that it does not show through them.
func (t *tracer) fadeAsOne(layers []layer, opacity float64) (err error) {
	const most = 32 // the work grows with their square
	if len(layers) > most {
		return nil
	}
	for i := range layers {
		var above []ring
		bounds := geometry.RectOf(layers[i].rings...)
		for _, l := range layers[i+1:] {
			fades := slices.ContainsFunc(l.fill.Stops, func(s geometry.Stop) bool { return s.Color.A < math.MaxUint8 })
			if l.alpha*tie >= opacity && !fades && !l.blurred && !bounds.Intersect(geometry.RectOf(l.rings...)).Empty() {
				above = append(above, l.rings...)
			}
		}
		if len(above) > 0 {
			if layers[i].rings, err = t.subtract(layers[i].rings, above); err != nil {
				return err
			}
		}
	}
	return nil
}
