// Package quant chooses palettes and maps pixels to them: opaque ones for GIF,
// and ones with alpha for WebP and APNG.
package quant

import "github.com/buddy-avatar/buddy/raster/internal/pixel"

// A colour is a pixel in a space where the squared distance between two is their
// mean squared error on a white page and on a dark one. White counts twice, since
// the ribbons are light and a GIF's error too is least there. It is the pixel
// blended with the mean of the pages, and its transparency times √3 times their
// standard deviation. An opaque pixel is just its red, green and blue.
type colour struct{ r, g, b, t int32 }

const (
	pageGrey        = 177
	maxTransparency = 190
)

func colourOf(p pixel.Pixel) colour {
	if p >= pixel.Opaque {
		return opaqueColour(p)
	}
	c := opaqueColour(onPage(p))
	c.t = transparency(p.Alpha())
	return c
}

func onPage(p pixel.Pixel) pixel.Pixel { return pixel.Pixel(pageGrey*0x010101).Mix(p, p.Alpha()) }

func transparency(alpha uint32) int32 { return int32(pixel.Scale(0xff-alpha, maxTransparency)) }

// pixel returns a pixel near c. Its channels are multiples of step, or 255.
func (c colour) pixel(step int32) pixel.Pixel {
	// rounded returns a/b.
	rounded := func(a, b int32) pixel.Pixel {
		return pixel.Pixel(min(max((2*a+b*step)/(2*b*step)*step, 0), 0xff))
	}
	alpha := int32(rounded((maxTransparency-c.t)*0xff, maxTransparency))
	if alpha == 0 {
		return 0
	}
	channel := func(v int32) pixel.Pixel { return rounded(pageGrey*alpha+(v-pageGrey)*0xff, alpha) }
	return channel(c.r) | channel(c.g)<<8 | channel(c.b)<<16 | pixel.Pixel(alpha)<<24
}

func (c colour) channels() [4]int32 { return [4]int32{c.r, c.g, c.b, c.t} }

// distance returns the squared distance between two colours.
func (c colour) distance(d colour) int32 {
	r, g, b, t := c.r-d.r, c.g-d.g, c.b-d.b, c.t-d.t
	return r*r + g*g + b*b + t*t
}

// Distance returns the squared distance between two pixels, whatever their alpha.
func Distance(p, q pixel.Pixel) int32 { return opaqueColour(p).distance(opaqueColour(q)) }

func opaqueColour(p pixel.Pixel) colour {
	return colour{r: int32(p & 0xff), g: int32(p >> 8 & 0xff), b: int32(p >> 16 & 0xff)}
}

// rank is a colour's place from cold to warm, the direction in which ribbons
// and inks were measured to be most spread out. Colours whose ranks differ by d
// are at a squared distance of at least d²/rankNorm.
func (c colour) rank() int32 { return 2*c.r - c.b + 0xff }

const rankNorm, maxRank = 2*2 + 1, 3 * 0xff
