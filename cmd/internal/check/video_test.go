package check

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/buddy-avatar/buddy/cmd/internal/ffmpeg"
	"github.com/buddy-avatar/buddy/golden"
	"github.com/buddy-avatar/buddy/golden/testdata/chrometest"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
)

// videos makes a.mp4 and then runs ffmpeg with each line of arguments. It returns their folder.
func videos(t *testing.T, lines ...string) string {
	t.Helper()
	testenv.Need(t, "ffprobe")
	dir := t.TempDir()
	for _, line := range append([]string{"-f lavfi -i testsrc2=48x32:r=10:d=1 -pix_fmt yuv420p a.mp4"}, lines...) {
		cmd := exec.Command(testenv.Need(t, "ffmpeg"), strings.Fields(line)...)
		cmd.Dir = dir
		if log, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", cmd, err, log)
		}
	}
	return dir
}

// turned writes a.mp4 again with a track matrix whose corner is a, b, c, d. The
// option for that differs between versions of ffmpeg.
func turned(t *testing.T, dir, name string, a, b, c, d int32) {
	t.Helper()
	video, err := os.ReadFile(filepath.Join(dir, "a.mp4"))
	if err != nil {
		t.Fatal(err)
	}
	matrix := video[bytes.Index(video, []byte("tkhd"))+44:]
	if _, err := binary.Encode(matrix, binary.BigEndian, []int32{a << 16, b << 16, 0, c << 16, d << 16}); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, name), video, 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestWhatChangesHowAVideoPlaysCounts(t *testing.T) {
	dir := videos(t,
		"-i a.mp4 -c copy -metadata title=other -movflags +faststart titled.m4v",
		"-i a.mp4 -c copy -aspect 3:1 wide.mp4",
		"-i a.mp4 -c copy -bsf:v h264_metadata=colour_primaries=9:transfer_characteristics=1 vivid.mp4",
		"-ss 0.5 -i a.mp4 -c copy trimmed.mp4",
		"-i a.mp4 -vf trim=0.5,setpts=PTS-STARTPTS -qp 0 tail.mp4",
		"-i a.mp4 -vf transpose=clock -qp 0 upright.mp4",
	)
	turned(t, dir, "turned.mp4", 0, 1, -1, 0)
	turned(t, dir, "inverted.mp4", -1, 0, 0, -1)
	open := Opener(t.Context())
	for _, c := range [][3]string{
		{"a.mp4", "titled.m4v", "same"},
		{"tail.mp4", "trimmed.mp4", "same"},
		{"upright.mp4", "turned.mp4", "same"},
		{"a.mp4", "wide.mp4", "different: size is 96x32, expected 48x32"},
		{"a.mp4", "inverted.mp4", "different: frame 0"},
		{"a.mp4", "vivid.mp4", "different: frame 0"},
	} {
		if r := golden.Compare(open(filepath.Join(dir, c[0])), open(filepath.Join(dir, c[1])), golden.Options{}); !strings.HasPrefix(r.String(), c[2]) {
			t.Errorf("%s and %s: %v, want %s", c[0], c[1], r, c[2])
		}
	}
}

func TestAVideoHasTheSizeThatChromiumGivesIt(t *testing.T) {
	dir := videos(t, "-i a.mp4 -c copy -aspect 3:4 tall.mp4", "-i a.mp4 -c:v libvpx -aspect 16:9 wide.webm")
	turned(t, dir, "turned.mp4", 0, -1, 1, 0)
	ctx := chrometest.Start(t).Context()
	for _, name := range []string{"tall.mp4", "wide.webm", "turned.mp4"} {
		path := filepath.Join(dir, name)
		if err := chromedp.Do(ctx, chromedp.Navigate("file://"+dir)); err != nil {
			t.Fatal(err)
		}
		want, err := chromedp.Run(ctx, chromedp.Evaluate[image.Point](fmt.Sprintf(`new Promise((done, onerror) => Object.assign(document.createElement("video"),
			{src: %q, onerror, onloadeddata() { done({X: this.videoWidth, Y: this.videoHeight}) }}))`, name), chromedp.EvalAwaitPromise))
		if err != nil {
			t.Fatal(err)
		}
		video, err := ffmpeg.Open(t.Context(), path, noFilter)
		if err != nil {
			t.Fatal(err)
		}
		if m, _, err := video.Next(); err != nil || m.Bounds().Size() != want {
			t.Errorf("%s: %v, want %v (error %v)", name, m.Bounds().Size(), want, err)
		}
		video.Close()
	}
}
