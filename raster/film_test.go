package raster_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/raster"
)

var filmEncoders = map[string]func(context.Context, io.Writer, *raster.Film, *raster.Options) error{
	"GIF": raster.EncodeGIF, "APNG": raster.EncodeAPNG, "paletted APNG": raster.EncodePalettedAPNG, "strip": raster.EncodeStrip,
}

// A panic on one of an encoder's goroutines could not be recovered by its caller.
func TestWhatCannotBePaintedIsRefusedBeforeAnyBytes(t *testing.T) {
	for want, spoil := range map[string]func(*raster.Film, *raster.Options){
		"backdrop's bounds":    func(f *raster.Film, _ *raster.Options) { f.Backdrop = image.NewNRGBA(image.Rect(0, 0, 48, 48)) },
		"cell 1 has no frames": func(f *raster.Film, _ *raster.Options) { f.Cells = append(f.Cells, raster.Cell{}) },
		"quality 3":            func(_ *raster.Film, o *raster.Options) { o.Quality = 3 },
	} {
		for name, encode := range filmEncoders {
			var b bytes.Buffer
			f, o := stateFilm(t, motion.Thinking, 24), new(raster.Options)
			spoil(f, o)
			if err := encode(t.Context(), &b, f, o); err == nil || !strings.Contains(err.Error(), want) || b.Len() > 0 {
				t.Errorf("%s: got %v and %d bytes, want an error with %q", name, err, b.Len(), want)
			}
		}
	}
}

func TestCancelingStopsEveryEncoderOfManyFrames(t *testing.T) {
	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	// Idle has few colours, so a PNG's format is known only after its last frame.
	f := stateFilm(t, motion.Idle, 16)
	for name, encode := range filmEncoders {
		var b bytes.Buffer
		if err := encode(canceled, &b, f, nil); !errors.Is(err, context.Canceled) || b.Len() > 0 {
			t.Errorf("%s: got %v after %d bytes", name, err, b.Len())
		}
	}
	atlas, err := raster.NewAtlas(raster.Animation{Name: "idle", Clip: f.Cells[0].Clip})
	if err != nil {
		t.Fatal(err)
	}
	if err := atlas.EncodePNG(canceled, io.Discard, spriteInk, color.NRGBA{}, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("atlas: got %v", err)
	}

	midway, cancel := context.WithCancel(t.Context())
	defer cancel()
	o := &raster.Options{Progress: func(frames int) {
		if frames == 2 {
			cancel()
		}
	}}
	if err := raster.EncodeStrip(midway, io.Discard, f, o); !errors.Is(err, context.Canceled) {
		t.Errorf("a strip canceled midway: got %v", err)
	}
}

func TestAnyLengthCanHaveAFormatsHighestRate(t *testing.T) {
	avatar, _ := motion.NewAvatar(motion.Options{Size: 8})
	for name, fps := range map[string]float64{"GIF": raster.MaxGIFRate, "APNG": raster.MaxAPNGRate} {
		for length := 10 * time.Millisecond; length < 120*time.Millisecond; length += 7 * time.Millisecond {
			f := raster.NewFilm(avatar.Play(motion.Blocked).Fit(length).Loop(fps), spriteInk, color.NRGBA{})
			if err := filmEncoders[name](t.Context(), io.Discard, f, &raster.Options{Quality: raster.Fast}); err != nil {
				t.Errorf("%s of %v: %v", name, length, err)
			}
		}
	}
}
