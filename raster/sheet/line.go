package sheet

import (
	"strings"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/buddy-avatar/buddy/geometry"
)

// Line sets text in the boards' typeface, for pictures that are laid out
// elsewhere. Size is that of an em, up to 400 px. The outline is in pixels, starts
// at the origin on its baseline, and is filled by the non-zero rule.
//
// The text may be anyone's: a character that cannot be set becomes a question mark.
func Line(text string, size float64, medium bool) (outline [][]geometry.Point, width int) {
	face := typeface{fonts: []*sfnt.Font{regularFont()}, size: fixed.Int26_6(geometry.Round(size * 64))}
	if medium {
		face.fonts[0] = mediumFont()
	}
	settable := func(r rune) rune {
		if _, err := face.find(r); err != nil {
			return '?'
		}
		return r
	}
	outline, width, _ = face.set(strings.Map(settable, text)) // each glyph was just found
	return outline, width
}
