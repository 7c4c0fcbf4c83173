package ffmpeg

import (
	"bytes"
	"context"
	"errors"
	"image/color"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/raster"
)

var encoders = map[string]func(context.Context, io.Writer, *raster.Film, Options) error{
	"mp4": EncodeMP4, "webm": EncodeWebM,
}

func done(t *testing.T, length time.Duration, background color.NRGBA) *raster.Film {
	t.Helper()
	avatar, err := motion.NewAvatar(motion.Options{Size: 49})
	if err != nil {
		t.Fatal(err)
	}
	return raster.NewFilm(avatar.Play(motion.Done).Fit(length).Loop(10), ink.Default(), background)
}

func TestEncodingTwiceGivesTheSameBytes(t *testing.T) {
	testenv.Need(t, "ffmpeg")
	film := done(t, time.Second, ink.Dark.Background())
	for name, encode := range encoders {
		for _, quality := range []raster.Quality{raster.Fast, raster.Normal, raster.Best, raster.Small} {
			var a, b bytes.Buffer
			err := errors.Join(encode(t.Context(), &a, film, Options{Quality: quality}), encode(t.Context(), &b, film, Options{Quality: quality}))
			if err != nil || a.Len() == 0 || !bytes.Equal(a.Bytes(), b.Bytes()) {
				t.Errorf("%s, %v: %d and %d bytes differ: %v", name, quality, a.Len(), b.Len(), err)
			}
		}
	}
}

func TestTransparentPixelsDoNotDarkenAVideosEdges(t *testing.T) {
	testenv.Need(t, "ffmpeg")
	avatar, _ := motion.NewAvatar(motion.Options{})
	var video bytes.Buffer
	if err := EncodeWebM(t.Context(), &video, raster.NewFilm(avatar.Play(motion.Idle).Still(), ink.Default(), color.NRGBA{}), Options{}); err != nil {
		t.Fatal(err)
	}
	pixels, err := command(t.Context(), "ffmpeg", &video, strings.Fields("-c:v libvpx-vp9 -i - -frames:v 1 -pix_fmt rgba -f rawvideo -")...).Output()
	if err != nil {
		t.Fatal(err)
	}
	visible := 0
	for p := pixels; len(p) > 0; p = p[4:] {
		if p[3] > 0x20 {
			if visible++; p[2] < ink.Default().B-8 {
				t.Fatalf("a pixel is %v, want %v", p[:4], ink.Default())
			}
		}
	}
	if visible < 1000 || visible > 2000 {
		t.Errorf("%d pixels show, want a disc 43 px wide", visible)
	}
}

func TestAVideoOfTooManyFramesIsRefusedBeforeAnyIsDecoded(t *testing.T) {
	testenv.Need(t, "ffmpeg")
	dir := t.TempDir()
	short, long := filepath.Join(dir, "short.mp4"), filepath.Join(dir, "long.mp4")
	for _, args := range [][]string{
		{"-f", "lavfi", "-i", "color=size=16x16", "-frames:v", "1000", short},
		{"-stream_loop", "100", "-i", short, "-c", "copy", long},
	} {
		if err := command(t.Context(), "ffmpeg", nil, args...).Run(); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := Open(t.Context(), long, "null"); err == nil || !strings.Contains(err.Error(), "101000 frames are past the limit") {
		t.Errorf("got %v, want the limit on frames", err)
	}
}

func TestCancellingEndsFFmpegAndLeavesNothing(t *testing.T) {
	testenv.Need(t, "ffmpeg")
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	film, sent := done(t, time.Hour, ink.Dark.Background()), 0
	err := EncodeWebM(ctx, io.Discard, film, Options{Progress: func(frames int) {
		if sent = frames; sent == 20 {
			cancel()
		}
	}})
	if left, _ := os.ReadDir(scratch); !errors.Is(err, context.Canceled) || sent > film.Frames/2 || len(left) > 0 {
		t.Errorf("error %v after %d frames, leaving %v", err, sent, left)
	}
}

func TestAMissingOrFailingFFmpegGetsOneLine(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	film := done(t, time.Second, color.NRGBA{})
	if err := EncodeWebM(t.Context(), io.Discard, film, Options{}); err == nil || !strings.Contains(err.Error(), "install ffmpeg") {
		t.Errorf("without ffmpeg: %v", err)
	}
	if runtime.GOOS == "windows" {
		return
	}
	script := "#!/bin/sh\necho \"Unknown encoder 'libvpx-vp9'\" >&2\necho more >&2\nexit 1\n"
	if err := os.WriteFile(filepath.Join(dir, "ffmpeg"), []byte(script), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := EncodeWebM(t.Context(), io.Discard, film, Options{}); err == nil || !strings.HasSuffix(err.Error(), ": Unknown encoder 'libvpx-vp9'") {
		t.Errorf("without the encoder: %v", err)
	}
}
