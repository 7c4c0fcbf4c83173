package ink

import (
	"fmt"
	"image/color"
	"strings"
)

// A Theme is the kind of page an avatar is shown on.
type Theme uint8

// The themes.
const (
	Light Theme = iota
	Dark
)

// ParseTheme reads "light" or "dark", ignoring letter case and surrounding space.
func ParseTheme(text string) (Theme, error) {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "light":
		return Light, nil
	case "dark":
		return Dark, nil
	}
	return Light, fmt.Errorf("unknown theme %q (want light or dark)", text)
}

// String returns the theme's name.
func (t Theme) String() string {
	if t == Dark {
		return "dark"
	}
	return "light"
}

// Background returns the colour assumed to lie behind an avatar.
func (t Theme) Background() color.NRGBA {
	if t == Dark {
		return rgb(0x14161a)
	}
	return rgb(0xffffff)
}

// Grey returns the colour of an avatar that is not active. It is drawn as it
// is, without [Legible].
func (t Theme) Grey() color.NRGBA {
	if t == Dark {
		return rgb(0x9a9a9a)
	}
	return rgb(0x777777)
}
