package raster_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/image/webp"
	"pgregory.net/rapid"

	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/raster"
)

type filmEncoder func(io.Writer, *raster.Film, *raster.Options) error

func (encode filmEncoder) bytes(t *testing.T, f *raster.Film, q raster.Quality) []byte {
	t.Helper()
	var b bytes.Buffer
	if err := encode(&b, f, &raster.Options{Quality: q}); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

var webpOf = filmEncoder(raster.EncodeWebP).bytes

// A webpDecoder returns the pixels of a still.
type webpDecoder func(t *testing.T, file []byte) []byte

func decodeWithGo(t *testing.T, file []byte) []byte {
	t.Helper()
	m, err := webp.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return m.(*image.NRGBA).Pix
}

// askLibwebp runs one of libwebp's programs on a file.
func askLibwebp(t *testing.T, program string, file []byte, args ...string) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.webp")
	if err := os.WriteFile(path, file, 0o600); err != nil {
		t.Fatal(err)
	}
	out, err := exec.Command(testenv.Need(t, program), append(args, path)...).Output()
	if err != nil {
		t.Fatalf("%s: %v: %s", program, err, out)
	}
	return out
}

func decodeWithLibwebp(t *testing.T, file []byte) []byte {
	t.Helper()
	_, pixels, _ := bytes.Cut(askLibwebp(t, "dwebp", file, "-pam", "-o", "-"), []byte("ENDHDR\n"))
	return pixels
}

// playWebP returns what shows in the middle of each of f's frames, end to end.
// Fully transparent pixels lose their colour, which in an animation means nothing.
func playWebP(t *testing.T, file []byte, f *raster.Film, decode webpDecoder) (pixels []byte) {
	t.Helper()
	if f.Frames == 1 {
		return decode(t, file)
	}
	screen, shown, now := image.NewNRGBA(f.Bounds()), 0, time.Duration(0)
	for rest := file[12:]; len(rest) > 0; {
		n := int(binary.LittleEndian.Uint32(rest[4:]))
		name, data := string(rest[:4]), rest[8:8+n]
		if rest = rest[8+n+n%2:]; name != "ANMF" {
			continue
		}
		field := func(i int) int { return int(binary.LittleEndian.Uint32(data[3*i:]) & 0xffffff) }
		still := append(binary.LittleEndian.AppendUint32([]byte("RIFF"), uint32(n-12)), "WEBP"+string(data[16:])...)
		width, patch := field(2)+1, decode(t, still)
		for i := range len(patch) / 4 {
			at := screen.Pix[screen.PixOffset(2*field(0)+i%width, 2*field(1)+i/width):][:4]
			if copy(at, patch[4*i:]); at[3] == 0 {
				clear(at)
			}
		}
		for now += time.Duration(field(4)) * time.Millisecond; f.Length*time.Duration(2*shown+1)/time.Duration(2*f.Frames) < now; shown++ {
			pixels = append(pixels, screen.Pix...)
		}
	}
	if now != f.Length {
		t.Errorf("it lasts %v, want %v", now, f.Length)
	}
	return pixels
}

func TestAWebPHasEveryFrameExactly(t *testing.T) {
	for name, f := range pngFilms(t) {
		t.Run(name, func(t *testing.T) {
			compareFrames(t, playWebP(t, webpOf(t, f, raster.Normal), f, decodeWithGo), f)
		})
	}
}

func TestLibwebpReadsAnAnimationAsGoDoes(t *testing.T) {
	for _, quality := range []raster.Quality{raster.Normal, raster.Small} {
		avatar, _ := motion.NewAvatar(motion.Options{Size: 99})
		f := raster.NewFilm(avatar.Play(motion.Done).Loop(2), spriteInk, color.NRGBA{})
		file := webpOf(t, f, quality)
		if report := askLibwebp(t, "webpinfo", file, "-diag"); !bytes.Contains(report, []byte("No error detected")) || bytes.Contains(report, []byte("Warning")) {
			t.Errorf("%v: %s", quality, report)
		}
		if !bytes.Equal(playWebP(t, file, f, decodeWithLibwebp), playWebP(t, file, f, decodeWithGo)) {
			t.Errorf("%v: the decoders disagree", quality)
		}
	}
}

// someImage draws images whose symbols are as unevenly common as prefix codes
// can be made to be, with runs and rows that repeat.
var someImage = rapid.Custom(func(t *rapid.T) *image.NRGBA {
	side := rapid.OneOf(rapid.IntRange(1, 10), rapid.IntRange(1, 200))
	whole := image.NewNRGBA(image.Rect(-3, -2, side.Draw(t, "width"), side.Draw(t, "height")))
	r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	colours := make([]uint32, rapid.SampledFrom([]int{1, 2, 3, 17, 255, 256, 257, 5000}).Draw(t, "colours"))
	mask := rapid.SampledFrom([]uint32{0xffffffff, 0x01ffffff, 0xff000101}).Draw(t, "mask")
	for i := range colours {
		colours[i] = r.Uint32() & mask
	}
	skew, repeats := rapid.Float64Range(0.1, 300).Draw(t, "skew"), rapid.SampledFrom([]float64{0, 0.5, 0.999}).Draw(t, "repeats")
	back := 4 * rapid.SampledFrom([]int{1, whole.Rect.Dx(), whole.Rect.Dx() - 1, whole.Rect.Dx() + 2}).Draw(t, "distance")
	for i := 0; i < len(whole.Pix); i += 4 {
		if binary.LittleEndian.PutUint32(whole.Pix[i:], colours[int(r.ExpFloat64()*skew)%len(colours)]); i >= back && r.Float64() < repeats {
			copy(whole.Pix[i:i+4], whole.Pix[i-back:])
		}
	}
	return whole.SubImage(image.Rectangle{Max: whole.Rect.Max}).(*image.NRGBA)
})

func checkStillWebP(t *testing.T, m *image.NRGBA, decode webpDecoder) error {
	var b bytes.Buffer
	if err := raster.EncodeStillWebP(&b, m, nil); err != nil {
		return err
	}
	got, n := decode(t, b.Bytes()), 4*m.Rect.Dx()
	for y := range m.Rect.Dy() {
		if !bytes.Equal(got[y*n:][:n], m.Pix[y*m.Stride:][:n]) {
			return fmt.Errorf("row %d of %v differs", y, m.Rect)
		}
	}
	return nil
}

func TestAnyImageSurvivesWebP(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		if err := checkStillWebP(t, someImage.Draw(rt, "image"), decodeWithGo); err != nil {
			rt.Fatal(err)
		}
	})
}

func TestLibwebpReadsAnyStill(t *testing.T) {
	for seed := range 60 {
		if err := checkStillWebP(t, someImage.Example(seed), decodeWithLibwebp); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}

func TestAWebPMergesEqualFrames(t *testing.T) {
	f := stateFilm(t, motion.Blocked, 24)
	f.Frames, f.Length = 100, 2*time.Second
	file := webpOf(t, f, raster.Normal)
	compareFrames(t, playWebP(t, file, f, decodeWithGo), f)
	if n := bytes.Count(file, []byte("ANMF")); n != 1 {
		t.Errorf("%d frames, want 1", n)
	}
}

func TestAWebPGivesUpWhenItsSizeIsRefused(t *testing.T) {
	f := stateFilm(t, motion.Done, 32)
	size, errFull := int64(len(webpOf(t, f, raster.Normal))), errors.New("full")
	var b bytes.Buffer
	reached := 0
	encodeWithin := func(limit int64) error {
		return raster.EncodeWebP(&b, f, &raster.Options{Progress: func(n int) { reached = n }, Reserve: func(n int64) error {
			if n > limit {
				return errFull
			}
			return nil
		}})
	}
	if err := encodeWithin(size / 4); !errors.Is(err, errFull) || b.Len() > 0 || reached > f.Frames/2 {
		t.Errorf("got %v after %d frames and %d bytes", err, reached, b.Len())
	}
	if err := encodeWithin(size); err != nil {
		t.Errorf("with just enough room: %v", err)
	}
}
