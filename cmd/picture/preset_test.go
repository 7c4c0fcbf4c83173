package picture

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
	"github.com/buddy-avatar/buddy/motion"
)

// The limits are written out again, so that a slip in the table shows.
func TestEveryStateFitsEveryAnimatedPreset(t *testing.T) {
	ffprobe := testenv.Need(t, "ffprobe")
	for _, c := range []struct {
		address             string
		side, bytes, frames int
		seconds, rate       float64
	}{
		{"a.gif?preset=slack", 128, 127_999, 50, 60, 50},
		{"a.gif?preset=discord-emoji", 128, 262_144, 1000, 60, 50},
		{"a.gif?preset=discord-sticker", 320, 524_288, 1000, 5, 50},
		{"a.png?preset=discord-sticker", 320, 524_288, 1000, 5, 50},
		{"a.webm?preset=telegram", 512, 256_000, 90, 3, 30},
		{"a.webm?preset=telegram&size=100", 100, 65_536, 90, 3, 30},
	} {
		t.Run(c.address, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			for _, state := range motion.States() {
				p := write(t, filepath.Join(dir, c.address)+fmt.Sprintf("&state=%s&seed=agent-%d", state, state))
				info, err := os.Stat(p.Path(0))
				must(t, err)
				text, err := exec.Command(ffprobe, "-v", "error", "-select_streams", "0", "-show_entries", "stream=width:packet=pts_time,duration_time", "-of", "csv=p=0", p.Path(0)).Output()
				must(t, err)
				lines := strings.Fields(string(text))
				frames := len(lines) - 1
				var side int
				var start, delay float64
				_, err = fmt.Sscanf(lines[frames]+" "+lines[frames-1], "%d %f,%f", &side, &start, &delay)
				must(t, err)
				seconds := start + delay
				rate := float64(frames) / seconds
				moves := state != motion.Blocked
				if side != c.side || int(info.Size()) > c.bytes || frames > c.frames || seconds > c.seconds+1e-3 || moves && (rate > c.rate+0.05 || rate < 16) {
					t.Errorf("%s: %d px, %d bytes, %d frames in %.3f s", state, side, info.Size(), frames, seconds)
				}
			}
		})
	}
}

func TestEveryStateMakesAFaviconOfItsOwn(t *testing.T) {
	for _, out := range []string{"a.ico", "a.png", "a.svg"} {
		seen := map[string]bool{}
		for _, state := range motion.States() {
			p, err := flagged(out + "?preset=favicon&state=" + state.String())
			must(t, err)
			seen[string(encoded(t, p))] = true
			if p.Frames != 1 || !slices.Contains(p.sides, 32) {
				t.Errorf("%s, %s: %d frames of %v px", out, state, p.Frames, p.sides)
			}
		}
		if len(seen) != len(motion.States()) {
			t.Errorf("%s: %d different icons", out, len(seen))
		}
	}
}

func TestAPresetNamesTheLimitThatIsBroken(t *testing.T) {
	for address, want := range map[string]string{
		"a.gif?preset=teams":                              "want slack, discord-emoji,",
		"a.gif?preset=telegram":                           "telegram takes png, tgs, webm or webp, not gif",
		"%d.png?preset=slack":                             "one file",
		"a.png?preset=slack&animate":                      "an animation only as gif",
		"a.svg?preset=favicon&animate":                    "no animation",
		"a.gif?preset=slack&fps=25&duration=3s":           "at most 50 frames, not 75",
		"a.gif?preset=discord-emoji&size=64":              "a side of 128 pixels, not 64",
		"a.ico?preset=favicon&sizes=16,64":                "16, 32, 48, 180, 192 or 512 pixels, not 64",
		"a.png?preset=discord-sticker&duration=6s":        "at most 5s, not 6s",
		"a.webm?preset=telegram&fps=50":                   "at most 30 fps",
		"a.webm?preset=telegram&timeline=idle:2s,done:2s": "at most 3s, not 4s",
		"a.gif?preset=discord-emoji&state=done&fps=50":    "over the 262144 bytes that discord-emoji takes",
		"a.gif?preset=slack&state=done&size=512":          "over the 127999 bytes that slack takes",
		"a.gif?preset=slack&state=thinking&max-bytes=100": "over max-bytes 100",
	} {
		p, err := flagged(address)
		if err == nil {
			err = p.Encode(t.Context(), io.Discard)
		}
		wantError(t, address, err, want)
	}
}
