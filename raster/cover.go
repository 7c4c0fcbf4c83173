package raster

import "slices"

// A cover is the pixels that a shape paints: those it blends with, and those it
// hides. Kept apart, each kind is painted by a loop with nothing to decide.
type cover struct {
	dots   []dot
	runs   []run
	washes []wash
}

// A dot is a pixel covered by an alpha from 1 to 255.
type dot struct {
	x, y  int32
	alpha uint32
}

// A run is a stretch of a row that is covered fully.
type run struct{ from, to, y int32 }

// A wash is a stretch of a row that is covered evenly by an alpha from 1 to 254.
type wash struct {
	run
	alpha uint32
}

func (c *cover) addDot(x, y int32, alpha uint32) {
	if alpha != 0 {
		c.dots = append(c.dots, dot{x, y, alpha})
	}
}

func (c *cover) addRun(r run, alpha uint32) {
	if alpha == 0xff {
		c.runs = append(c.runs, r)
	} else if alpha != 0 {
		c.washes = append(c.washes, wash{r, alpha})
	}
}

// breakWashes turns the washes into dots, for a paint that gains nothing by them.
func (c *cover) breakWashes() {
	for _, w := range c.washes {
		for x := w.from; x < w.to; x++ {
			c.dots = append(c.dots, dot{x, w.y, w.alpha})
		}
	}
	c.washes = c.washes[:0]
}

func (r *run) crop(left, right int32) {
	r.from, r.to = min(max(r.from, left), right), min(max(r.to, left), right)
}

// crop keeps the columns from left up to right.
func (c *cover) crop(left, right int32) {
	c.dots = slices.DeleteFunc(c.dots, func(d dot) bool { return d.x < left || d.x >= right })
	for i := range c.runs {
		c.runs[i].crop(left, right)
	}
	for i := range c.washes {
		c.washes[i].crop(left, right)
	}
}
