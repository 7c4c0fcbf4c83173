package raster

import (
	"testing"

	"pgregory.net/rapid"
)

func TestNoColourOfAPaletteIsNearerThanItsNearest(t *testing.T) {
	channel := rapid.OneOf(rapid.Int32Range(0, 0xff), rapid.Int32Range(0xfd, 0xff)) // scores are largest at the corners
	colour := rapid.Custom(func(t *rapid.T) rgb { return rgb{channel.Draw(t, "r"), channel.Draw(t, "g"), channel.Draw(t, "b")} })
	rapid.Check(t, func(t *rapid.T) {
		colours := rapid.SliceOfN(colour, 1, maxColours).Draw(t, "palette")
		var p palette
		p.set(colours)
		for _, want := range append(rapid.SliceOfN(colour, 20, 20).Draw(t, "wanted"), colours...) {
			got := p.colours[p.nearest(want)]
			for _, c := range colours {
				if c.distance(want) < got.distance(want) {
					t.Fatalf("the nearest to %v is %v, but %v is nearer", want, got, c)
				}
			}
		}
	})
}
