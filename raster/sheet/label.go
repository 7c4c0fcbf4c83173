package sheet

import (
	"fmt"
	"image"
	"image/color"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/buddy-avatar/buddy/geometry"
)

// A style is a kind of text. Its size is in the board's units, and chosen so that
// at scale 1 the Go fonts' small letters end close to a pixel's edge.
type style struct {
	size, tracking float64
	medium, muted  bool
}

var (
	titleStyle   = style{size: 17, medium: true}
	headingStyle = style{size: 13, medium: true}
	nameStyle    = style{size: 13, tracking: 0.1}
	noteStyle    = style{size: 11, tracking: 0.3, muted: true}
	groupStyle   = style{size: 11, tracking: 0.3, medium: true, muted: true}
)

// A label is a line of text, set and ready to place. An empty one takes no room.
type label struct {
	outline       path
	color         color.NRGBA
	width, height int
	baseline      int // from the top
}

// label sets the user's text for a key, or else the standard one.
func (l *layout) label(key, standard string, s style) label {
	key = strings.ToLower(key)
	l.keys = append(l.keys, key)
	text, given := l.labels[key]
	if !given {
		text = standard
	}
	return l.text(text, s)
}

// text sets text that the user cannot replace.
func (l *layout) text(text string, s style) label {
	if text == "" {
		return label{}
	}
	face := typeface{
		fonts:    []*sfnt.Font{regularFont()},
		size:     fixed.Int26_6(l.px(s.size * 64)),
		tracking: fixed.Int26_6(l.px(s.tracking * 64)),
	}
	if s.medium {
		face.fonts[0] = mediumFont()
	}
	if l.font != nil {
		face.fonts = slices.Insert(face.fonts, 0, l.font)
	}
	outline, width, err := face.set(text)
	if err != nil {
		l.fail(fmt.Errorf("label %q: %w", text, err))
	}
	// The line has room for accents, descenders and ideographs.
	em := s.size * l.unit
	set := label{outline, l.strong, width, geometry.Round(1.4 * em), geometry.Round(1.04 * em)}
	if s.muted {
		set.color = l.muted
	}
	return set
}

// write places a label by its top left corner.
func (l *layout) write(t label, x, y int) {
	l.marks = append(l.marks, mark{t.outline, image.Pt(x, y+t.baseline), t.color})
}

// foldLabels returns the labels under lower-case keys.
func foldLabels(labels map[string]string) (map[string]string, error) {
	folded := make(map[string]string, len(labels))
	for _, given := range slices.Sorted(maps.Keys(labels)) {
		key, text := strings.ToLower(strings.TrimSpace(given)), labels[given]
		switch _, twice := folded[key]; {
		case twice:
			return nil, fmt.Errorf("label %q is given twice", key)
		case !utf8.ValidString(text):
			return nil, fmt.Errorf("label %q is not UTF-8", key)
		case utf8.RuneCountInString(text) > MaxLabel:
			return nil, fmt.Errorf("label %q is longer than %d characters", key, MaxLabel)
		}
		folded[key] = strings.TrimSpace(text)
	}
	return folded, nil
}

func (l *layout) checkKeys() error {
	for _, key := range slices.Sorted(maps.Keys(l.labels)) {
		if !slices.Contains(l.keys, key) {
			return fmt.Errorf("unknown label %q (want %s)", key, oneOf(l.keys))
		}
	}
	return nil
}
