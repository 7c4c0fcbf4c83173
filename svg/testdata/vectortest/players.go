package vectortest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/buddy-avatar/buddy/golden/chrome"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
)

// A Player draws a file, on white, after each step. A step is usually a frame's number.
type Player func(t *testing.T, file []byte, side int, steps ...any) []*image.NRGBA

// The players that run in Node. ThorVG also reads dotLottie: play.mjs has the steps for that.
var (
	ThorVG  = inNode("thorvg")
	Skottie = inNode("skottie")
)

// LottiePlayers returns the players that draw between frames too, by name.
func LottiePlayers(b *chrome.Browser) map[string]Player {
	return map[string]Player{"lottie-web": lottieWeb(b), "ThorVG": ThorVG, "Skottie": Skottie}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func saved(t *testing.T, file []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "animation")
	must(t, os.WriteFile(path, file, 0o600))
	return path
}

// column runs a program that writes squares of RGBA, and returns them one above the other.
func column(t *testing.T, cmd *exec.Cmd, side, squares int) *image.NRGBA {
	t.Helper()
	cmd.Stderr = os.Stderr
	pixels, err := cmd.Output()
	if err != nil || len(pixels) != squares*side*side*4 {
		t.Fatalf("%s gave %d bytes: %v", cmd.Path, len(pixels), err)
	}
	return &image.NRGBA{Pix: pixels, Stride: 4 * side, Rect: image.Rect(0, 0, side, side*squares)}
}

func split(column image.Image) (frames []*image.NRGBA) {
	size := column.Bounds().Size()
	for y := 0; y < size.Y; y += size.X {
		frames = append(frames, OnWhite(column, image.Pt(0, y), size.X))
	}
	return frames
}

func inNode(name string) Player {
	return func(t *testing.T, file []byte, side int, steps ...any) []*image.NRGBA {
		t.Helper()
		modules := filepath.Dir(NodeModule(t, "canvaskit-wasm"))
		request, _ := json.Marshal(map[string]any{"player": name, "modules": modules, "file": saved(t, file), "side": side, "steps": steps})
		cmd := exec.CommandContext(t.Context(), testenv.Need(t, "node"), beside("play.mjs"))
		cmd.Stdin = bytes.NewReader(request)
		return split(column(t, cmd, side, len(steps)))
	}
}

// Rlottie returns the player of which Telegram's is a fork. It draws only whole frames.
func Rlottie(t *testing.T) Player {
	t.Helper()
	program := filepath.Join(t.TempDir(), "rlottie")
	if out, err := exec.Command(testenv.Need(t, "cc"), "-O1", "-o", program, beside("rlottie/main.c"), "-lrlottie").CombinedOutput(); err != nil {
		testenv.Missing(t, fmt.Errorf("building against librlottie-dev: %w\n%s", err, out))
	}
	return func(t *testing.T, file []byte, side int, steps ...any) []*image.NRGBA {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), program, saved(t, file), fmt.Sprint(side))
		for _, step := range steps {
			cmd.Args = append(cmd.Args, fmt.Sprint(step))
		}
		return split((*image.RGBA)(column(t, cmd, side, len(steps)))) // it is premultiplied
	}
}

func lottieWeb(b *chrome.Browser) Player {
	return func(t *testing.T, file []byte, side int, steps ...any) (frames []*image.NRGBA) {
		t.Helper()
		library, err := os.ReadFile(NodeModule(t, "lottie-web/build/player/lottie_svg.min.js"))
		must(t, err)
		list, _ := json.Marshal(steps)
		texts, err := chromedp.Run(b.Context(), chromedp.Evaluate[[]string](fmt.Sprintf(`%s;{
			const container = document.body.appendChild(document.createElement("div"));
			const animation = lottie.loadAnimation({container, autoplay: false, animationData: %s});
			const texts = %s.map(frame => {
				animation.goToAndStop(frame, true);
				const copy = container.firstChild.cloneNode(true);
				for (const hidden of copy.querySelectorAll("g[style*=none]")) hidden.remove();
				return new XMLSerializer().serializeToString(copy);
			});
			container.remove();
			texts}`, library, file, list)))
		must(t, err)
		var documents [][]byte
		for _, text := range texts {
			documents = append(documents, []byte(text))
		}
		images, err := b.DrawSVG(documents, image.Pt(side, side), White)
		must(t, err)
		for _, m := range images {
			frames = append(frames, OnWhite(m, m.Bounds().Min, side))
		}
		return frames
	}
}

// Screenshot returns what a browser shows once it has stopped each of the page's
// SVG documents at its own time, in seconds.
func Screenshot(t *testing.T, b *chrome.Browser, times ...float64) image.Image {
	t.Helper()
	list, _ := json.Marshal(append([]float64{}, times...))
	_, err := chromedp.Run(b.Context(), chromedp.Evaluate[bool](fmt.Sprintf(`%s.forEach((time, i) => {
		const svg = document.querySelectorAll("svg")[i];
		svg.pauseAnimations();
		svg.setCurrentTime(time);
	}); true`, list)))
	must(t, err)
	shot, err := chromedp.Call(b.Context(), page.CaptureScreenshot, page.CaptureScreenshotParams{OptimizeForSpeed: new(true)})
	must(t, err)
	m, err := png.Decode(bytes.NewReader(shot.Data))
	must(t, err)
	return m
}

// SMIL returns the player of animated SVG that has so many frames a second.
func SMIL(b *chrome.Browser, rate float64) Player {
	return func(t *testing.T, file []byte, side int, steps ...any) (frames []*image.NRGBA) {
		t.Helper()
		text, _ := json.Marshal(string(file))
		must(t, chromedp.Do(b.Context(), chromedp.EmulateViewport(int64(side), int64(side)), chromedp.Navigate("about:blank")))
		_, err := chromedp.Run(b.Context(), chromedp.Evaluate[string](fmt.Sprintf(`document.body.innerHTML = %s; document.body.style = "margin:0;display:flex"`, text)))
		must(t, err)
		for _, step := range steps {
			frames = append(frames, OnWhite(Screenshot(t, b, step.(float64)/rate), image.Point{}, side))
		}
		return frames
	}
}
