package outline

import (
	"math"
	"strings"

	"github.com/tdewolff/parse/v2/strconv"

	"github.com/buddy-avatar/buddy/geometry"
)

// attributes reads an element's values and remembers the first bad one.
type attributes struct {
	*element
	viewport point // the size that percentages refer to
	err      error
}

func (a *attributes) fail(format string, args ...any) {
	if a.err == nil {
		a.err = a.errorf(format, args...)
	}
}

func (a *attributes) bad(name string) { a.fail("cannot read %s=%.60q", name, a.attrs[name]) }

// keyword returns a value in lower case, or "" if the element leaves it as it is.
func (a *attributes) keyword(name string) string {
	switch value := strings.ToLower(a.attrs[name]); value {
	case "inherit", "unset", "auto":
		return ""
	default:
		return value
	}
}

// uses reports whether the element turns on a feature that is off by default.
func (a *attributes) uses(name string) bool {
	value := a.keyword(name)
	return value != "" && value != "none"
}

// length returns a number with an optional unit, where 100% is whole.
func (a *attributes) length(name string, whole, unset float64) float64 {
	text := a.keyword(name)
	if text == "" {
		return unset
	}
	v, ok := parseLength(text, whole)
	if !ok {
		a.bad(name)
	}
	return v
}

func (a *attributes) position(x, y string) point {
	return xy(a.length(x, a.viewport.X, 0), a.length(y, a.viewport.Y, 0))
}

// diagonal is what percentages of a length with no direction refer to.
func (a *attributes) diagonal() float64 { return a.viewport.Len() / math.Sqrt2 }

func parseLength(text string, whole float64) (float64, bool) {
	v, n := strconv.ParseFloat([]byte(text))
	if n == len(text) {
		return v, n > 0 && !math.IsInf(v, 0)
	}
	unit, known := map[string]float64{
		"px": 1, "%": whole / 100, "em": 16, "rem": 16, "ex": 8,
		"in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "pt": 96.0 / 72, "pc": 16,
	}[text[n:]]
	return v * unit, n > 0 && known && !math.IsInf(v, 0)
}

// parseNumbers reads a list, in which a sign or a second point also separates.
func parseNumbers(text string) (numbers []float64, ok bool) {
	for field := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		for rest := []byte(field); len(rest) > 0; {
			v, n := strconv.ParseFloat(rest)
			if n == 0 || math.IsInf(v, 0) {
				return nil, false
			}
			numbers, rest = append(numbers, v), rest[n:]
		}
	}
	return numbers, true
}

// transform returns the element's own transform.
func (a *attributes) transform() geometry.Affine {
	if !a.uses("transform") {
		return scaling(1, 1)
	}
	if box := a.keyword("transform-box"); box != "" && box != "view-box" {
		a.fail("transform-box is not supported: apply the transform to the path")
	}
	return about(a.origin(), a.transformList("transform"))
}

func (a *attributes) transformList(attribute string) geometry.Affine {
	m := scaling(1, 1)
	for rest := a.keyword(attribute); rest != ""; {
		call, after, closed := strings.Cut(rest, ")")
		name, list, _ := strings.Cut(call, "(")
		args, _ := parseNumbers(strings.ReplaceAll(strings.ReplaceAll(list, "px", ""), "deg", ""))
		step, ok := transformStep(strings.Trim(name, ", \t\r\n"), args)
		if !ok || !closed {
			a.bad(attribute)
			break
		}
		m, rest = step.Then(m), after
	}
	return m
}

// origin returns the transform-origin, given as center or as two lengths.
func (a *attributes) origin() point {
	words := strings.Fields(strings.ReplaceAll(a.keyword("transform-origin"), "center", "50%"))
	if len(words) == 0 {
		return point{}
	}
	x, okX := parseLength(words[0], a.viewport.X)
	y, okY := parseLength(append(words, "50%")[1], a.viewport.Y)
	if !okX || !okY {
		a.bad("transform-origin")
	}
	return xy(x, y)
}

func about(origin point, m geometry.Affine) geometry.Affine {
	return translation(origin.Mul(-1)).Then(m).Then(translation(origin))
}

func transformStep(name string, args []float64) (m geometry.Affine, ok bool) {
	n := len(args)
	v := append(args, 0, 0, 0)
	angle := v[0] * math.Pi / 180
	switch {
	case name == "matrix" && n == 6:
		return geometry.Affine{X: xy(v[0], v[1]), Y: xy(v[2], v[3]), Origin: xy(v[4], v[5])}, true
	case name == "translate" && (n == 1 || n == 2):
		return translation(xy(v[0], v[1])), true
	case name == "scale" && (n == 1 || n == 2):
		return scaling(v[0], v[n-1]), true
	case name == "rotate" && (n == 1 || n == 3):
		return about(xy(v[1], v[2]), geometry.Place(xy(1, 1), angle, point{})), true
	case name == "skewx" && n == 1:
		return geometry.Affine{X: xy(1, 0), Y: xy(math.Tan(angle), 1)}, true
	case name == "skewy" && n == 1:
		return geometry.Affine{X: xy(1, math.Tan(angle)), Y: xy(0, 1)}, true
	}
	return m, false
}

// viewBox returns an empty box if the element has none.
func (a *attributes) viewBox() box {
	v, ok := parseNumbers(a.attrs["viewBox"])
	if len(v) == 4 && v[2] > 0 && v[3] > 0 {
		return boxAt(xy(v[0], v[1]), xy(v[2], v[3]))
	}
	if !ok || len(v) > 0 {
		a.bad("viewBox")
	}
	return box{}
}

// view returns the transform that puts the element's contents in a frame, and
// the size of their viewport.
func (a *attributes) view(frame box) (geometry.Affine, point) {
	view := a.viewBox()
	if view.Empty() {
		return translation(frame.Min), frame.Size()
	}
	x, y := frame.Size().X/view.Size().X, frame.Size().Y/view.Size().Y
	aspect := a.keyword("preserveAspectRatio")
	if strings.HasSuffix(aspect, "slice") {
		x, y = max(x, y), max(x, y)
	} else if !strings.HasPrefix(aspect, "none") {
		x, y = min(x, y), min(x, y)
	}
	align := func(axis string) float64 {
		switch {
		case strings.Contains(aspect, axis+"min"):
			return 0
		case strings.Contains(aspect, axis+"max"):
			return 1
		}
		return 0.5
	}
	anchor := func(b box) point { return b.Min.Add(scaling(align("x"), align("y")).Apply(b.Size())) }
	return translation(anchor(view).Mul(-1)).Then(geometry.Place(xy(x, y), 0, anchor(frame))), view.Size()
}
