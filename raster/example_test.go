package raster_test

import (
	"bytes"
	"fmt"
	"image/color"
	"log"
	"net/http"

	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/raster"
)

func Example() {
	avatar, err := motion.NewAvatar(motion.Options{Size: 64})
	if err != nil {
		log.Fatal(err)
	}
	film := raster.NewFilm(avatar.Play(motion.Thinking).Loop(25), ink.Default(), color.NRGBA{})

	var file bytes.Buffer
	if err := raster.EncodeWebP(&file, film, &raster.Options{Quality: raster.Small}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(http.DetectContentType(file.Bytes()), film.Frames, film.Length)
	// Output: image/webp 35 1.4s
}
