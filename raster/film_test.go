package raster_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/raster"
)

var filmEncoders = map[string]filmEncoder{
	"GIF": raster.EncodeGIF, "APNG": raster.EncodeAPNG, "WebP": raster.EncodeWebP, "strip": raster.EncodeStrip,
}

// A panic on one of an encoder's goroutines could not be recovered by its caller.
func TestWhatCannotBePaintedIsRefusedBeforeAnyBytes(t *testing.T) {
	for want, spoil := range map[string]func(*raster.Film, *raster.Options){
		"backdrop's bounds":    func(f *raster.Film, _ *raster.Options) { f.Backdrop = image.NewNRGBA(image.Rect(0, 0, 48, 48)) },
		"cell 1 has no frames": func(f *raster.Film, _ *raster.Options) { f.Cells = append(f.Cells, raster.Cell{}) },
		"layer 9":              func(f *raster.Film, _ *raster.Options) { f.Cells[0].Layer = 9 },
		"quality 4":            func(_ *raster.Film, o *raster.Options) { o.Quality = 4 },
	} {
		for name, encode := range filmEncoders {
			var b bytes.Buffer
			f, o := stateFilm(t, motion.Thinking, 24), new(raster.Options)
			spoil(f, o)
			if err := encode(&b, f, o); err == nil || !strings.Contains(err.Error(), want) || b.Len() > 0 {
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
		if err := encode(&b, f, &raster.Options{Context: canceled}); !errors.Is(err, context.Canceled) || b.Len() > 0 {
			t.Errorf("%s: got %v after %d bytes", name, err, b.Len())
		}
	}
	atlas, err := raster.NewAtlas(raster.Animation{Name: "idle", Clip: f.Cells[0].Clip})
	if err != nil {
		t.Fatal(err)
	}
	if err := atlas.EncodePNG(io.Discard, spriteInk, color.NRGBA{}, &raster.Options{Context: canceled}); !errors.Is(err, context.Canceled) {
		t.Errorf("atlas: got %v", err)
	}

	midway, cancel := context.WithCancel(t.Context())
	defer cancel()
	o := &raster.Options{Context: midway, Progress: func(frames int) {
		if frames == 2 {
			cancel()
		}
	}}
	if err := raster.EncodeStrip(io.Discard, f, o); !errors.Is(err, context.Canceled) {
		t.Errorf("a strip canceled midway: got %v", err)
	}
}

func TestAnyLengthCanHaveAFormatsHighestRate(t *testing.T) {
	avatar, _ := motion.NewAvatar(motion.Options{Size: 8})
	for name, fps := range map[string]float64{"GIF": raster.MaxGIFRate, "APNG": raster.MaxAPNGRate, "WebP": raster.MaxWebPRate} {
		for length := 10 * time.Millisecond; length < 120*time.Millisecond; length += 7 * time.Millisecond {
			f := raster.NewFilm(avatar.Play(motion.Blocked).Fit(length).Loop(fps), spriteInk, color.NRGBA{})
			if err := filmEncoders[name](io.Discard, f, &raster.Options{Quality: raster.Fast}); err != nil {
				t.Errorf("%s of %v: %v", name, length, err)
			}
		}
	}
}

func TestAFilmThatPlaysOnceSaysSoAndStaysOnItsLastFrame(t *testing.T) {
	for plays, once := range []bool{false, true} {
		f := stateFilm(t, motion.Thinking, 24)
		f.Once, f.Background = once, color.NRGBA{}
		after := func(format, chunk string, offset int) int {
			_, rest, _ := bytes.Cut(filmEncoders[format].bytes(t, f, raster.Normal), []byte(chunk))
			return int(rest[offset])
		}
		if apng, webp := after("APNG", "acTL", 7), after("WebP", "ANIM", 8); apng != plays || webp != plays {
			t.Errorf("the APNG plays %d times and the WebP %d, want %d", apng, webp, plays)
		}
		g := decodeGIF(t, encodeGIF(t, f, raster.Normal))
		if stays := g.Disposal[f.Frames-1] == gif.DisposalNone; g.LoopCount != -plays || stays != once {
			t.Errorf("once is %v, but the GIF has loop count %d and disposals %v", once, g.LoopCount, g.Disposal)
		}
	}

	f := stateFilm(t, motion.Thinking, 24)
	f.Cells[0].Clip.Once = true
	if !bytes.Equal(f.Image(f.Frames+20).Pix, f.Image(f.Frames-1).Pix) {
		t.Error("a cell that plays once goes on after its last frame")
	}
}

// A change of pixel format makes ffmpeg restart its filters, and lose what they hold.
func TestFFmpegKeepsEveryNumberedFrame(t *testing.T) {
	ffmpeg := testenv.Need(t, "ffmpeg")
	for _, background := range []color.NRGBA{{}, {0xff, 0xff, 0xff, 0xff}} {
		f, dir := stateFilm(t, motion.Done, 64), t.TempDir()
		f.Background = background
		painter := raster.NewPainter(f)
		for frame := range f.Frames {
			var b bytes.Buffer
			err := painter.EncodePNG(&b, frame, nil)
			if err := errors.Join(err, os.WriteFile(filepath.Join(dir, fmt.Sprintf("%04d.png", frame)), b.Bytes(), 0o600)); err != nil {
				t.Fatal(err)
			}
		}
		file, err := exec.Command(ffmpeg, "-v", "error", "-i", filepath.Join(dir, "%04d.png"),
			"-filter_complex", "split[a][b];[a]palettegen[p];[b][p]paletteuse", "-f", "gif", "-").Output()
		if err != nil {
			t.Fatal(err)
		}
		if got := len(decodeGIF(t, file).Image); got != f.Frames {
			t.Errorf("on %v, ffmpeg kept %d frames of %d", background, got, f.Frames)
		}
	}
}

func TestAnUnknownQualityHasAName(t *testing.T) {
	if got := fmt.Sprint(raster.Quality(-1), raster.Quality(9)); got != "Quality(-1) Quality(9)" {
		t.Errorf("got %q", got)
	}
}
