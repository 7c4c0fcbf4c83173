package raster_test

import (
	"bytes"
	"fmt"
	"image/color"
	"math"
	"runtime"
	"testing"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/raster"
)

// smallFormats return the size of a film at the quality Small, and all its pixels.
var smallFormats = map[string]func(*testing.T, *raster.Film) (int, []byte){
	"WebP": func(t *testing.T, f *raster.Film) (int, []byte) {
		file := webpOf(t, f, raster.Small)
		return len(file), playWebP(t, file, f, decodeWithGo)
	},
	"APNG": func(t *testing.T, f *raster.Film) (int, []byte) {
		file := filmEncoder(raster.EncodeAPNG).bytes(t, f, raster.Small)
		return len(file), askFFmpeg(t, "ffmpeg", file, "-fps_mode passthrough -f rawvideo -pix_fmt rgba -")
	},
}

// eachPixel passes every pixel of every frame, as it was decoded and as it was painted.
func eachPixel(f *raster.Film, pixels []byte, visit func(got, want color.NRGBA)) {
	painter := raster.NewPainter(f)
	for frame := range f.Frames {
		for want := painter.Paint(frame).Pix; len(want) > 0; want, pixels = want[4:], pixels[4:] {
			visit(color.NRGBA{pixels[0], pixels[1], pixels[2], pixels[3]}, color.NRGBA{want[0], want[1], want[2], want[3]})
		}
	}
}

// psnrOn returns the PSNR of a film's pixels on a page.
func psnrOn(page color.NRGBA, f *raster.Film, pixels []byte) float64 {
	squares := 0.0
	eachPixel(f, pixels, func(got, want color.NRGBA) {
		if got == want {
			return
		}
		for _, c := range [][3]uint8{{got.R, want.R, page.R}, {got.G, want.G, page.G}, {got.B, want.B, page.B}} {
			shown := func(v, alpha uint8) float64 { return math.Round((float64(v) - float64(c[2])) * float64(alpha) / 0xff) }
			d := shown(c[0], got.A) - shown(c[1], want.A)
			squares += d * d
		}
	})
	return 10 * math.Log10(255*255*float64(3*len(pixels)/4)/squares)
}

func TestSmallKeepsFlatColoursAndStaysClose(t *testing.T) {
	for format, play := range smallFormats {
		for name, f := range pngFilms(t) {
			t.Run(format+"/"+name, func(t *testing.T) {
				_, pixels := play(t, f)
				eachPixel(f, pixels, func(got, want color.NRGBA) {
					if (want == f.Cells[0].Ink || want == f.Background) && got != want {
						t.Fatalf("%v has become %v", want, got)
					}
				})
				if psnr := psnrOn(ink.Light.Background(), f, pixels); psnr < 41 {
					t.Errorf("PSNR is %.1f dB", psnr)
				}
			})
		}
	}
}

func TestSmallIsAsGoodAsAGIFOnEitherPageAndAboutAsLarge(t *testing.T) {
	for format, mostBytes := range map[string]float64{"WebP": 1, "APNG": 1.1} {
		t.Run(format, func(t *testing.T) {
			t.Parallel()
			f := stateFilm(t, motion.Done, 256)
			f.Background = color.NRGBA{}
			size, pixels := smallFormats[format](t, f)
			for _, page := range []color.NRGBA{ink.Light.Background(), ink.Dark.Background()} {
				matte := *f
				matte.Background = page
				gif := encodeGIF(t, &matte, raster.Normal)
				var shown []byte
				for _, frame := range playGIF(decodeGIF(t, gif), 1) {
					shown = append(shown, frame.Pix...)
				}
				got, want := psnrOn(page, f, pixels), psnrOn(page, &matte, shown)
				if got < want || float64(size) > mostBytes*float64(len(gif)) {
					t.Errorf("on %v: %.2f dB in %d bytes, where a GIF has %.2f in %d", page, got, size, want, len(gif))
				}
			}
		})
	}
}

// logoFilm returns done with a body of stripes, each of a solid colour, and those colours.
func logoFilm(t *testing.T, stripes int) (*raster.Film, map[color.NRGBA]bool) {
	f, colours := stateFilm(t, motion.Done, 64), map[color.NRGBA]bool{}
	colourOf := func(i int) color.NRGBA { return color.NRGBA{uint8(i / 2 * 37), uint8(i/2*91 + i%2), 99, 0xff} } // in near pairs
	for i := range stripes {
		colours[colourOf(i)] = true
	}
	const px = geometry.Subpixels
	f.Frames, f.Length = 120, 2400*time.Millisecond
	avatar := f.Cells[0].Clip.Draw
	f.Cells[0].Clip.Draw = func(s *geometry.Scene, frame int) {
		frame = min(frame, 90) // the last ones are all alike
		avatar(s, frame)
		for i := 0; i < stripes && frame > 50; i++ { // none is in the first frame
			corner := geometry.Vertex{X: 20 * px, Y: int32(2*i*px + frame%7*px/7)}
			stripe := geometry.Box{Min: corner, Max: geometry.Vertex{X: int32(22+i) * px, Y: corner.Y + 2*px}}
			s.Add(geometry.Shape{Polygon: s.Rectangle(stripe), Paint: geometry.Solid(colourOf(i)), Alpha: 0xff})
		}
	}
	return f, colours
}

func TestSolidPaintsAreExactInEveryPalette(t *testing.T) {
	f, colours := logoFilm(t, 24)
	check := func(t *testing.T, pixels []byte) {
		solid := 0
		eachPixel(f, pixels, func(got, want color.NRGBA) {
			if colours[want] {
				if solid++; got != want {
					t.Fatalf("%v has become %v", want, got)
				}
			}
		})
		if solid < 10_000 {
			t.Errorf("only %d pixels are solid", solid)
		}
	}
	for _, f.Background = range []color.NRGBA{ink.Light.Background(), {}} {
		for _, quality := range gifQualities {
			t.Run(fmt.Sprint("GIF/", quality), func(t *testing.T) {
				var pixels []byte
				for _, frame := range playGIF(decodeGIF(t, encodeGIF(t, f, quality)), 1) {
					pixels = append(pixels, frame.Pix...)
				}
				check(t, pixels)
			})
		}
		for format, play := range smallFormats {
			t.Run(format, func(t *testing.T) {
				_, pixels := play(t, f)
				check(t, pixels)
			})
		}
	}
}

func TestWebPAndSmallAreTheSameOnAnyNumberOfCores(t *testing.T) {
	f := stateFilm(t, motion.Done, sharedSide)
	f.Background = color.NRGBA{}
	all := func() []byte {
		return bytes.Join([][]byte{webpOf(t, f, raster.Normal), webpOf(t, f, raster.Small), filmEncoder(raster.EncodeAPNG).bytes(t, f, raster.Small)}, nil)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := all()
	if runtime.GOMAXPROCS(7); !bytes.Equal(all(), want) {
		t.Error("seven workers wrote other bytes than one")
	}
}
