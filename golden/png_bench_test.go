//go:build unix

package golden_test

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"syscall"
	"testing"

	"github.com/buddy-avatar/buddy/golden"
)

// BenchmarkPNG compares a PNG with itself through our decoder and through
// image/png. The ratio is the reason for having our own.
func BenchmarkPNG(b *testing.B) {
	data, err := os.ReadFile("testdata/states-light.png")
	must(err)
	sheet, err := png.Decode(bytes.NewReader(data))
	must(err)
	screenshot, photograph := image.NewRGBA(image.Rect(0, 0, 2000, 2000)), image.NewRGBA(image.Rect(0, 0, 2000, 2000))
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 2000 * 2000 {
		x, y := i%2000, i/2000
		screenshot.Set(x, y, sheet.At(x%sheet.Bounds().Dx(), y%sheet.Bounds().Dy()))
		copy(photograph.Pix[4*i:], []byte{byte(x/10 + rng.IntN(8)), byte(y/10 + rng.IntN(8)), byte(rng.IntN(8)), 0xff})
	}
	for name, m := range map[string]image.Image{"screenshot": screenshot, "photograph": photograph, "icon": screenshot.SubImage(image.Rect(0, 0, 64, 64))} {
		data := pngOf(m)
		for decoder, open := range map[string]func() golden.Source{
			"ours": func() golden.Source { return golden.Bytes(data) },
			"image-png": func() golden.Source {
				m, err := png.Decode(bytes.NewReader(data))
				must(err)
				return golden.Image(m)
			},
		} {
			b.Run(name+"/"+decoder, func(b *testing.B) {
				b.ReportAllocs()
				start := cpuTime()
				for b.Loop() {
					if r := golden.Compare(open(), open(), exact); !r.OK() {
						b.Fatal(r)
					}
				}
				b.ReportMetric(float64(cpuTime()-start)/1e6/float64(b.N), "cpu-ms/op")
			})
		}
	}
}

func cpuTime() (nanoseconds int64) {
	var usage syscall.Rusage
	must(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return usage.Utime.Nano() + usage.Stime.Nano()
}
