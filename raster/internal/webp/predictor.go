package webp

import (
	"bytes"
	"image"
	"math/bits"
	"slices"

	"github.com/buddy-avatar/buddy/raster/internal/pixel"
)

const (
	tileBits = 3
	tileSide = 1 << tileBits
)

// The format's modes that predict a pixel to be one of its neighbours. A tile
// takes the one that runs along its edges.
const (
	fromLeft = 1 + iota
	fromTop
	fromTopRight
	fromTopLeft
)

// A predictor turns pixels into their differences from a neighbour.
type predictor struct {
	modes     []byte // for each tile
	columns   int    // of tiles
	residuals []byte // for each pixel

	busy      []int         // the tiles of a band where a pixel differs from the one above
	row, last []pixel.Pixel // as the decoder will have them, with one to spare at each end
}

// predict fills in the modes and residuals for an area of m. Unless it must be
// exact, a fully transparent pixel takes the colour that is predicted for it.
func (p *predictor) predict(m *image.NRGBA, area image.Rectangle, exact bool) {
	width, height := area.Dx(), area.Dy()
	p.columns, p.modes = (width+tileSide-1)/tileSide, p.modes[:0]
	p.residuals = append(p.residuals[:0], make([]byte, width*height*pixel.Size)...)
	p.row, p.last = slices.Grow(p.row[:0], width+2)[:width+2], slices.Grow(p.last[:0], width+2)[:width+2]
	hidden := pixel.Pixel(1) // pixels below this take the predicted colour
	if exact {
		hidden = 0
	}

	pix := m.Pix[m.PixOffset(area.Min.X, area.Min.Y):]
	for top := 0; top < height; top += tileSide {
		bottom := min(top+tileSide, height)
		modes := p.chooseModes(pix, m.Stride, width, max(top, 1), bottom)
		for y := top; y < bottom; y++ {
			src, dst := pix[y*m.Stride:][:width*pixel.Size], p.residuals[y*width*pixel.Size:][:width*pixel.Size]
			row := p.row[1:]
			if y == 0 {
				p.row[0] = pixel.Opaque
				predictSpan(dst, src, row[:width], p.row, hidden)
				continue
			}
			// Outside the busy tiles this row is the last one, and its residuals are zero.
			copy(p.last, p.row)
			predictSpan(dst, src, row[:1], p.last[1:], hidden)
			p.last[width+1] = row[0] // what the format takes for the last pixel's top right
			for _, tile := range p.busy {
				from, to := max(tile*tileSide, 1), min((tile+1)*tileSide, width)
				neighbours := p.row[from:]
				if mode := modes[tile]; mode != fromLeft {
					neighbours = p.last[from+[...]int{fromTop: 1, fromTopRight: 2, fromTopLeft: 0}[mode]:]
				}
				predictSpan(dst[from*pixel.Size:], src[from*pixel.Size:], row[from:to], neighbours, hidden)
			}
		}
	}
}

// predictSpan writes the residuals of some pixels, and what they decode to.
func predictSpan(dst, src []byte, decoded, neighbours []pixel.Pixel, hidden pixel.Pixel) {
	neighbours = neighbours[:len(decoded)]
	for i := range decoded {
		p, guess := pixel.At(src, i), neighbours[i]
		if p < hidden {
			p = guess &^ pixel.Opaque
		}
		decoded[i] = p
		subtract(p, guess).Store(pixel.Place(dst, i))
	}
}

// chooseModes appends the modes for a band of rows, returns them, and lists its busy tiles.
func (p *predictor) chooseModes(pix []byte, stride, width, top, bottom int) []byte {
	p.busy = p.busy[:0]
	for tile := range p.columns {
		from, to := tile*tileSide*pixel.Size, min((tile+1)*tileSide, width)*pixel.Size
		mode := byte(fromTop)
		for y := top; y < bottom; y++ {
			if at := y * stride; !bytes.Equal(pix[at+from:at+to], pix[at-stride+from:at-stride+to]) {
				mode = bestMode(pix, stride, max(from, pixel.Size), min(to, (width-1)*pixel.Size), top, bottom)
				p.busy = append(p.busy, tile)
				break
			}
		}
		p.modes = append(p.modes, mode)
	}
	return p.modes[len(p.modes)-p.columns:]
}

// bestMode returns the mode that costs least between two byte offsets of some rows.
// Every other row tells enough.
func bestMode(pix []byte, stride, from, to, top, bottom int) byte {
	var left, up, upRight, upLeft int
	for y := top; y < bottom; y += 2 {
		for at := y*stride + from; at < y*stride+to; at += pixel.Size {
			here, above := (*[8]byte)(pix[at-pixel.Size:]), (*[12]byte)(pix[at-stride-pixel.Size:])
			p, l := pixel.Load(here[4:]), pixel.Load(here[:])
			tl, t, tr := pixel.Load(above[:]), pixel.Load(above[4:]), pixel.Load(above[8:])
			if (p^l)|(p^tl)|(p^t)|(p^tr) != 0 {
				left, up, upRight, upLeft = left+cost(p, l), up+cost(p, t), upRight+cost(p, tr), upLeft+cost(p, tl)
			}
		}
	}
	up -= 8 // the mode of most tiles is cheaper to store
	return byte(min(left<<3|fromLeft, up<<3|fromTop, upRight<<3|fromTopRight, upLeft<<3|fromTopLeft) & 7)
}

// cost estimates the half bits of p's residual.
func cost(p, guess pixel.Pixel) int {
	const unknownColour = 20
	d := subtract(p, guess)
	channel := func(shift int) int { return int(residualCosts[uint8(d>>shift)]) }
	switch {
	case p == 0:
		return channel(24)
	case guess == 0:
		return channel(24) + unknownColour
	}
	return channel(24) + channel(16) + channel(8) + channel(0)
}

// residualCosts is the length of each signed byte's square.
var residualCosts = func() (costs [0x100]uint8) {
	for i := range costs {
		costs[i] = uint8(bits.Len(uint(int(int8(i)) * int(int8(i)))))
	}
	return costs
}()
