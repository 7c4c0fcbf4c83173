package sheet

import (
	"fmt"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/buddy-avatar/buddy/geometry"
)

// A typeface sets text at one size, each character in the first font that has it.
type typeface struct {
	fonts    []*sfnt.Font
	size     fixed.Int26_6 // of an em, in pixels
	tracking fixed.Int26_6 // added between glyphs
	buffer   sfnt.Buffer
}

// set returns the outline of s, which starts at the origin on its baseline, and
// its width in pixels.
//
// gg's own text goes through a font.Face, whose rasteriser works in float32 and
// differs between processors. Outlines are integers.
func (t *typeface) set(s string) (outline path, width int, err error) {
	var (
		pen, right fixed.Int26_6
		lastFont   *sfnt.Font
		lastGlyph  sfnt.GlyphIndex
	)
	for _, r := range s {
		f, glyph, err := t.find(r)
		if err != nil {
			return nil, 0, err
		}
		if f == lastFont {
			kern, _ := f.Kern(&t.buffer, lastGlyph, glyph, t.size, font.HintingNone) // most pairs have none
			pen += kern
		}
		advance, err := f.GlyphAdvance(&t.buffer, glyph, t.size, font.HintingNone)
		var segments sfnt.Segments
		if err == nil {
			segments, err = f.LoadGlyph(&t.buffer, glyph, t.size, nil)
		}
		if err != nil {
			return nil, 0, fmt.Errorf("the font has no usable outline for %q (%U): %w", r, r, err)
		}
		if pen > 0 && advance > 0 { // an accent stays on its letter
			pen += t.tracking
		}
		outline = appendGlyph(outline, segments, pen)
		right = max(right, pen+advance, pen+segments.Bounds().Max.X)
		pen, lastFont, lastGlyph = pen+advance, f, glyph
	}
	return outline, right.Ceil(), nil
}

func (t *typeface) find(r rune) (*sfnt.Font, sfnt.GlyphIndex, error) {
	switch {
	case unicode.IsControl(r):
		return nil, 0, fmt.Errorf("%q is a control character (want one line of text)", r)
	case needsShaping(r):
		return nil, 0, fmt.Errorf("%q (%U) is of a script that joins or reorders its letters, which sheets cannot set", r, r)
	}
	for _, f := range t.fonts {
		if glyph, err := f.GlyphIndex(&t.buffer, r); err == nil && glyph != 0 {
			return f, glyph, nil
		}
	}
	return nil, 0, fmt.Errorf("the font has no %q (%U): give a font that has it", r, r)
}

// needsShaping reports whether r would come out wrong if set a glyph at a time
// from left to right.
func needsShaping(r rune) bool {
	const hebrew, sinhalaEnd = 0x0590, 0x0dff // between them, the Arabic and Indic scripts
	return r >= hebrew && r <= sinhalaEnd ||
		unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Khmer, unicode.Mongolian, unicode.Myanmar, unicode.Tibetan)
}

func appendGlyph(p path, segments sfnt.Segments, pen fixed.Int26_6) path {
	for _, s := range segments {
		var args [3]geometry.Point
		for i, a := range s.Args {
			args[i] = geometry.Point{X: float64(pen+a.X) / 64, Y: float64(a.Y) / 64}
		}
		switch last := len(p) - 1; {
		case s.Op == sfnt.SegmentOpMoveTo || last < 0: // a damaged glyph may not start with a move
			p = append(p, []geometry.Point{args[0]})
		case s.Op == sfnt.SegmentOpLineTo:
			p[last] = append(p[last], args[0])
		case s.Op == sfnt.SegmentOpQuadTo:
			p[last] = appendCurve(p[last], args[:2])
		default:
			p[last] = appendCurve(p[last], args[:3])
		}
	}
	return p
}
