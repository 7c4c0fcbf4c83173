package raster_test

import (
	"bytes"
	"fmt"
	"image"
	"io"
	"math"
	"math/rand/v2"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/raster"
)

func apngOf(t *testing.T, f *raster.Film) []byte {
	t.Helper()
	var b bytes.Buffer
	if err := raster.EncodeAPNG(&b, f, nil); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func TestFFmpegReadsEveryFrameOfAnAPNGExactly(t *testing.T) {
	for name, f := range pngFilms(t) {
		t.Run(name, func(t *testing.T) {
			file := apngOf(t, f)
			compareFrames(t, askFFmpeg(t, "ffmpeg", file, "-fps_mode passthrough -f rawvideo -pix_fmt rgba -"), f)
			if !bytes.Equal(readPNG(t, file).Pix, f.Image(0).Pix) {
				t.Error("a plain PNG decoder does not show the first frame")
			}
		})
	}
}

func TestAPNGDelaysAddUpToTheLoop(t *testing.T) {
	f := stateFilm(t, motion.Thinking, 24)
	for _, fps := range []float64{24, 30, 50, 60, raster.MaxAPNGRate} {
		f.Frames = int(math.Round(f.Length.Seconds() * fps))
		total := 0.0
		for line := range strings.FieldsSeq(string(askFFmpeg(t, "ffprobe", apngOf(t, f), "-show_entries packet=duration_time -of csv=p=0"))) {
			delay, err := strconv.ParseFloat(line, 64)
			if err != nil || math.Abs(delay-f.Length.Seconds()/float64(f.Frames)) > 0.001 {
				t.Fatalf("%v fps: a delay of %s s", fps, line)
			}
			total += delay
		}
		if math.Abs(total-f.Length.Seconds()) > 1e-6 {
			t.Errorf("%v fps: the loop takes %v s, want %v", fps, total, f.Length)
		}
	}
}

func TestAnAPNGStoresOnlyWhatChanges(t *testing.T) {
	f := stateFilm(t, motion.Idle, 128)
	var first bytes.Buffer
	if err := raster.EncodePNG(&first, f.Image(0), nil); err != nil {
		t.Fatal(err)
	}
	if got, whole := len(apngOf(t, f)), first.Len()*f.Frames; got > whole/3 {
		t.Errorf("got %d bytes, where whole frames take %d", got, whole)
	}
}

func TestAnAPNGIsTheSameOnAnyNumberOfCores(t *testing.T) {
	f := stateFilm(t, motion.Done, sharedSide)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := apngOf(t, f)
	for _, cores := range []int{2, 7} {
		if runtime.GOMAXPROCS(cores); !bytes.Equal(apngOf(t, f), want) {
			t.Errorf("%d cores give other bytes than one", cores)
		}
	}
}

func BenchmarkAPNG(b *testing.B) {
	for _, size := range []int{64, 256} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			f := stateFilm(b, motion.Done, size)
			for b.Loop() {
				_ = raster.EncodeAPNG(io.Discard, f, nil)
			}
		})
	}
}

// Noise has no matches, and at this size needs several blocks.
func TestAnyPixelsSurviveAnAPNG(t *testing.T) {
	noise := image.NewNRGBA(image.Rect(0, 0, 701, 600))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	check := func(m *image.NRGBA) {
		f := &raster.Film{Width: m.Rect.Dx(), Height: m.Rect.Dy(), Frames: 2, Length: time.Second, Background: spriteInk, Backdrop: m}
		if !bytes.Equal(readPNG(t, apngOf(t, f)).Pix, f.Image(0).Pix) {
			t.Errorf("%v, opaque %v: the pixels differ", m.Rect, m.Opaque())
		}
	}
	for seed := range 60 {
		m := noise
		if seed > 0 {
			m = someImage.Example(seed)
		}
		check(m)
		for i := 3; i < len(m.Pix); i += 4 {
			m.Pix[i] = 0xff
		}
		check(m)
	}
}
