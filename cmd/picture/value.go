package picture

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/svg"
)

func badValue(text, want string, args ...any) error {
	return fmt.Errorf("bad value %.200q (want %s)", text, fmt.Sprintf(want, args...))
}

// folded returns text as a name: neither letter case nor surrounding space counts.
func folded(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

// JoinList returns the value of a [List] or [Pairs] option with the given items.
// A backslash protects a comma or another backslash.
func JoinList(items []string) string {
	escaped := make([]string, len(items))
	for i, item := range items {
		escaped[i] = strings.ReplaceAll(strings.ReplaceAll(item, `\`, `\\`), ",", `\,`)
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

func whole(lo, hi int) func(string) (int, error) {
	return func(text string) (int, error) {
		v, err := number(float64(lo), float64(hi))(text)
		if err != nil || v != math.Trunc(v) {
			return 0, badValue(text, "a whole number from %d to %d", lo, hi)
		}
		return int(v), nil
	}
}

func number(lo, hi float64) func(string) (float64, error) {
	return func(text string) (float64, error) {
		if v, err := strconv.ParseFloat(folded(text), 64); err == nil && v >= lo && v <= hi { // never NaN
			return v, nil
		}
		return 0, badValue(text, "a number from %v to %v", lo, hi)
	}
}

// enum parses a name as its place in a list.
func enum[T ~int](names []string) func(string) (T, error) {
	return func(text string) (T, error) {
		if i := slices.Index(names, folded(text)); i >= 0 {
			return T(i), nil
		}
		return 0, badValue(text, "%s", oneOf(names))
	}
}

// named parses the name of one of all.
func named[T fmt.Stringer](all func() []T) func(string) (T, error) {
	return func(text string) (T, error) {
		i, err := enum[int](textsOf(all()))(text)
		return all()[i], err
	}
}

// either parses one of two words, and reports whether it is the second.
func either(first, second string) func(string) (bool, error) {
	return func(text string) (bool, error) {
		i, err := enum[int]([]string{first, second})(text)
		return i == 1, err
	}
}

// optional parses a value whose zero is not the same as its absence.
func optional[T any](parse func(string) (T, error)) func(string) (*T, error) {
	return func(text string) (*T, error) {
		v, err := parse(text)
		return &v, err
	}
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

func parseLength(text string) (time.Duration, error) {
	d, err := motion.ParseDuration(text)
	if err != nil || d < motion.MinStep {
		return 0, badValue(text, "a number and a unit, such as 6.2s, from %v to %vh", motion.MinStep, motion.MaxDuration.Hours())
	}
	return d, nil
}

func parseBytes(text string) (int64, error) {
	digits := strings.TrimRight(folded(text), "kmib")
	unit := map[string]float64{"": 1, "b": 1, "kb": 1e3, "mb": 1e6, "kib": 1 << 10, "mib": 1 << 20}[folded(text)[len(digits):]]
	n, err := number(0, 1e12)(digits)
	if err != nil || n*unit < 1 || unit == 1 && strings.Contains(digits, ".") { // 500.000 may mean thousands
		return 0, badValue(text, "a size such as 500000, 500kB or 256KiB")
	}
	return int64(n*unit + 0.5), nil
}

func parseText(text string) (string, error) { return text, checkText(text) }

func checkText(text string) error {
	if utf8.RuneCountInString(text) > maxText {
		return fmt.Errorf("the text is longer than %d characters", maxText)
	}
	if !utf8.ValidString(text) {
		return errors.New("the text is not UTF-8")
	}
	return nil
}

// parseIDPrefix leaves the rule to the encoder, but asks before any file is written.
func parseIDPrefix(text string) (string, error) {
	if err := checkText(text); err != nil {
		return "", err
	}
	return text, svg.Encode(io.Discard, &geometry.Scene{Side: 1}, &svg.Options{IDPrefix: text})
}

func parseSizes(text string) (sizes []int, err error) {
	for _, item := range splitList(text) {
		size, err := whole(motion.MinSize, maxIconSide)(item)
		if err != nil {
			return nil, err
		}
		sizes = append(sizes, size)
	}
	if sizes == nil {
		return nil, badValue(text, "sizes such as 16,32,48")
	}
	return sizes, nil
}

// share parses a number from 0 up to a limit, which may be written as a percentage.
func share(limit float64) func(string) (float64, error) {
	return func(text string) (float64, error) {
		digits, whole := strings.TrimSpace(text), 1.0
		if percent, ok := strings.CutSuffix(digits, "%"); ok {
			digits, whole = percent, 100
		}
		v, err := number(0, limit*whole)(digits)
		if err != nil {
			return 0, badValue(text, "a share from 0 to %v, such as 0.1 or 10%%", limit)
		}
		return v / whole, nil
	}
}

func parseInput(text string) (motion.Input, error) {
	v, err := share(1)(text)
	return motion.Given(v), err
}

func parseGaze(text string) (motion.Gaze, error) {
	first, second, _ := strings.Cut(text, ",")
	x, errX := number(-1, 1)(first)
	y, errY := number(-1, 1)(second)
	if errX != nil || errY != nil {
		return motion.Gaze{}, badValue(text, "two numbers from -1 to 1, such as 0.5,-1")
	}
	return motion.LookAt(x, y), nil
}

func (s *Spec) parseCells(text string) (acts []motion.Act, err error) {
	for _, name := range splitList(text) {
		act, err := s.library().Lookup(name)
		if err != nil {
			return nil, err
		}
		acts = append(acts, act)
	}
	if acts == nil {
		return nil, badValue(text, "motions such as idle,happy")
	}
	return acts, nil
}

// parseLabels reads pairs such as "idle=Resting,done=Done\, at last".
func parseLabels(text string) (map[string]string, error) {
	labels := map[string]string{}
	for _, item := range splitList(text) {
		key, label, ok := strings.Cut(item, "=")
		if !ok {
			return nil, badValue(item, `pairs such as idle=Resting,done=Finished, and \, for a comma in a text`)
		}
		if _, twice := labels[key]; twice {
			return nil, fmt.Errorf("label %q is given twice", key)
		}
		labels[key] = label
	}
	return labels, nil
}

func namesOf[T fmt.Stringer](all func() []T) func() []string {
	return func() []string { return textsOf(all()) }
}

func textsOf[T any](values []T) (texts []string) {
	for _, v := range values {
		texts = append(texts, fmt.Sprint(v))
	}
	return texts
}

func words(all ...string) func() []string {
	return func() []string { return slices.Clone(all) }
}

// oneOf joins names as "a, b or c".
func oneOf(names []string) string {
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}
