package raster_test

import (
	"fmt"
	"io"
	"testing"

	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/raster"
)

func stateFilm(t testing.TB, state motion.State, size int) *raster.Film {
	t.Helper()
	avatar, err := motion.NewAvatar(motion.Options{Size: size})
	if err != nil {
		t.Fatal(err)
	}
	return raster.NewFilm(avatar.Play(state).Loop(50), ink.Default(), ink.Light.Background())
}

func BenchmarkGIF(b *testing.B) {
	for _, quality := range []raster.Quality{raster.Fast, raster.Normal, raster.Best} {
		for _, size := range []int{24, 64, 256, 512} {
			b.Run(fmt.Sprint(quality, "/", size), func(b *testing.B) {
				film := stateFilm(b, motion.Done, size)
				for b.Loop() {
					if err := raster.EncodeGIF(io.Discard, film, &raster.Options{Quality: quality}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
