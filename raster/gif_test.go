package raster_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/raster"
)

var gifQualities = []raster.Quality{raster.Fast, raster.Normal, raster.Best}

func encodeGIF(t *testing.T, film *raster.Film, quality raster.Quality) []byte {
	t.Helper()
	var b bytes.Buffer
	if err := raster.EncodeGIF(&b, film, &raster.Options{Quality: quality}); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func decodeGIF(t *testing.T, data []byte) *gif.GIF {
	t.Helper()
	g, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// playGIF returns what a viewer shows in the given number of loops.
func playGIF(g *gif.GIF, loops int) (frames []*image.NRGBA) {
	screen := image.NewNRGBA(image.Rect(0, 0, g.Config.Width, g.Config.Height))
	for range loops {
		for i, frame := range g.Image {
			draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
			frames = append(frames, &image.NRGBA{Pix: bytes.Clone(screen.Pix), Stride: screen.Stride, Rect: screen.Rect})
			if g.Disposal[i] == gif.DisposalBackground {
				draw.Draw(screen, frame.Rect, image.Transparent, image.Point{}, draw.Src)
			}
		}
	}
	return frames
}

// checkGIF compares every frame of two loops with the film, and returns the PSNR.
func checkGIF(t *testing.T, film *raster.Film, data []byte) float64 {
	t.Helper()
	frames := playGIF(decodeGIF(t, data), 2)
	if len(frames) != 2*film.Frames {
		t.Fatalf("%d frames, want %d", len(frames)/2, film.Frames)
	}
	painter, squares := raster.NewPainter(film), 0
	for i, got := range frames[:film.Frames] {
		if !bytes.Equal(got.Pix, frames[film.Frames+i].Pix) {
			t.Fatalf("frame %d differs in the second loop", i)
		}
		want := painter.Paint(i)
		for y := range film.Height {
			for x := range film.Width {
				g, w := got.NRGBAAt(x, y), want.NRGBAAt(x, y)
				if w.A < 0x80 {
					w = color.NRGBA{}
				} else {
					w.A = 0xff
				}
				r, gr, b := int(g.R)-int(w.R), int(g.G)-int(w.G), int(g.B)-int(w.B)
				squared := r*r + gr*gr + b*b
				if exact := w == film.Background || w == film.Cells[0].Ink; g.A != w.A || exact && g != w || squared > 110*110 {
					t.Fatalf("frame %d at (%d, %d) is %v, want %v", i, x, y, g, w)
				}
				squares += squared
			}
		}
	}
	return 10 * math.Log10(255*255*float64(3*film.Frames*film.Width*film.Height)/float64(squares))
}

func TestAGIFShowsItsFilmWithExactInkAndBackground(t *testing.T) {
	leastPSNR := map[raster.Quality]float64{raster.Fast: 41, raster.Normal: 42, raster.Best: 50}
	for _, state := range motion.States() {
		for _, background := range []color.NRGBA{ink.Light.Background(), ink.Dark.Background(), {}} {
			for _, quality := range gifQualities {
				t.Run(fmt.Sprint(state, "/", ink.Hex(background), "/", quality), func(t *testing.T) {
					t.Parallel()
					film := stateFilm(t, state, 45)
					film.Background = background
					if psnr := checkGIF(t, film, encodeGIF(t, film, quality)); psnr < leastPSNR[quality] {
						t.Errorf("PSNR is %.1f dB, want at least %v", psnr, leastPSNR[quality])
					}
				})
			}
		}
	}
}

func TestBriefRibbonsKeepTheirColoursAtALowFrameRate(t *testing.T) {
	avatar, err := motion.NewAvatar(motion.Options{Size: 64})
	if err != nil {
		t.Fatal(err)
	}
	steps, _ := motion.ParseTimeline("idle:20400ms,done:2s,idle:40s")
	story, err := avatar.Timeline(steps)
	if err != nil {
		t.Fatal(err)
	}
	film := raster.NewFilm(story.Loop(10), ink.Default(), ink.Light.Background())
	for _, quality := range gifQualities {
		checkGIF(t, film, encodeGIF(t, film, quality))
	}
}

// At this size a frame fills the coder's dictionary more than once.
func TestALargeGIFDecodes(t *testing.T) {
	film := stateFilm(t, motion.Done, 600)
	film.Frames, film.Length = 3, time.Second
	for _, quality := range gifQualities {
		checkGIF(t, film, encodeGIF(t, film, quality))
	}
}

func TestAnInkNextToTheBackgroundStaysExact(t *testing.T) {
	film := stateFilm(t, motion.Working, 32)
	for _, c := range []color.NRGBA{{0xfe, 0xff, 0xfd, 0xff}, film.Background, {0xf4, 0xf4, 0xf4, 0xff}} {
		film.Cells[0].Ink = c
		for _, quality := range gifQualities {
			checkGIF(t, film, encodeGIF(t, film, quality))
		}
	}
}

func TestABackdropsPanelStaysExact(t *testing.T) {
	film, panel := stateFilm(t, motion.Done, 64), color.NRGBA{0xf8, 0xf8, 0xf8, 0xff}
	film.Backdrop = image.NewNRGBA(film.Bounds())
	draw.Draw(film.Backdrop, film.Bounds(), image.NewUniform(panel), image.Point{}, draw.Src)
	for _, quality := range gifQualities {
		if got := playGIF(decodeGIF(t, encodeGIF(t, film, quality)), 1)[100].NRGBAAt(0, 0); got != panel {
			t.Errorf("%v: the panel is %v", quality, got)
		}
	}
}

func TestAGIFLeavesNoTrailInTheHolesOfAnOpaqueBackground(t *testing.T) {
	film := stateFilm(t, motion.Working, 24)
	film.Frames, film.Cells[0].Layer = 20, raster.InkLayer
	for _, quality := range gifQualities {
		checkGIF(t, film, encodeGIF(t, film, quality))
	}
}

func TestAnEmptyFilmIsAGIF(t *testing.T) {
	for _, quality := range gifQualities {
		film := raster.NewFilm(clipOf(5), ink.Default(), color.NRGBA{})
		checkGIF(t, film, encodeGIF(t, film, quality))
	}
}

func TestASlowFadeDoesNotLagOrSnap(t *testing.T) {
	fade := geometry.Clip{Side: 300, Frames: 40, Length: time.Second, Draw: func(s *geometry.Scene, frame int) {
		s.Reset(300)
		s.Add(geometry.Shape{Polygon: rectangle(0, 0, 200, 20), Alpha: uint8(0xff - frame)})
	}}
	film := raster.NewFilm(fade, ink.Default(), ink.Light.Background())
	for _, quality := range []raster.Quality{raster.Normal, raster.Best} {
		for i, got := range playGIF(decodeGIF(t, encodeGIF(t, film, quality)), 1) {
			if d := largestDifference(got.Pix, film.Image(i).Pix); d > 4 {
				t.Errorf("%v: frame %d is off by %d", quality, i, d)
			}
		}
	}
}

func TestFFmpegSeesTheSameGIFFrames(t *testing.T) {
	ffmpeg, file := testenv.Need(t, "ffmpeg"), filepath.Join(t.TempDir(), "done.gif")
	for _, background := range []color.NRGBA{ink.Dark.Background(), {}} {
		for _, quality := range gifQualities {
			film := stateFilm(t, motion.Done, 40)
			film.Background = background
			data := encodeGIF(t, film, quality)
			if err := os.WriteFile(file, data, 0o600); err != nil {
				t.Fatal(err)
			}
			cmd := exec.Command(ffmpeg, "-v", "error", "-i", file, "-fps_mode", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgba", "-")
			got, err := cmd.Output()
			if err != nil {
				t.Fatal(err)
			}
			for i := 0; i < len(got); i += 4 {
				if got[i+3] == 0 {
					clear(got[i : i+4])
				}
			}
			var want []byte
			for _, frame := range playGIF(decodeGIF(t, data), 1) {
				want = append(want, frame.Pix...)
			}
			if !bytes.Equal(got, want) {
				t.Errorf("%v on %v: ffmpeg and image/gif disagree", quality, background)
			}
		}
	}
}

func TestGIFDelaysAddUpAndAreNeverUnder20ms(t *testing.T) {
	avatar, _ := motion.NewAvatar(motion.Options{Size: 8})
	for _, length := range []time.Duration{1400, 1250, 1234, 30, 10} {
		length *= time.Millisecond
		for _, fps := range []float64{1, 12.5, 24, 30, 50} {
			clip := avatar.Play(motion.Thinking).Fit(length).Loop(fps)
			g := decodeGIF(t, encodeGIF(t, raster.NewFilm(clip, ink.Default(), ink.Light.Background()), raster.Fast))
			total := time.Duration(0)
			for _, delay := range g.Delay {
				if total += time.Duration(delay) * 10 * time.Millisecond; delay < 2 {
					t.Errorf("%v at %v fps: a delay of %d0 ms", length, fps, delay)
				}
			}
			if (total-length).Abs() > 10*time.Millisecond || len(g.Image) > 1 && g.LoopCount != 0 {
				t.Errorf("%v at %v fps: lasts %v with loop count %d", length, fps, total, g.LoopCount)
			}
		}
	}
}

// sharedSide is large enough for the frames of done to be shared among cores.
const sharedSide = 90

func TestAGIFIsTheSameOnAnyNumberOfCores(t *testing.T) {
	done := func() *raster.Film { return stateFilm(t, motion.Done, sharedSide) }
	plain, transparent, chequered := done(), done(), done()
	transparent.Background = color.NRGBA{}
	// A faint square that is cut by the side of a repainted area looks like an edge.
	chequered.Backdrop = image.NewNRGBA(chequered.Bounds())
	for i := range sharedSide * sharedSide {
		x, y := i%sharedSide, i/sharedSide
		chequered.Backdrop.Set(x, y, color.Gray{uint8(0xff - (x/5+y/5)%2*3)})
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for name, film := range map[string]*raster.Film{"plain": plain, "transparent": transparent, "chequered": chequered} {
		for _, quality := range gifQualities {
			runtime.GOMAXPROCS(1)
			want := encodeGIF(t, film, quality)
			runtime.GOMAXPROCS(7)
			if !bytes.Equal(encodeGIF(t, film, quality), want) {
				t.Errorf("%v, %s: seven workers wrote other bytes than one", quality, name)
			}
		}
	}
}

func TestAGIFAllocatesNoMoreForBeingLonger(t *testing.T) {
	allocations := func(loops int) float64 {
		film := stateFilm(t, motion.Done, 24)
		film.Frames, film.Length = film.Frames*loops, film.Length*time.Duration(loops)
		return testing.AllocsPerRun(1, func() { _ = raster.EncodeGIF(io.Discard, film, nil) })
	}
	if testenv.Race {
		t.Skip("the race detector empties pools at random")
	}
	if short, long := allocations(1), allocations(11); long-short > 310 {
		t.Errorf("3,100 more frames took %v more allocations", long-short)
	}
}

type fullDisk struct{ room int }

var errNoSpace = errors.New("no space left")

func (d *fullDisk) Write(p []byte) (int, error) {
	if d.room -= len(p); d.room < 0 {
		return 0, errNoSpace
	}
	return len(p), nil
}

func TestEncodeGIFStopsAndSaysWhy(t *testing.T) {
	film := stateFilm(t, motion.Done, 24)
	for _, room := range []int{0, 2000} {
		if err := raster.EncodeGIF(&fullDisk{room}, film, nil); !errors.Is(err, errNoSpace) {
			t.Errorf("with room for %d bytes: %v", room, err)
		}
	}
	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, quality := range gifQualities {
		if err := raster.EncodeGIF(io.Discard, film, &raster.Options{Context: canceled, Quality: quality}); !errors.Is(err, context.Canceled) {
			t.Errorf("%v, canceled: %v", quality, err)
		}
	}
	for want, bad := range map[string]raster.Film{
		"too fast":   {Width: 1, Height: 1, Frames: 60, Length: time.Second},
		"too slow":   {Width: 1, Height: 1, Frames: 2, Length: time.Hour},
		"0 frames":   {Width: 1, Height: 1},
		"70000×1 px": {Width: 70_000, Height: 1, Frames: 1},
	} {
		if err := raster.EncodeGIF(io.Discard, &bad, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
