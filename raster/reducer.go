package raster

import "encoding/binary"

// How a reducer shares out a palette, which also has the background and
// transparency. The rim of the ink is long and plain, so it gets the most levels
// of alpha; other translucent pixels are few, and their hue is hard to see.
const (
	solidColours = 144
	faintColours = 24
	faintLevels  = 5  // the steps from transparent to opaque
	inkLevels    = 15 // likewise
)

// A reducer maps a film's pixels to at most 256, alpha included.
type reducer struct {
	ink, background pixel
	solid, faint    palette
}

func newReducer(f *Film) *reducer {
	r := &reducer{ink: opaque, background: toPixel(f.Background)}
	if len(f.Cells) > 0 {
		r.ink = solid(f.Cells[0].Ink)
	}
	var tallies []tally
	painter, samples := NewPainter(f), min(f.Frames, 32)
	for i := range samples {
		m := painter.Paint(i * f.Frames / samples)
		for y := 0; y < f.Height; y += 1 + f.Height/200 {
			tallies = appendTallies(tallies, rowOf(m, m.Rect, y))
		}
	}
	q := newQuantizer()
	choose := func(p *palette, colours int) {
		q.add(tallies, []pixel{r.ink, r.background}, 0)
		q.choose(p, colours, []pixel{r.ink}, &recipe{goodEnough: 1, rounds: 2})
	}
	choose(&r.solid, solidColours)
	choose(&r.faint, faintColours)
	return r
}

// format returns the format that holds all that r can give.
func (r *reducer) format() *pngFormat {
	f := new(pngFormat)
	admit := func(p pixel, levels uint32) {
		for level := range levels {
			f.admit(p.withAlpha(level * 0xff / levels))
		}
	}
	f.admit(r.background)
	admit(r.ink, inkLevels)
	for _, c := range r.faint.colours[1:r.faint.size] {
		admit(c.pixel(), faintLevels)
	}
	for _, c := range r.solid.colours[1:r.solid.size] {
		f.admit(c.pixel())
	}
	return f
}

func (r *reducer) reduce(p pixel) pixel {
	rounded := func(levels uint32) uint32 { return scale(p.alpha(), levels) * 0xff / levels }
	switch alpha := rounded(faintLevels); {
	case p == r.background:
		return p
	case p|opaque == r.ink:
		return p.withAlpha(rounded(inkLevels))
	case alpha < 0xff:
		return r.faint.colours[r.faint.nearest(p.rgb())].pixel().withAlpha(alpha)
	}
	return r.solid.colours[r.solid.nearest(p.rgb())].pixel()
}

// appendRow appends a row of pixels, reduced.
func (r *reducer) appendRow(dst, row []byte) []byte {
	for len(row) > 0 {
		n, p := runLength(row), r.reduce(load(row))
		for range n {
			dst = binary.LittleEndian.AppendUint32(dst, uint32(p))
		}
		row = row[n*pixelBytes:]
	}
	return dst
}
