package render

import (
	"errors"
	"fmt"
	"image/color"
	"io"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/svg"
)

func badValue(text, want string, args ...any) error {
	return fmt.Errorf("bad value %.200q (want %s)", text, fmt.Sprintf(want, args...))
}

// folded returns text as a name: neither letter case nor surrounding space counts.
func folded(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

// joinList and splitList put items between commas and back. A backslash protects
// a comma or another backslash.
func joinList(items []string) string {
	escape := strings.NewReplacer(`\`, `\\`, ",", `\,`)
	escaped := make([]string, len(items))
	for i, item := range items {
		escaped[i] = escape.Replace(item)
	}
	return strings.Join(escaped, ",")
}

func splitList(text string) (items []string) {
	var item []byte
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == ',':
			items, item = append(items, string(item)), item[:0]
			continue
		case strings.HasPrefix(text[i:], `\,`), strings.HasPrefix(text[i:], `\\`):
			i++
		}
		item = append(item, text[i])
	}
	if len(item) > 0 {
		items = append(items, string(item))
	}
	return items
}

func parseWhole(text string, lo, hi int) (int, error) {
	v, err := parseNumber(text, float64(lo), float64(hi))
	if err != nil || v != math.Trunc(v) {
		return 0, badValue(text, "a whole number from %d to %d", lo, hi)
	}
	return int(v), nil
}

func parseNumber(text string, lo, hi float64) (float64, error) {
	if v, err := strconv.ParseFloat(folded(text), 64); err == nil && v >= lo && v <= hi { // never NaN
		return v, nil
	}
	return 0, badValue(text, "a number from %v to %v", lo, hi)
}

func parseSwitch(text string) (bool, error) {
	switch folded(text) {
	case "", "true", "yes", "on", "1": // a query may name a switch and no more
		return true, nil
	case "false", "no", "off", "0":
		return false, nil
	}
	return false, badValue(text, "true or false")
}

// parseName returns the one of all that has a name.
func parseName[T fmt.Stringer](text string, all []T) (found T, err error) {
	for _, v := range all {
		if v.String() == folded(text) {
			return v, nil
		}
	}
	return found, badValue(text, "%s", oneOf(textsOf(all)))
}

// parseEither reports whether text is the second of two words.
func parseEither(text, first, second string) (bool, error) {
	if word := folded(text); word == first || word == second {
		return word == second, nil
	}
	return false, badValue(text, "%s or %s", first, second)
}

// ParseBackground reads the value of the background option.
func ParseBackground(text string) (color.NRGBA, error) {
	switch folded(text) {
	case "transparent":
		return color.NRGBA{}, nil
	case "white":
		return color.NRGBA{0xff, 0xff, 0xff, 0xff}, nil
	case "black":
		return color.NRGBA{A: 0xff}, nil
	}
	c, err := ink.Parse(text)
	if err != nil {
		return c, badValue(text, "transparent, white, black, 3 or 6 hex digits such as ffffff, or an ink: %s", oneOf(inkNames()))
	}
	return c, nil
}

func parseLength(text string) (time.Duration, error) {
	d, err := motion.ParseDuration(text)
	if err != nil || d < motion.MinStep {
		return 0, badValue(text, "a number and a unit, such as 6.2s, from %v to %vh", motion.MinStep, motion.MaxDuration.Hours())
	}
	return d, nil
}

func parseBytes(text string) (int64, error) {
	number := strings.TrimRight(folded(text), "kmib")
	unit := map[string]float64{"": 1, "b": 1, "kb": 1e3, "mb": 1e6, "kib": 1 << 10, "mib": 1 << 20}[folded(text)[len(number):]]
	n, err := parseNumber(number, 0, 1e12)
	if err != nil || n*unit < 1 || unit == 1 && strings.Contains(number, ".") { // 500.000 may mean thousands
		return 0, badValue(text, "a size such as 500000, 500kB or 256KiB")
	}
	return int64(n*unit + 0.5), nil
}

func parseLabel(text string) (string, error) {
	if utf8.RuneCountInString(text) > maxLabel {
		return "", fmt.Errorf("longer than %d characters", maxLabel)
	}
	if !utf8.ValidString(text) {
		return "", errors.New("not UTF-8")
	}
	return text, nil
}

// parseIDPrefix leaves the rule to the encoder, but asks before any file is written.
func parseIDPrefix(text string) (string, error) {
	if _, err := parseLabel(text); err != nil {
		return "", err
	}
	return text, svg.Encode(io.Discard, &geometry.Scene{Side: 1}, &svg.Options{IDPrefix: text})
}
