package geometry

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// finest is the tolerance of a named body's outline: enough for 8192 px.
const finest = 5e-6

// Blob returns the round body.
func Blob() *Body { return namedBody(0) }

// BodyNames lists the names that [ParseBody] knows.
func BodyNames() []string {
	names := make([]string, len(shapes))
	for i := range shapes {
		names[i] = shapes[i].name
	}
	return names
}

// ParseBody returns the body with the given name, in any letter case. The same
// name always gives the same pointer.
func ParseBody(name string) (*Body, error) {
	names := BodyNames()
	i := slices.Index(names, strings.ToLower(strings.TrimSpace(name)))
	if i < 0 {
		last := len(names) - 1
		return nil, fmt.Errorf("unknown shape %q (want %s or %s)", name, strings.Join(names[:last], ", "), names[last])
	}
	return namedBody(i), nil
}

// built holds each of the shapes from the first time it is wanted.
var built [len(shapes)]struct {
	once sync.Once
	body *Body
}

func namedBody(i int) *Body {
	built[i].once.Do(func() {
		var ring []Point
		if pulleys := shapes[i].pulleys; pulleys != nil {
			ring = belt(pulleys, finest)
		} else {
			ring = AppendCircle(nil, Point{}, 1, finest)
		}
		var err error
		if built[i].body, err = NewBody([][]Point{ring}, shapes[i].face); err != nil {
			panic(err) // the table is wrong
		}
	})
	return built[i].body
}

// The figures are chosen by eye, for about the blob's weight and to be told
// apart at 24 px. Seeds choose by position, so a new shape goes at the end.
var shapes = [...]struct {
	name    string
	face    Face
	pulleys []pulley // none for the unit circle
}{
	{"blob", Face{Centre: Point{0, 0}, Spread: Point{1, 1}, EyeSize: 1}, nil},
	{"pebble", Face{Centre: Point{0.04, 0.02}, Spread: Point{0.92, 0.76}, EyeSize: 0.92}, []pulley{
		{0.3, -0.2, 0.64, 0.6}, {0.56, 0.22, 0.54, 0.45}, {-0.58, 0.22, 0.54, 0.55},
	}},
	{"bean", Face{Centre: Point{0.08, 0}, Spread: Point{0.7, 0.8}, EyeSize: 0.84, Flat: true}, []pulley{
		{0.06, -0.5, 0.63, 0.8}, {-0.24, 0.46, 0.67, -2.2},
	}},
	{"egg", Face{Centre: Point{0, 0.1}, Spread: Point{0.82, 0.92}, EyeSize: 0.9}, []pulley{
		{0, -0.55, 0.54, 0.6}, {0, 0.2, 0.88, 0.6},
	}},
	{"squircle", Face{Centre: Point{0, 0}, Spread: Point{0.95, 0.95}, EyeSize: 1}, []pulley{
		{-0.46, -0.46, 0.44, 0.16}, {0.46, -0.46, 0.44, 0.16}, {0.46, 0.46, 0.44, 0.16}, {-0.46, 0.46, 0.44, 0.16},
	}},
	{"tablet", Face{Centre: Point{0, 0}, Spread: Point{1, 0.66}, EyeSize: 0.9, Flat: true}, []pulley{
		{-0.82, -0.49, 0.26, 0}, {0.82, -0.49, 0.26, 0}, {0.82, 0.49, 0.26, 0}, {-0.82, 0.49, 0.26, 0},
	}},
	{"capsule", Face{Centre: Point{0, -0.08}, Spread: Point{0.68, 0.92}, EyeSize: 0.8}, []pulley{
		{0, -0.48, 0.7, 0}, {0, 0.48, 0.7, 0},
	}},
	{"cylinder", Face{Centre: Point{0, 0}, Spread: Point{0.78, 0.96}, EyeSize: 0.9}, []pulley{
		{-0.56, -0.68, 0.2, 0.9}, {0.56, -0.68, 0.2, 0}, {0.56, 0.68, 0.2, 0.9}, {-0.56, 0.68, 0.2, 0},
	}},
	{"hex", Face{Centre: Point{0, 0}, Spread: Point{0.94, 0.84}, EyeSize: 0.96}, []pulley{
		{-0.5, -0.725, 0.15, 0}, {0.5, -0.725, 0.15, 0}, {0.98, 0, 0.15, 0}, {0.5, 0.725, 0.15, 0}, {-0.5, 0.725, 0.15, 0}, {-0.98, 0, 0.15, 0},
	}},
	{"gem", Face{Centre: Point{0, -0.12}, Spread: Point{0.82, 0.68}, EyeSize: 0.86}, []pulley{
		{-0.58, -0.74, 0.16, 0}, {0.58, -0.74, 0.16, 0}, {1.02, -0.2, 0.16, 0}, {0, 0.98, 0.16, 0}, {-1.02, -0.2, 0.16, 0},
	}},
	{"crystal", Face{Centre: Point{0, 0}, Spread: Point{0.74, 0.86}, EyeSize: 0.85}, []pulley{
		{0.2, -1.1, 0.13, 0}, {0.76, -0.42, 0.13, 0}, {0.52, 0.68, 0.13, 0},
		{-0.2, 1.1, 0.13, 0}, {-0.76, 0.42, 0.13, 0}, {-0.52, -0.68, 0.13, 0},
	}},
	{"wedge", Face{Centre: Point{0, 0.14}, Spread: Point{0.7, 0.62}, EyeSize: 0.8}, []pulley{
		{0, -0.86, 0.28, 0.1}, {0.82, 0.54, 0.28, 0.1}, {-0.82, 0.54, 0.28, 0.1},
	}},
	{"shield", Face{Centre: Point{0, -0.04}, Spread: Point{0.84, 0.8}, EyeSize: 0.92}, []pulley{
		{0, -0.95, 0.15, -0.6}, {0.76, -0.68, 0.15, 0.62}, {0, 1, 0.15, 0.62}, {-0.76, -0.68, 0.15, -0.6},
	}},
	{"dome", Face{Centre: Point{0, 0.02}, Spread: Point{0.9, 0.68}, EyeSize: 0.88}, []pulley{
		{0, 0.16, 1.04, 0.78}, {0.87, 0.49, 0.24, 0}, {-0.87, 0.49, 0.24, 0.78},
	}},
	{"arch", Face{Centre: Point{0, -0.25}, Spread: Point{0.78, 0.62}, EyeSize: 0.84}, []pulley{
		{0, -0.18, 0.9, 0}, {0.7, 0.8, 0.2, 0}, {0.56, 0.8, 0.2, -2.7}, {-0.56, 0.8, 0.2, 0}, {-0.7, 0.8, 0.2, 0},
	}},
	{"cloud", Face{Centre: Point{0, 0.08}, Spread: Point{0.82, 0.62}, EyeSize: 0.85, Flat: true}, []pulley{
		{-0.2, -0.32, 0.58, -9}, {0.48, -0.2, 0.42, -9}, {0.74, 0.34, 0.46, 0}, {-0.7, 0.28, 0.52, -9},
	}},
	{"teardrop", Face{Centre: Point{0, 0.22}, Spread: Point{0.8, 0.76}, EyeSize: 0.86}, []pulley{
		{0, -1.12, 0.12, 0.1}, {0, 0.26, 0.88, 0.1},
	}},
	{"leaf", Face{Centre: Point{0.04, -0.04}, Spread: Point{0.78, 0.78}, EyeSize: 0.86}, []pulley{
		{0.8, -0.8, 0.11, 0.8}, {-0.14, 0.14, 0.75, -3.4}, {-0.82, 0.82, 0.1, -3.4}, {-0.14, 0.14, 0.75, 0.8},
	}},
}
