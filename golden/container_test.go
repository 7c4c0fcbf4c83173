package golden_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/buddy-avatar/buddy/golden"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/raster"
)

// animatedWebP has a flat frame of 4 px for each delay, in milliseconds.
func animatedWebP(side byte, plays byte, delays ...byte) []byte {
	b := append([]byte("RIFF....WEBPVP8X\x0a\x00\x00\x00"), 2, 0, 0, 0, side-1, 0, 0, side-1, 0, 0)
	b = append(b, "ANIM\x06\x00\x00\x00\x00\x00\x00\x00"...)
	b = append(b, plays, 0)
	for _, delay := range delays {
		b = append(b, "ANMF\x20\x00\x00\x00"...)
		b = append(b, 0, 0, 0, 0, 0, 0, 3, 0, 0, 3, 0, 0, delay, 0, 0, 0)
		b = append(b, losslessWebP(4)[12:]...)
	}
	binary.LittleEndian.PutUint32(b[4:], uint32(len(b)-8))
	return b
}

func TestAnAnimatedWebPHasTimingAndPlays(t *testing.T) {
	for reason, got := range map[string][]byte{
		"":                    animatedWebP(4, 0, 80),
		"ends the loop at 81": animatedWebP(4, 0, 40, 41),
		"plays 3 times":       animatedWebP(4, 3, 40, 40),
		"damaged":             animatedWebP(3, 0, 40, 40),
		"no frames":           animatedWebP(4, 0),
	} {
		if r := compare(animatedWebP(4, 0, 40, 40), got); r.OK() != (reason == "") || !strings.Contains(r.Reason, reason) {
			t.Errorf("got %v, want %q", r, reason)
		}
	}
}

// libwebp crops, blends and disposes of frames as it finds smallest.
func TestAnAnimatedWebPFromFFmpegShowsWhatWentIn(t *testing.T) {
	clip := avatar(t, motion.Options{Size: 48}).Play(motion.Done).Loop(10)
	for _, background := range []color.NRGBA{{}, ink.Dark.Background()} {
		var apng bytes.Buffer
		must(raster.EncodeAPNG(&apng, raster.NewFilm(clip, ink.Default(), background), nil))
		webp := func(args string) golden.Source {
			return golden.Bytes(convert(t, apng.Bytes(), "ffmpeg", strings.Fields("-i in -c:v libwebp_anim -loop 0 "+args+" out.webp")...))
		}
		if r := golden.Compare(golden.Bytes(apng.Bytes()), webp("-lossless 1 -pix_fmt bgra"), golden.Options{}); !r.OK() {
			t.Errorf("lossless on %v: %v", background, r)
		}
		if r := golden.Compare(golden.Bytes(apng.Bytes()), webp("-quality 100"), golden.Options{Tolerance: 255, Mean: 8}); !r.OK() {
			t.Errorf("lossy on %v: %v", background, r)
		}
	}
}

func icoOf(images ...*image.NRGBA) []byte {
	var b bytes.Buffer
	must(raster.EncodeICO(&b, images, nil))
	return b.Bytes()
}

func TestEveryImageOfAnIconCounts(t *testing.T) {
	small, large := box(0, yellow), image.NewNRGBA(image.Rect(0, 0, 48, 48))
	want := icoOf(small, large)
	if r := compare(want, icoOf(large, small)); !r.OK() {
		t.Errorf("in another order: %v", r)
	}
	if r := compare(want, icoOf(small)); r.Status != golden.Different {
		t.Errorf("without the large image: %v", r)
	}
	if r := compare(want, icoOf(small, with(large, 47, 47, yellow))); r.Pixels != 1 {
		t.Errorf("with one pixel changed: %v", r)
	}
}
