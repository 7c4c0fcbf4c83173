package ink_test

import (
	"fmt"

	"github.com/buddy-avatar/buddy/motion/ink"
)

func Example() {
	orange := ink.ForProject("a")
	fmt.Println(ink.Hex(orange))
	fmt.Println(ink.Hex(ink.Legible(orange, ink.Light.Background())))
	// Output:
	// #ff9800
	// #d98100
}
