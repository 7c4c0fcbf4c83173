package golden_test

import (
	"fmt"
	"image"
	"image/color"

	"github.com/buddy-avatar/buddy/golden"
)

func ExampleCompare() {
	want := image.NewNRGBA(image.Rect(0, 0, 16, 16))
	got := image.NewNRGBA(want.Rect)
	got.Set(3, 4, color.White)

	fmt.Println(golden.Compare(golden.Image(want), golden.Image(got), golden.Options{}))
	fmt.Println(golden.Compare(golden.Image(want), golden.Image(got), golden.Options{Share: 0.01}))
	// Output:
	// different: 1 of 256 pixels differ, by up to 255
	// same
}
