package term

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"slices"
)

// A Depth is how many colours a terminal is to be sent.
type Depth int

// The depths.
const (
	Color256 Depth = iota
	TrueColor
	NoColor
)

// DepthFromEnv returns the depth that NO_COLOR, TERM and COLORTERM ask for.
func DepthFromEnv() Depth {
	switch {
	case os.Getenv("NO_COLOR") != "" || isDumb():
		return NoColor
	case slices.Contains([]string{"truecolor", "24bit"}, os.Getenv("COLORTERM")):
		return TrueColor
	}
	return Color256
}

func isDumb() bool { return os.Getenv("TERM") == "dumb" }

// leastAlpha is what it takes for a pixel to show. The terminal's background is
// unknown, so nothing can be blended with it. A little under half keeps thin
// ribbons and the dimmest dot whole.
const leastAlpha = 0x70

// A pen is a foreground and a background. A transparent one is the terminal's own.
type pen struct{ fore, back color.NRGBA }

// appendRow appends the line of cells that shows rows y and y+1 of m. It starts
// and ends with the terminal's own colours.
func (d Depth) appendRow(dst []byte, m *image.NRGBA, y int) []byte {
	var held pen
	for x := range m.Rect.Dx() {
		glyph, p := d.cell(m.NRGBAAt(x, y), m.NRGBAAt(x, y+1))
		dst, held = append(d.appendChange(dst, held, p), glyph...), p
	}
	return d.appendChange(dst, held, pen{})
}

// cell returns the character and colours that show one pixel above another.
func (d Depth) cell(upper, lower color.NRGBA) (string, pen) {
	hasUpper, hasLower := upper.A >= leastAlpha, lower.A >= leastAlpha
	upper.A, lower.A = 0xff, 0xff
	switch {
	case !hasUpper && !hasLower:
		return " ", pen{}
	case !hasLower:
		return "▀", pen{fore: upper}
	case !hasUpper:
		return "▄", pen{fore: lower}
	case d == NoColor:
		return "█", pen{}
	}
	return "▄", pen{lower, upper} // a background leaves no gap between lines
}

func (d Depth) appendChange(dst []byte, from, to pen) []byte {
	const foreground, background = '3', '4' // the first digit of their codes
	if to.fore != from.fore {
		dst = d.appendColor(dst, foreground, to.fore)
	}
	if to.back != from.back {
		dst = d.appendColor(dst, background, to.back)
	}
	return dst
}

func (d Depth) appendColor(dst []byte, plane rune, c color.NRGBA) []byte {
	switch {
	case d == NoColor:
		return dst
	case c.A == 0:
		return fmt.Appendf(dst, "\x1b[%c9m", plane)
	case d == TrueColor:
		return fmt.Appendf(dst, "\x1b[%c8;2;%d;%d;%dm", plane, c.R, c.G, c.B)
	}
	return fmt.Appendf(dst, "\x1b[%c8;5;%dm", plane, nearestOf256(c))
}

// nearestOf256 returns the number of one of xterm's colours: a cube of 216 with
// the levels 0, 95, 135, 175, 215 and 255, then 24 greys from 8 to 238.
func nearestOf256(c color.NRGBA) int {
	lo, hi := int(min(c.R, c.G, c.B)), int(max(c.R, c.G, c.B))
	if grey := (lo + hi) / 2; hi-lo < 20 && grey > 3 && grey < 243 {
		return 232 + (grey-3)/10
	}
	level := func(v uint8) int {
		if v < 48 {
			return 0
		}
		return max((int(v)-35)/40, 1)
	}
	return 16 + 36*level(c.R) + 6*level(c.G) + level(c.B)
}
