package vitals

import (
	"image/color"

	"github.com/buddy-avatar/buddy/geometry"
)

// An appearance is how a tier shows. Its colours suit light and dark pages alike.
type appearance struct {
	mood         string
	bright, deep color.NRGBA
}

func (t tier) appearance() appearance {
	switch t {
	case tierOK:
		return appearance{"happy", rgb(0x4ade80), rgb(0x0d9f7c)}
	case tierMid:
		return appearance{"drowsy", rgb(0xfcc934), rgb(0xe8900c)}
	case tierBad:
		return appearance{"scared", rgb(0xff7a66), rgb(0xe11d54)}
	}
	return appearance{"confused", grey, grey}
}

var grey = rgb(0x8b919c)

func (a appearance) middle() color.NRGBA { return blend(a.bright, a.deep, 0.5) }

func (a appearance) gradient(from, to geometry.Point) geometry.Paint {
	const parts = 4
	g := geometry.Paint{Kind: geometry.LinearPaint, From: from.Snap(), To: to.Snap()}
	for i := range int32(parts + 1) {
		g.Stops = append(g.Stops, geometry.Stop{Offset: i * geometry.MaxOffset / parts, Color: blend(a.bright, a.deep, float64(i)/parts)})
	}
	return g
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

func blend(a, b color.NRGBA, t float64) color.NRGBA {
	channel := func(a, b uint8) uint8 { return uint8(geometry.Round(geometry.Lerp(float64(a), float64(b), t))) }
	return color.NRGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), 0xff}
}
