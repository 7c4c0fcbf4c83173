package svg_test

import (
	"bytes"
	"fmt"
	"image/color"
	"log"
	"os"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/raster"
	"github.com/buddy-avatar/buddy/svg"
)

func ExampleEncode() {
	const px = geometry.Subpixels
	triangle := geometry.Polygon{{{X: 4 * px, Y: px}, {X: 7 * px, Y: 7 * px}, {X: px, Y: 7 * px}}}
	scene := &geometry.Scene{Side: 8, Shapes: []geometry.Shape{{Polygon: triangle, Alpha: 0xff}}}
	if err := svg.Encode(os.Stdout, scene, &svg.Options{Ink: color.NRGBA{R: 0xff}, Label: "Up & away"}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// <svg xmlns="http://www.w3.org/2000/svg" width="8" height="8" viewBox="0 0 512 512" fill="#ff0000" role="img"><title>Up &amp; away</title><path d="m256 64 192 384-384 0z"/></svg>
}

func ExampleEncodeAnimated() {
	avatar, err := motion.NewAvatar(motion.Options{Size: 128})
	if err != nil {
		log.Fatal(err)
	}
	working := avatar.Play(motion.Working)
	var file bytes.Buffer
	if err := svg.EncodeAnimated(&file, working.Loop(50), working.Still().Scene(0), &svg.Options{Label: "Working"}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(bytes.Contains(file.Bytes(), []byte(`dur="4.6s"`)))
	// Output: true
}

func ExampleEncodeSheet() {
	avatar, err := motion.NewAvatar(motion.Options{Size: 32})
	if err != nil {
		log.Fatal(err)
	}
	atlas, err := raster.NewAtlas(raster.Animation{Name: "thinking", Clip: avatar.Play(motion.Thinking).Frames(30)})
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := svg.EncodeSheet(&file, atlas.Size(), atlas.Sprites(), nil); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.64s\n", &file)
	// Output: <svg xmlns="http://www.w3.org/2000/svg" width="252" height="216"
}
