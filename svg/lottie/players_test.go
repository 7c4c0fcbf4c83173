package lottie_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/golden/testdata/chrometest"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/raster"
	"github.com/buddy-avatar/buddy/svg/lottie"
	"github.com/buddy-avatar/buddy/svg/testdata/vectortest"
)

var everyFrame = flag.Bool("every-frame", false, "compare all the frames that players draw, not a sample")

func TestMain(m *testing.M) { chrometest.Main(m) }

// A player draws a file, on white, after each step. A step is usually a frame's number.
type player func(t *testing.T, file []byte, side int, steps ...any) []*image.NRGBA

var players = map[string]player{"lottie-web": lottieWeb, "ThorVG": inNode("thorvg"), "Skottie": inNode("skottie")}

func inNode(name string) player {
	return func(t *testing.T, file []byte, side int, steps ...any) (frames []*image.NRGBA) {
		t.Helper()
		node, path := testenv.Need(t, "node"), filepath.Join(t.TempDir(), "a.json")
		if bytes.HasPrefix(file, []byte("PK")) {
			path += ".lottie"
		}
		must(t, os.WriteFile(path, file, 0o600))
		modules := filepath.Dir(vectortest.NodeModule(t, "canvaskit-wasm"))
		request, _ := json.Marshal(map[string]any{"player": name, "modules": modules, "file": path, "side": side, "steps": steps})
		cmd := exec.CommandContext(t.Context(), node, "testdata/play.mjs")
		cmd.Stdin, cmd.Stderr = bytes.NewReader(request), os.Stderr
		pixels, err := cmd.Output()
		if err != nil || len(pixels) != len(steps)*side*side*4 {
			t.Fatalf("%s gave %d bytes: %v", name, len(pixels), err)
		}
		sheet := &image.NRGBA{Pix: pixels, Stride: 4 * side, Rect: image.Rect(0, 0, side, side*len(steps))}
		for i := range steps {
			frames = append(frames, vectortest.OnWhite(sheet, image.Pt(0, i*side), side))
		}
		return frames
	}
}

// rlottie draws only whole frames.
func rlottie(t *testing.T, file []byte, side int, steps ...any) (frames []*image.NRGBA) {
	t.Helper()
	program, path := filepath.Join(t.TempDir(), "rlottie"), filepath.Join(t.TempDir(), "a.json")
	if out, err := exec.Command(testenv.Need(t, "cc"), "-O1", "-o", program, "testdata/rlottie.c", "-lrlottie").CombinedOutput(); err != nil {
		testenv.Missing(t, fmt.Errorf("building against librlottie-dev: %w\n%s", err, out))
	}
	must(t, os.WriteFile(path, file, 0o600))
	args := []string{path, fmt.Sprint(side)}
	for _, step := range steps {
		args = append(args, fmt.Sprint(step))
	}
	pixels, err := exec.CommandContext(t.Context(), program, args...).Output()
	must(t, err)
	sheet := &image.RGBA{Pix: pixels, Stride: 4 * side, Rect: image.Rect(0, 0, side, side*len(steps))}
	for i := range steps {
		frames = append(frames, vectortest.OnWhite(sheet, image.Pt(0, i*side), side))
	}
	return frames
}

func lottieWeb(t *testing.T, file []byte, side int, steps ...any) (frames []*image.NRGBA) {
	t.Helper()
	library, err := os.ReadFile(vectortest.NodeModule(t, "lottie-web/build/player/lottie_svg.min.js"))
	must(t, err)
	browser := chrometest.Shared(t)
	list, _ := json.Marshal(steps)
	texts, err := chromedp.Run(browser.Context(), chromedp.Evaluate[[]string](fmt.Sprintf(`%s;{
		const container = document.body.appendChild(document.createElement("div"));
		const animation = lottie.loadAnimation({container, autoplay: false, animationData: %s});
		const texts = %s.map(frame => (animation.goToAndStop(frame, true), new XMLSerializer().serializeToString(container.firstChild)));
		container.remove();
		texts}`, library, file, list)))
	must(t, err)
	var documents [][]byte
	for _, text := range texts {
		documents = append(documents, []byte(text))
	}
	images, err := browser.DrawSVG(documents, image.Pt(side, side), vectortest.White)
	must(t, err)
	for _, m := range images {
		frames = append(frames, vectortest.OnWhite(m, m.Bounds().Min, side))
	}
	return frames
}

// maxMean is how far a player may be from package raster, in levels of 255.
const maxMean = 1.5

// Every whole frame must be near, and so must the half frames on average. One half
// frame alone may not be: where an eye crosses the rim, nothing can be interpolated.
func TestPlayersDrawWhatWePaint(t *testing.T) {
	const side = 256
	var animations, halves []lottie.Animation
	add := func(name string, clip, half geometry.Clip) {
		animations, halves = append(animations, lottie.Animation{Name: name, Clip: clip}), append(halves, lottie.Animation{Clip: half})
	}
	for _, state := range motion.States() {
		m := play(t, motion.Options{Size: side}, state)
		add(state.String(), m.Frames(50), m.Frames(100))
	}
	id := motion.Identify("agent-1")
	seeded := play(t, motion.Options{Size: side, Score: id.Score, Body: id.Body}, motion.Done).Fit(6 * time.Second)
	add("seeded", seeded.Frames(50), seeded.Frames(100))
	add("paints", vectortest.Paints(side, 50), vectortest.Paints(side, 100))
	file := encoded(t, lottie.Encode, animations, &lottie.Options{Ink: vectortest.Blue})

	type look struct {
		animation, half int
		want            *image.NRGBA
	}
	var looks []look
	var steps []any
	decoded := decode(t, file)
	for i, marker := range decoded.Markers {
		stride := 37 // odd, so that halves and wholes alternate
		switch {
		case *everyFrame:
			stride = 1
		case marker.Name == "done" || marker.Name == "paints":
			stride = 11
		}
		for half := 0; half <= 2*marker.Length && float64(marker.Start)+float64(half)/2 <= decoded.End-1; half += stride {
			looks, steps = append(looks, look{i, half, vectortest.Painted(halves[i].Clip, half)}), append(steps, float64(marker.Start)+float64(half)/2)
		}
	}
	for name, player := range players {
		t.Run(name, func(t *testing.T) {
			type tally struct{ sum, worst, n float64 }
			tallies := make([][2]tally, len(animations))
			for i, got := range player(t, file, side, steps...) {
				l := looks[i]
				mean, sofar := vectortest.MeanError(got, l.want), &tallies[l.animation][l.half%2]
				*sofar = tally{sofar.sum + mean, max(sofar.worst, mean), sofar.n + 1}
				if wrong := vectortest.WrongPixels(got, l.want, 32); l.half%2 == 0 && (mean > maxMean || wrong > 40) {
					t.Errorf("%s, frame %d: the mean error is %.2f, and %d pixels are wrong", animations[l.animation].Name, l.half/2, mean, wrong)
				}
			}
			for i, each := range tallies {
				whole, half := each[0], each[1]
				t.Logf("%-8s whole frames %.2f (worst %.2f), half frames %.2f (worst %.2f)", animations[i].Name, whole.sum/whole.n, whole.worst, half.sum/half.n, half.worst)
				if !(half.sum/half.n <= maxMean) {
					t.Errorf("%s is too far off at half frames", animations[i].Name)
				}
			}
		})
	}
}

func TestPlayersDrawTheBackgroundAndEndAtRest(t *testing.T) {
	const side = 128
	clip := vectortest.Paints(side, 50)
	clip.Frames, clip.Length, clip.Once = 15, 300*time.Millisecond, true
	navy := color.NRGBA{0x10, 0x20, 0x40, 0xff}
	file := encoded(t, lottie.Encode, []lottie.Animation{{Name: "once", Clip: clip}}, &lottie.Options{Ink: vectortest.Blue, Background: navy, Size: side / 2})
	for name, player := range players {
		for _, got := range player(t, file, side, 14, 14.99) {
			if mean := vectortest.MeanError(got, raster.NewFilm(clip, vectortest.Blue, navy).Image(14)); mean > maxMean {
				t.Errorf("%s ends %.2f from the last frame", name, mean)
			}
		}
	}
}

func TestAnArchivesThemesAndStateMachineWork(t *testing.T) {
	const side = 128
	pale := color.NRGBA{0xff, 0xc0, 0x80, 0xff}
	animations := states(t, motion.Options{Size: side})
	file := encoded(t, lottie.EncodeArchive, animations, &lottie.Options{Ink: vectortest.Blue, Themes: []lottie.Theme{{"light", vectortest.Blue}, {"dark", pale}}})
	type step = map[string]string
	steps := []any{step{"theme": "dark"}, step{"theme": "light"}, step{"machine": "buddy"}}
	wants := []*image.NRGBA{raster.NewFilm(animations[0].Clip, pale, vectortest.White).Image(0), vectortest.Painted(animations[0].Clip, 0), vectortest.Painted(animations[0].Clip, 0)}
	for _, i := range []int{5, 1, 3, 2, 4, 0} {
		steps, wants = append(steps, step{"state": animations[i].Name}), append(wants, vectortest.Painted(animations[i].Clip, 0))
	}
	for i, got := range inNode("thorvg")(t, file, side, steps...) {
		if mean := vectortest.MeanError(got, wants[i]); mean > maxMean {
			t.Errorf("after %v the mean error is %.2f", steps[i], mean)
		}
	}
}

func TestTelegramsPlayerDrawsAStickersWholeStory(t *testing.T) {
	for name, clip := range map[string]geometry.Clip{
		"done":   stickerClip(t, motion.Options{}, motion.Done), // which has to be made to fit
		"paints": vectortest.Paints(512, lottie.StickerRate),
	} {
		const stride = 6 // these frames keep their keys
		var steps []any
		for frame := 0; frame < clip.Frames; frame += stride {
			steps = append(steps, frame)
		}
		worst := 0.0
		for i, got := range rlottie(t, unpacked(t, sticker(t, clip, nil)), clip.Side, steps...) {
			worst = max(worst, vectortest.MeanError(got, vectortest.Painted(clip, stride*i)))
		}
		// Leaving out an eye alone would be an error of 2.
		if t.Logf("%s: the mean error is %.2f at worst", name, worst); worst > 2 {
			t.Fail()
		}
	}
}
