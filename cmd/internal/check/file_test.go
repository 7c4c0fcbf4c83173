package check

import (
	"bytes"
	"context"
	"errors"
	"image/color"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/ffmpeg"
	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/golden"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/raster"
)

func stored(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestJSONIsComparedByItsValues(t *testing.T) {
	for text, want := range map[string]golden.Status{
		"{\r\n  \"b\": [2],\r\n  \"a\": 1.0\r\n}": golden.Same,
		`{"a":1,"b":[3]}`:                         golden.Different,
		`{"a":1,`:                                 golden.Unreadable,
		``:                                        golden.Unreadable,
	} {
		if r := File(t.Context(), stored(t, "atlas.JSON", []byte(text)), []byte(`{"a":1,"b":[2]}`), 100); r.Status != want {
			t.Errorf("%q: %v, want %s", text, r, want)
		}
	}
}

func TestAFileOverItsLimitFailsThoughItShowsTheSame(t *testing.T) {
	path := stored(t, "a.svg", []byte("<svg><!-- padding --></svg>"))
	for limit, want := range map[int64]bool{27: true, 26: false} {
		if r := File(t.Context(), path, []byte("<svg/>"), limit); r.OK() != want {
			t.Errorf("with a limit of %d: %v", limit, r)
		}
	}
}

func TestFaultsInAVideoAreCaught(t *testing.T) {
	testenv.Need(t, "ffmpeg")
	testenv.Need(t, "ffprobe")
	webm := func(clip geometry.Clip, c, background color.NRGBA) []byte {
		var b bytes.Buffer
		if err := ffmpeg.EncodeWebM(t.Context(), &b, raster.NewFilm(clip, c, background), ffmpeg.Options{}); err != nil {
			t.Fatal(err)
		}
		return b.Bytes()
	}
	clip, blue, none := play(t, motion.Options{Size: 32}, motion.Idle).Fit(time.Second).Frames(10), ink.Default(), color.NRGBA{}
	slower, winking := clip, clip
	slower.Length = 1100 * time.Millisecond
	winking.Draw = func(s *geometry.Scene, frame int) {
		if clip.Draw(s, frame); frame == 8 {
			removeEye(s)
		}
	}
	drawn := webm(clip, blue, none)
	for _, c := range []struct {
		name, reason string
		file         []byte
	}{
		{"an eye gone in one frame", "frame 8 at 800ms", relabelled(webm(winking, blue, none), drawn)},
		{"an ink three levels off", "frame 0", webm(clip, color.NRGBA{blue.R, blue.G + 3, blue.B, 0xff}, none)},
		{"slower", "ends the loop at 1.1s", webm(slower, blue, none)},
		{"opaque", "frame 0", webm(clip, blue, black)},
		{"truncated", "ffprobe", drawn[:len(drawn)*2/3]},
	} {
		if r := File(t.Context(), stored(t, "-a %d.webm", c.file), drawn, 1<<20); r.OK() || !strings.Contains(r.Reason, c.reason) {
			t.Errorf("%s: %v, want %q", c.name, r, c.reason)
		}
	}
}

// relabelled gives a video another's fingerprint, as if another version of the
// encoder had made it from the same source.
func relabelled(video, like []byte) []byte {
	fingerprint := regexp.MustCompile(`buddy1:[0-9a-f]{16}`)
	return fingerprint.ReplaceAll(video, fingerprint.Find(like))
}

func TestOnlyAnotherEncodersNoiseIsAllowedInAVideo(t *testing.T) {
	testenv.Need(t, "ffmpeg")
	testenv.Need(t, "ffprobe")
	film := raster.NewFilm(play(t, motion.Options{Size: 32}, motion.Working).Fit(time.Second).Frames(10), ink.Default(), white)
	for name, encode := range map[string]func(context.Context, io.Writer, *raster.Film, ffmpeg.Options) error{"a.mp4": ffmpeg.EncodeMP4, "a.webm": ffmpeg.EncodeWebM} {
		var drawn, best bytes.Buffer
		if err := errors.Join(encode(t.Context(), &drawn, film, ffmpeg.Options{}), encode(t.Context(), &best, film, ffmpeg.Options{Quality: raster.Best})); err != nil {
			t.Fatal(err)
		}
		for _, c := range []struct {
			name string
			file []byte
			want golden.Status
		}{
			{"another quality", best.Bytes(), golden.Different},
			{"another encoder", relabelled(best.Bytes(), drawn.Bytes()), golden.Same},
			{"no fingerprint", bytes.Replace(drawn.Bytes(), []byte("buddy1:"), []byte("       "), 1), golden.Same},
		} {
			if r := File(t.Context(), stored(t, name, c.file), drawn.Bytes(), 1<<20); r.Status != c.want {
				t.Errorf("%s: %v, want %s", c.name, r, c.want)
			}
		}
	}
}

func TestVideoWithoutFFmpegSaysWhatToInstall(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	video := Opener(t.Context())(stored(t, "a.mp4", []byte("anything")))
	if r := golden.Compare(video, video, golden.Options{}); r.Status != golden.Unreadable || !strings.Contains(r.Reason, "install ffmpeg") {
		t.Error(r)
	}
}
