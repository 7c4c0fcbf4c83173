package vitals

import (
	"math"

	"github.com/buddy-avatar/buddy/geometry"
)

// A ring shows a percentage, with a symbol in its middle.
type ring struct {
	Symbol  symbol `json:"symbol"`
	Percent int    `json:"percent"`
}

// A ring's measures, in pixels at scale 1.
const (
	ringSide   = 88
	ringWidth  = 9.0
	ringRadius = (ringSide - ringWidth) / 2 // to the middle of the stroke
)

func (r ring) tier() tier {
	switch r.Symbol {
	case unknownSymbol, noBatterySymbol:
		return unrated
	case mainsSymbol:
		return tierOK
	case batterySymbol:
		return tierOf(r.Percent > 40, r.Percent > 20)
	}
	return tierOf(r.Percent < 60, r.Percent < 85)
}

// draw adds r to a scene, centred on place's origin. The track is translucent,
// so the same scene serves light and dark pages.
func (r ring) draw(s *geometry.Scene, place geometry.Affine) {
	const edge, trackAlpha = ringSide / 2, 0x2a
	colors := r.tier().appearance()
	var track, arc figure
	track.circle(pt(0, 0), edge, ringWidth)
	switch {
	case r.Percent >= 100:
		arc = track
	case r.Percent > 0:
		// The round ends count towards the length, or 97% would look closed.
		const end = ringWidth / 2 / ringRadius
		sweep := max(2*math.Pi*float64(r.Percent)/100-2*end, 0)
		arc.arc(pt(0, 0), ringRadius, end-math.Pi/2, sweep, ringWidth)
	}
	gradient := colors.gradient(place.Apply(pt(edge/3, -edge)), place.Apply(pt(-edge/3, edge)))
	track.fill(s, place, geometry.Solid(colors.middle()), trackAlpha)
	arc.fill(s, place, gradient, 0xff)
	r.Symbol.figure(r.Percent).fill(s, place, geometry.Solid(blend(colors.bright, colors.deep, 0.75)), 0xff)
}
