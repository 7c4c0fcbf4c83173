package decode

import "image"

// fromYCbCr converts a picture as libjpeg and libwebp do. Where chroma has half
// the resolution they interpolate it, while image.YCbCr repeats it, which is off
// by dozens of levels along a coloured edge.
func fromYCbCr(m *image.YCbCr, interpolate bool, toRGB func(y, cb, cr uint8) (r, g, b uint8)) *Bitmap {
	b := newBitmap(m.Rect.Size(), shallow)
	ratio := m.SubsampleRatio
	halfX := interpolate && (ratio == image.YCbCrSubsampleRatio420 || ratio == image.YCbCrSubsampleRatio422)
	halfY := interpolate && (ratio == image.YCbCrSubsampleRatio420 || ratio == image.YCbCrSubsampleRatio440)
	// neighbour returns a position under the second nearest chroma sample.
	neighbour := func(at, size int, halved bool) int {
		if !halved {
			return at
		}
		return min(max(at-1+at%2*2, 0), size-1)
	}
	near, far := make([]int, b.Size.X), make([]int, b.Size.X)
	for x := range near {
		near[x], far[x] = m.COffset(x, 0), m.COffset(neighbour(x, b.Size.X, halfX), 0)
	}
	for y := range b.Size.Y {
		row, other := m.COffset(0, y), m.COffset(0, neighbour(y, b.Size.Y, halfY))
		for x, luma := range m.Y[y*m.YStride:][:b.Size.X] {
			mix := func(c []uint8) uint8 {
				return uint8((9*int(c[row+near[x]]) + 3*int(c[row+far[x]]) + 3*int(c[other+near[x]]) + int(c[other+far[x]]) + 8) / 16)
			}
			p := b.Pix[(y*b.Size.X+x)*shallow:][:shallow]
			p[0], p[1], p[2] = toRGB(luma, mix(m.Cb), mix(m.Cr))
			p[3] = 0xff
		}
	}
	return b
}

// videoRangeToRGB converts lossy WebP, whose luma runs from 16 to 235 (BT.601), with
// libwebp's precision: coefficients of 14 bits, and products cut to 6.
func videoRangeToRGB(y, cb, cr uint8) (r, g, b uint8) {
	times := func(v uint8, coefficient int) int { return int(v) * coefficient >> 8 }
	channel := func(v int) uint8 { return uint8(min(max(v>>6, 0), 0xff)) }
	luma := times(y, 19077)
	return channel(luma + times(cr, 26149) - 14234), channel(luma - times(cb, 6419) - times(cr, 13320) + 8708), channel(luma + times(cb, 33050) - 17685)
}

// fullRangeToRGB converts JPEG. It rounds to nearest as libjpeg does, where
// color.YCbCrToRGB rounds dark colours down and bright ones up.
func fullRangeToRGB(y, cb, cr uint8) (r, g, b uint8) {
	channel := func(chroma int) uint8 { return uint8(min(max(int(y)+(chroma+1<<15)>>16, 0), 0xff)) }
	u, v := int(cb)-128, int(cr)-128
	return channel(91881 * v), channel(-22554*u - 46802*v), channel(116130 * u)
}
