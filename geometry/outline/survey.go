package outline

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

// A survey is a small picture of a body's layers on a white page.
type survey struct {
	colors [cells][cells]color.NRGBA
	shows  []bitmap // for each layer, where it is the topmost that is more than half opaque
	under  []spot   // for each layer, what is under the middle of it
}

type spot struct {
	layer int // the topmost there, or -1
	color color.NRGBA
}

func newSurvey(layers []geometry.Layer) *survey {
	s := &survey{shows: make([]bitmap, len(layers)), under: make([]spot, len(layers))}
	for y := range s.colors {
		for x := range s.colors[y] {
			s.colors[y][x] = white
		}
	}
	var tops [cells][cells]int32 // 1 + the topmost layer so far
	for i := range layers {
		l := &layers[i]
		colorAt := sampler(&l.Fill)
		cover := bitmapOf(l.Rings)
		middle := cover.count() / 2
		s.under[i].layer = -1
		for x, y := range cover.all() {
			if middle--; middle == -1 {
				s.under[i] = spot{int(tops[y][x]) - 1, s.colors[y][x]}
			}
			c := colorAt(cellCentre(x, y))
			alpha := uint8(int(c.A) * int(l.Alpha) / 0xff)
			c.A = 0xff
			if s.colors[y][x] = mix(s.colors[y][x], c, alpha); alpha > 0x7f {
				tops[y][x] = int32(i + 1)
			}
		}
	}
	for y := range tops {
		for x, top := range tops[y] {
			if top > 0 {
				s.shows[top-1][y] |= 1 << x
			}
		}
	}
	return s
}

// dark returns the cells where a hole would show plainly on a white page.
func (s *survey) dark() (b bitmap) {
	for y := range s.colors {
		for x, c := range s.colors[y] {
			if min(c.R, c.G, c.B) < 0x78 && luminance(c) < 0.66 {
				b[y] |= 1 << x
			}
		}
	}
	return b
}

// leastContrast returns how near to white, in levels, some cells come.
func (s *survey) leastContrast(b bitmap) uint8 {
	var lightest uint8
	for x, y := range b.all() {
		c := s.colors[y][x]
		lightest = max(lightest, min(c.R, c.G, c.B))
	}
	return 0xff - lightest
}

// palette returns the colours that are plain to see, the commonest first.
func (s *survey) palette(layers []geometry.Layer) (colors []color.NRGBA) {
	const (
		likeness = 40
		rarest   = 50 // a colour has one in this many cells, or more
		most     = 64 // colours to keep count of
	)
	type tally struct {
		color color.NRGBA
		cells int
	}
	var tallies []tally
	total := 0
	count := func(c color.NRGBA, cells int) {
		c.A = 0xff
		if i := slices.IndexFunc(tallies, func(t tally) bool { return alike(t.color, c, likeness) }); i >= 0 {
			tallies[i].cells += cells
		} else if len(tallies) < most {
			tallies = append(tallies, tally{c, cells})
		}
	}
	for i, l := range layers {
		n := s.shows[i].count()
		if total += n; n > 0 && l.Fill.Kind == geometry.SolidPaint {
			count(l.Fill.Color, n)
		}
		for _, stop := range l.Fill.Stops {
			if n > 0 && stop.Color.A > 0x7f {
				count(stop.Color, n/len(l.Fill.Stops))
			}
		}
	}
	slices.SortStableFunc(tallies, func(a, b tally) int { return cmp.Compare(b.cells, a.cells) })
	for _, t := range tallies {
		if t.cells*rarest >= total {
			colors = append(colors, t.color)
		}
	}
	return colors
}
