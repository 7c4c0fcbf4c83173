package quant

import (
	"image"
	"slices"
	"sync/atomic"

	"github.com/buddy-avatar/buddy/raster/internal/pixel"
)

// An Image is an area of a frame in a reducer's colours.
type Image struct {
	Indices []byte // row after row

	reducer *Reducer
	pixels  [0x100]pixel.Pixel // by index
	colours [0x100]colour
	sums    [0x100]sum

	source []byte // from the area's corner on
	stride int
	width  uint32
}

// A sum adds up the first few pixels that have an index, each blended with the page.
type sum struct {
	pixel.Lanes
	count int32
}

const maxSummed = 0x100 // which fills a lane

// NewImage returns an image for one goroutine to reuse.
func (r *Reducer) NewImage() *Image {
	m := &Image{reducer: r}
	copy(m.pixels[:], r.pixels)
	copy(m.colours[:], r.colours)
	return m
}

// Palette yields each index and its colour.
func (m *Image) Palette(yield func(uint8, pixel.Pixel) bool) {
	for index := range m.reducer.pixels {
		if !yield(uint8(index), m.pixels[index]) {
			return
		}
	}
}

// Reduce makes m an area of src, with the nearest colour for each pixel. m goes
// on reading src.
func (m *Image) Reduce(src *image.NRGBA, area image.Rectangle) {
	width := area.Dx()
	m.source, m.stride, m.width = src.Pix[src.PixOffset(area.Min.X, area.Min.Y):], src.Stride, uint32(width)
	m.Indices = slices.Grow(m.Indices[:0], width*area.Dy())[:width*area.Dy()]
	clear(m.sums[:])
	for y := range area.Dy() {
		m.reduceRow(m.Indices[y*width:][:width], pixel.Row(src, area, area.Min.Y+y))
	}
}

func (m *Image) reduceRow(dst, row []byte) {
	known := m.reducer.known
	for i := 0; i < len(dst); {
		p := pixel.At(row, i)
		b := bucket(p)
		entry := atomic.LoadUint32(&known[b/2]) >> (b % 2 * 16)
		index := uint8(entry)
		if entry&isKnown == 0 {
			index = m.reducer.search(p)
		}
		if pixel.IsFlat(row, i, p) {
			if p < pixel.Opaque && p != m.reducer.pixels[index] { // a fading shape shows every step of alpha
				index = uint8(m.reducer.nearest(colourOf(p)))
			}
			i = pixel.FillRun(dst, row, i, index)
			continue
		}
		if s := &m.sums[index]; s.count < maxSummed {
			s.Lanes += (onPage(p)&^pixel.Opaque | p&pixel.Opaque).Spread()
			s.count++
		}
		dst[i] = index
		i++
	}
}

// Fit moves colours to the mean of their pixels, for a format in which each frame
// has its own palette. It leaves alone what the eye could follow from frame to
// frame: flat colours, their rims, large areas and all that is nearly right.
func (m *Image) Fit() {
	const nearlyRight = 8
	r := m.reducer
	for i, c := range r.colours {
		m.pixels[i], m.colours[i] = r.pixels[i], c
		s := m.sums[i]
		if s.count == 0 || s.count == maxSummed || r.steady[i] {
			continue
		}
		lane := func(shift int) int32 { return (int32(uint16(s.Lanes>>shift)) + s.count/2) / s.count }
		mean := colour{lane(0), lane(32), lane(16), transparency(uint32(lane(48)))}
		if mean.distance(c) > nearlyRight {
			m.pixels[i] = mean.pixel(r.step)
			m.colours[i] = colourOf(m.pixels[i])
		}
	}
}

// Slack returns the error that one copy of earlier pixels may add, in all.
func (m *Image) Slack() int32 { return m.reducer.slack }

// Swap gives pixel i another index if that adds less error than is left of a
// slack, which it then lowers. A pinned colour is never given up.
func (m *Image) Swap(i int, index uint8, slack *int32) bool {
	nearest := m.Indices[i]
	// The first test of distance is rough, and spares reading the source.
	if m.reducer.pinned[nearest] || m.colours[nearest].distance(m.colours[index]) > 9**slack {
		return false
	}
	c := colourOf(pixel.Load(m.source[int(uint32(i)/m.width)*m.stride+int(uint32(i)%m.width)*pixel.Size:]))
	added := m.colours[index].distance(c) - m.colours[nearest].distance(c)
	if added >= *slack {
		return false
	}
	m.Indices[i], *slack = index, *slack-added
	return true
}

// Lengthen swaps indices so that runs last longer.
func (m *Image) Lengthen() {
	slack := m.Slack()
	for i := 1; i < len(m.Indices); i++ {
		i += pixel.CommonPrefix(m.Indices[i:], m.Indices[i-1:])
		if i < len(m.Indices) && (i < 2 || m.Indices[i-2] != m.Indices[i-1] || !m.Swap(i, m.Indices[i-1], &slack)) {
			slack = m.Slack()
		}
	}
}
