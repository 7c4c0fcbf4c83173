package quant

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/buddy-avatar/buddy/raster/internal/pixel"
)

func TestNoColourOfAPaletteIsNearerThanItsNearest(t *testing.T) {
	channel := rapid.OneOf(rapid.Uint32Range(0, 0xff), rapid.Uint32Range(0xfd, 0xff)) // scores are largest at the corners
	some := rapid.Custom(func(t *rapid.T) colour {
		return colourOf(pixel.Pixel(channel.Draw(t, "r") | channel.Draw(t, "g")<<8 | channel.Draw(t, "b")<<16 | channel.Draw(t, "a")<<24))
	})
	rapid.Check(t, func(t *rapid.T) {
		colours := rapid.SliceOfN(some, 1, 256).Draw(t, "palette")
		var p palette
		p.set(colours)
		for _, want := range append(rapid.SliceOfN(some, 20, 20).Draw(t, "wanted"), colours...) {
			got := colours[p.nearest(want)]
			for _, c := range colours {
				if c.distance(want) < got.distance(want) {
					t.Fatalf("the nearest to %v is %v, but %v is nearer", want, got, c)
				}
			}
		}
	})
}
