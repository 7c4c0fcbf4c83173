// Package ink chooses an avatar's colour: the named inks, colours as people
// write them, a project's default ink, and the contrast rule that keeps an ink
// legible on its background.
//
// Every ink it returns is opaque.
package ink

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
)

// An Ink is a colour with a name.
type Ink struct {
	Name  string
	Color color.NRGBA
}

// The order is frozen, because projects and seeds choose by position.
var inks = [...]Ink{
	{"blue", rgb(0x1084fe)},
	{"purple", rgb(0x9159fe)},
	{"orange", rgb(0xff9800)},
	{"pink", rgb(0xff309b)},
	{"ember", rgb(0xff6700)},
	{"clay", rgb(0x97683d)},
	{"teal", rgb(0x00bca6)},
	{"red", rgb(0xff263c)},
	{"green", rgb(0x22b573)},
	{"forest", rgb(0x0f7a4d)},
	{"yellow", rgb(0xf2b51c)},
	{"sky", rgb(0x00a9e0)},
	{"indigo", rgb(0x5b5bd6)},
	{"magenta", rgb(0xc026d3)},
	{"olive", rgb(0x7a8f2a)},
	{"slate", rgb(0x6f7787)},
}

// projectInks is how many of the inks, from the first, are dealt to projects.
const projectInks = 8

// All returns the sixteen inks. Their order never changes.
func All() []Ink { return slices.Clone(inks[:]) }

// Default returns blue, the ink of an avatar that was given none.
func Default() color.NRGBA { return inks[0].Color }

// Parse reads an ink's name, black, white, or three or six hex digits with or
// without "#". It ignores letter case and surrounding space.
func Parse(text string) (color.NRGBA, error) {
	s := strings.ToLower(strings.TrimSpace(text))
	for _, ink := range append(All(), Ink{"black", rgb(0)}, Ink{"white", rgb(0xffffff)}) {
		if ink.Name == s {
			return ink.Color, nil
		}
	}
	s = strings.TrimPrefix(s, "#")
	if len(s) == 3 {
		s = string([]byte{s[0], s[0], s[1], s[1], s[2], s[2]})
	}
	if v, err := strconv.ParseUint(s, 16, 24); err == nil && len(s) == 6 {
		return rgb(uint32(v)), nil
	}
	return color.NRGBA{}, badColour(text, "")
}

// ParseBackground is [Parse] that also reads "transparent".
func ParseBackground(text string) (color.NRGBA, error) {
	if strings.EqualFold(strings.TrimSpace(text), "transparent") {
		return color.NRGBA{}, nil
	}
	c, err := Parse(text)
	if err != nil {
		return c, badColour(text, "transparent, ")
	}
	return c, nil
}

func badColour(text, also string) error {
	var names []string
	for _, ink := range inks {
		names = append(names, ink.Name)
	}
	return fmt.Errorf("bad colour %.200q (want %s3 or 6 hex digits such as 1084fe, black, white, or one of %s)", text, also, strings.Join(names, ", "))
}

// Hex returns c as "#rrggbb", without its alpha.
func Hex(c color.NRGBA) string {
	return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
}

// ForProject returns the default ink of the project with this id, the same one
// that the dsh-grok-buddy plugin gives it. The empty id stands for sessions
// outside any project.
func ForProject(id string) color.NRGBA {
	return inks[projectHash(id)%projectInks].Color
}

// projectHash is 32-bit FNV-1a over UTF-16 code units, as JavaScript sees a
// string. Package hash/fnv works on bytes and agrees only for ASCII.
func projectHash(id string) uint32 {
	key := "ws:" + id
	if id == "" {
		key = "ungrouped:"
	}
	hash := uint32(2166136261)
	for _, unit := range utf16.Encode([]rune(key)) {
		hash = (hash ^ uint32(unit)) * 16777619
	}
	return hash
}

func rgb(v uint32) color.NRGBA {
	return color.NRGBA{R: uint8(v >> 16), G: uint8(v >> 8), B: uint8(v), A: 0xff}
}
