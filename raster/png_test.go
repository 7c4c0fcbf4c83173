package raster_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/raster"
)

// readPNG decodes with image/png and returns the pixels as in an [image.NRGBA].
func readPNG(t rapid.TB, file []byte) *image.NRGBA {
	t.Helper()
	decoded, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	m := image.NewNRGBA(decoded.Bounds())
	for y := range m.Rect.Dy() {
		for x := range m.Rect.Dx() {
			m.Set(x, y, decoded.At(x, y))
		}
	}
	return m
}

// askFFmpeg returns what ffmpeg or ffprobe prints about a file.
func askFFmpeg(t *testing.T, program string, file []byte, arguments string) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), "picture")
	if err := os.WriteFile(path, file, 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(testenv.Need(t, program), append([]string{"-v", "error", "-i", path}, strings.Fields(arguments)...)...)
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%s: %v: %s", program, err, &complaints)
	}
	return out
}

// pngFilms returns films that between them need every colour type.
func pngFilms(t *testing.T) map[string]*raster.Film {
	t.Helper()
	films := map[string]*raster.Film{}
	for _, state := range []motion.State{motion.Thinking, motion.Working, motion.Blocked} {
		for _, background := range []color.NRGBA{{}, {0xff, 0xff, 0xff, 0xff}, {0x20, 0x30, 0x40, 0x80}} {
			f := stateFilm(t, state, 40)
			f.Background = background
			films[fmt.Sprint(state, " on ", background)] = f
		}
	}
	for name, layer := range map[string]raster.Layer{"ink": raster.InkLayer, "ribbons": raster.RibbonLayer} {
		f := stateFilm(t, motion.Done, 40)
		f.Background, f.Cells[0].Layer = color.NRGBA{}, layer
		films[name] = f
	}
	return films
}

// compareFrames fails unless pixels are those of all of f's frames, end to end.
func compareFrames(t *testing.T, pixels []byte, f *raster.Film) {
	t.Helper()
	size := 4 * f.Width * f.Height
	if len(pixels) != size*f.Frames {
		t.Fatalf("got %d frames, want %d", len(pixels)/size, f.Frames)
	}
	for frame := range f.Frames {
		if !bytes.Equal(pixels[frame*size:][:size], f.Image(frame).Pix) {
			t.Fatalf("frame %d differs from the one painted", frame)
		}
	}
}

const colourTypeOffset = 25

func TestAnyImageSurvivesPNG(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		whole := image.NewNRGBA(image.Rect(-3, -2, rapid.IntRange(1, 160).Draw(t, "width"), rapid.IntRange(1, 160).Draw(t, "height")))
		colours := rapid.SampledFrom([]int{1, 2, 30, 255, 256, 257, 5000}).Draw(t, "colours")
		run, alpha := rapid.IntRange(1, 9).Draw(t, "run"), rapid.SampledFrom([]byte{0, 0xff}).Draw(t, "least alpha")
		for i := range len(whole.Pix) / 4 {
			c := i / run % colours
			copy(whole.Pix[4*i:], []byte{byte(c), byte(c >> 8), 7, byte(c) | alpha})
		}
		m := whole.SubImage(image.Rectangle{Max: whole.Rect.Max}).(*image.NRGBA)
		var b bytes.Buffer
		if err := raster.EncodePNG(&b, m, &raster.Options{Quality: raster.Quality(rapid.IntRange(0, 2).Draw(t, "quality"))}); err != nil {
			t.Fatal(err)
		}
		got := readPNG(t, b.Bytes())
		for y := range m.Rect.Dy() {
			if want := m.Pix[y*m.Stride:][:4*m.Rect.Dx()]; got.Rect != m.Rect || !bytes.Equal(got.Pix[y*got.Stride:][:got.Stride], want) {
				t.Fatalf("row %d differs", y)
			}
		}
	})
}

func TestPNGTakesTheNarrowestColourType(t *testing.T) {
	const rgb, indexed, rgba = 2, 3, 6
	for _, c := range []struct {
		state motion.State
		size  int
		alpha uint8
		want  byte
	}{{motion.Idle, 256, 0, indexed}, {motion.Idle, 16, 0, rgba}, {motion.Done, 256, 0xff, rgb}, {motion.Done, 256, 0, rgba}} {
		f := stateFilm(t, c.state, c.size)
		f.Background.A = c.alpha
		var b bytes.Buffer
		if err := raster.EncodePNG(&b, f.Image(0), nil); err != nil {
			t.Fatal(err)
		}
		if got := b.Bytes()[colourTypeOffset]; got != c.want {
			t.Errorf("%+v: got colour type %d", c, got)
		}
	}
}

func TestAStripHasEveryFrameExactly(t *testing.T) {
	for name, f := range pngFilms(t) {
		t.Run(name, func(t *testing.T) {
			var b bytes.Buffer
			if err := raster.EncodeStrip(&b, f, nil); err != nil {
				t.Fatal(err)
			}
			compareFrames(t, readPNG(t, b.Bytes()).Pix, f)
			if name == "ink" && b.Bytes()[colourTypeOffset] != 3 {
				t.Error("the strip has no palette")
			}
		})
	}
}

func TestFFmpegReadsEverySizeOfAnIcon(t *testing.T) {
	var images []*image.NRGBA
	for _, size := range []int{16, 32, 48, 256} {
		f := stateFilm(t, motion.Idle, size)
		f.Background.A = 0
		images = append(images, f.Image(0))
	}
	var b bytes.Buffer
	if err := raster.EncodeICO(&b, images, nil); err != nil {
		t.Fatal(err)
	}
	for i, m := range images {
		if !bytes.Equal(askFFmpeg(t, "ffmpeg", b.Bytes(), fmt.Sprintf("-map 0:%d -f rawvideo -pix_fmt rgba -", i)), m.Pix) {
			t.Errorf("the %d px entry differs", m.Rect.Dx())
		}
	}
}

func TestWhatNoPNGCanHoldIsRefused(t *testing.T) {
	changed := func(change func(*raster.Film)) *raster.Film {
		f := stateFilm(t, motion.Idle, 24)
		change(f)
		return f
	}
	var b bytes.Buffer
	for want, err := range map[string]error{
		"0×0 px":     raster.EncodePNG(&b, new(image.NRGBA), nil),
		"0 frames":   raster.EncodeStrip(&b, new(raster.Film), nil),
		"too tall":   raster.EncodeStrip(&b, changed(func(f *raster.Film) { f.Frames = 1 << 30 }), nil),
		"too fast":   raster.EncodeAPNG(&b, changed(func(f *raster.Film) { f.Length /= 2 }), nil),
		"too slow":   raster.EncodeAPNG(&b, changed(func(f *raster.Film) { f.Length *= 4000 }), nil),
		"0 images":   raster.EncodeICO(&b, nil, nil),
		"257×257 px": raster.EncodeICO(&b, []*image.NRGBA{stateFilm(t, motion.Idle, 257).Image(0)}, nil),
	} {
		if err == nil || !strings.Contains(err.Error(), want) || b.Len() > 0 {
			t.Errorf("got %v and %d bytes, want an error with %q", err, b.Len(), want)
		}
	}
}

func TestPNGEncodersStopAtAWriteError(t *testing.T) {
	f := stateFilm(t, motion.Done, 256)
	for name, encode := range map[string]filmEncoder{"strip": raster.EncodeStrip, "APNG": raster.EncodeAPNG} {
		r, w := io.Pipe()
		go func() {
			_, _ = io.CopyN(io.Discard, r, 600_000)
			r.Close()
		}()
		done := 0
		if err := encode(w, f, &raster.Options{Progress: func(n int) { done = n }}); !errors.Is(err, io.ErrClosedPipe) || done == 0 || done > f.Frames/2 {
			t.Errorf("%s: got %v after %d frames", name, err, done)
		}
	}
}

func BenchmarkPNG(b *testing.B) {
	for _, size := range []int{64, 512} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			m := stateFilm(b, motion.Idle, size).Image(0)
			for b.Loop() {
				_ = raster.EncodePNG(io.Discard, m, nil)
			}
		})
	}
}
