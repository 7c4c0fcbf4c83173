package sheet

import (
	"errors"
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
		last       glyph
	)
	for _, r := range s {
		g, err := t.find(r)
		if err != nil {
			return nil, 0, err
		}
		if g.font == last.font {
			kern, _ := g.font.Kern(nil, last.index, g.index, t.size, font.HintingNone) // most pairs have none
			pen += kern
		}
		if pen > 0 && g.advance > 0 { // an accent stays on its letter
			pen += t.tracking
		}
		outline = appendGlyph(outline, g.segments, pen)
		right = max(right, pen+g.advance, pen+g.segments.Bounds().Max.X)
		pen, last = pen+g.advance, g
	}
	return outline, right.Ceil(), nil
}

type glyph struct {
	font     *sfnt.Font
	index    sfnt.GlyphIndex
	advance  fixed.Int26_6
	segments sfnt.Segments // valid until the next glyph is loaded
}

func (t *typeface) find(r rune) (glyph, error) {
	switch {
	case unicode.IsControl(r):
		return glyph{}, fmt.Errorf("%q is a control character (want one line of text)", r)
	case needsShaping(r):
		return glyph{}, fmt.Errorf("%q (%U) is of a script that joins or reorders its letters, which sheets cannot set", r, r)
	}
	for _, f := range t.fonts {
		index, err := f.GlyphIndex(&t.buffer, r)
		if err != nil || index == 0 {
			continue
		}
		g, err := t.load(f, index)
		if err != nil {
			return glyph{}, fmt.Errorf("cannot read the font's %q (%U): %w", r, r, err)
		}
		// Colour fonts leave the outlines of their pictures empty.
		if len(g.segments) > 0 || !unicode.In(r, unicode.Letter, unicode.Number, unicode.Punct, unicode.Symbol) {
			return g, nil
		}
	}
	return glyph{}, fmt.Errorf("the font has no %q (%U): give a font that has it", r, r)
}

func (t *typeface) load(f *sfnt.Font, index sfnt.GlyphIndex) (g glyph, err error) {
	g.font, g.index = f, index
	if g.advance, err = f.GlyphAdvance(&t.buffer, index, t.size, font.HintingNone); err != nil {
		return g, err
	}
	if g.segments, err = f.LoadGlyph(&t.buffer, index, t.size, nil); err != nil {
		return g, err
	}
	const maxEms = 4 // only a damaged glyph reaches further, and it could take minutes to fill
	if b := g.segments.Bounds(); max(-b.Min.X, -b.Min.Y, b.Max.X, b.Max.Y, g.advance) > maxEms*t.size {
		return g, errors.New("it is far larger than the type")
	}
	return g, nil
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
