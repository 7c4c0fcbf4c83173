package sheet_test

import (
	"fmt"
	"io"
	"log"

	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/raster"
	"github.com/buddy-avatar/buddy/raster/sheet"
)

func Example() {
	film, err := sheet.States.Film(sheet.Options{
		Avatar:     motion.Options{Size: 96},
		Background: ink.Dark.Background(),
		FPS:        25,
		Labels:     map[string]string{"blocked": "needs you"},
	})
	if err != nil {
		log.Fatal(err)
	}
	if err := raster.EncodeGIF(io.Discard, film, nil); err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(film.Cells), "avatars,", film.Frames, "frames in", film.Length)
	// Output: 6 avatars, 155 frames in 6.2s
}
