package geometry

import (
	"fmt"
	"strings"
	"sync"
)

// finest is the tolerance of a named body's outline: enough for 8192 px.
const finest = 5e-6

// Blob returns the round body.
func Blob() *Body { return blob() }

var blob = sync.OnceValue(func() *Body {
	body, err := NewBody([][]Point{AppendCircle(nil, Point{}, 1, finest)}, Face{Spread: Point{1, 1}, EyeSize: 1})
	if err != nil {
		panic(err)
	}
	return body
})

// BodyNames lists the names that [ParseBody] knows.
func BodyNames() []string { return []string{"blob"} }

// ParseBody returns the body with the given name, in any letter case.
func ParseBody(name string) (*Body, error) {
	if strings.EqualFold(strings.TrimSpace(name), "blob") {
		return Blob(), nil
	}
	return nil, fmt.Errorf("geometry: unknown shape %q (want blob)", name)
}
