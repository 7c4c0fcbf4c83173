package motion

import (
	"math"

	"github.com/buddy-avatar/buddy/geometry"
)

// The exclamation mark at its natural size: a bar that joins two half-discs,
// and a dot.
const (
	markTop, markTopRadius       = -0.650, 0.146
	markBottom, markBottomRadius = 0.184, 0.078
	markDotY, markDotRadius      = 0.506, 0.121

	// smallMarkScale is chosen for legibility: at 16 px the bar is then 2 px wide.
	smallMarkScale = 1.5
)

// A dotStyle gives the dots' proportions, and how far they pulse.
type dotStyle struct{ radius, pitch, swell, dimmest float64 }

var (
	boldDots = dotStyle{radius: 0.28, pitch: 0.88, swell: 0.20, dimmest: 0.72}
	slimDots = dotStyle{radius: 0.165, pitch: 0.544, swell: 0.32, dimmest: 0.55}
)

const (
	pulsePeriod = 1.4
	dotsY       = -0.068
)

func (a *Avatar) markScale() float64 { return geometry.Lerp(1, smallMarkScale, a.smallness()) }

func (a *Avatar) dotStyle() dotStyle {
	if a.options.SlimDots {
		return slimDots
	}
	return boldDots
}

// blockedLoop is the exclamation mark, which does not move.
func (a *Avatar) blockedLoop() Motion {
	return Motion{at: func(p *Pose, _ float64) {
		a.showSymbol(p, Symbol{IsMark: true, Scale: a.markScale(), Alpha: 1})
	}}
}

// thinkingLoop sends a pulse through three dots from left to right.
func (a *Avatar) thinkingLoop() Motion {
	style := a.dotStyle()
	show := func(p *Pose, j int, pulse, bob float64) {
		a.showSymbol(p, Symbol{
			Centre: geometry.Point{X: float64(j-1) * style.pitch, Y: dotsY + bob},
			Scale:  style.radius * (1 + style.swell*pulse),
			Alpha:  geometry.Lerp(style.dimmest, 1, pulse),
			slot:   1 + j,
		})
	}
	return Motion{
		length: seconds(pulsePeriod),
		at: func(p *Pose, t float64) {
			for j := range 3 {
				phase := t/pulsePeriod - float64(j)/3
				show(p, j, (1-wave(phase, 1))/2, 0.03*wave(phase+0.3*float64(j), 1))
			}
		},
		still: func(p *Pose) {
			for j, pulse := range [3]float64{0, 1, 0} {
				show(p, j, pulse, 0)
			}
		},
		poster: fixed(pulsePeriod / 12), // the middle dot's peak
	}
}

func (a *Avatar) showSymbol(p *Pose, s Symbol) {
	p.Symbols = append(p.Symbols, s)
	if a.options.KeepBody {
		p.Figure.stand()
	}
}

// entering returns s as it is a share k of the way through its entrance.
func (s Symbol) entering(k float64) Symbol {
	if s.IsMark {
		s.Scale *= easeOut(k)
		s.Alpha *= min(k/0.55, 1)
	} else {
		s.Scale *= geometry.Lerp(0.35, 1, k)
		s.Alpha *= easeOut(k)
	}
	return s
}

// ontoBody returns the transform that fits a symbol where the face would be.
func (a *Avatar) ontoBody(s Symbol) geometry.Affine {
	style := a.dotStyle()
	// The shares of the room are chosen by eye. The dots need nearly all of it
	// to stay apart at 24 px.
	share, extent, middle := 0.84, style.pitch+style.radius*(1+style.swell), dotsY
	if s.IsMark {
		share, extent, middle = geometry.Lerp(0.62, 0.76, a.smallness()), -markTop*a.markScale(), 0
	}
	scale := share * a.options.Body.Room() / extent
	return geometry.Place(geometry.Point{X: scale, Y: scale}, 0, a.options.Body.Face().Centre.Sub(geometry.Point{Y: middle * scale}))
}

// symbol returns the outline of a symbol, transformed by m.
func (a *Avatar) symbol(s *geometry.Scene, p *Pose, symbol Symbol, m geometry.Affine) geometry.Polygon {
	m = geometry.Place(geometry.Point{X: symbol.Scale, Y: symbol.Scale}, 0, symbol.Centre).Then(m)
	// Flattening for the largest size gives every frame the same points.
	if !symbol.IsMark {
		style := a.dotStyle()
		p.points = geometry.AppendCircle(p.points[:0], geometry.Point{}, 1, a.tolerance/(style.radius*(1+style.swell)))
		return s.Snap(m, p.points)
	}
	tolerance := a.tolerance / a.markScale()
	halfDisc := func(dst []geometry.Point, y, arm float64) []geometry.Point {
		return geometry.AppendArc(dst, geometry.Point{Y: y}, geometry.Point{X: arm}, math.Pi, tolerance)
	}
	p.points = halfDisc(p.points[:0], markTop+markTopRadius, -markTopRadius)
	p.points = halfDisc(p.points, markBottom-markBottomRadius, markBottomRadius)
	bar := len(p.points)
	p.points = geometry.AppendCircle(p.points, geometry.Point{Y: markDotY}, markDotRadius, tolerance)
	return s.Snap(m, p.points[:bar], p.points[bar:])
}
