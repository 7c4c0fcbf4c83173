package svg_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/golden/chrome"
	"github.com/buddy-avatar/buddy/golden/testdata/chrometest"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/raster"
	"github.com/buddy-avatar/buddy/svg"
	"github.com/buddy-avatar/buddy/svg/testdata/vectortest"
)

// side is that of the pictures that are compared: enough for a ribbon to have an inside.
const side = 192

var white = vectortest.White

func TestMain(m *testing.M) { chrometest.Main(m) }

// browserWith starts a browser of its own, with a flag.
func browserWith(t *testing.T, flag string) *chrome.Browser {
	t.Helper()
	program, err := chrome.Find()
	if err != nil {
		testenv.Missing(t, err)
	}
	script := fmt.Sprintf("#!%s\nexec '%s' %s \"$@\"\n", testenv.Need(t, "sh"), program, flag)
	program = filepath.Join(t.TempDir(), "chromium")
	if err := os.WriteFile(program, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	b, err := chrome.Start(context.Background(), chrome.Options{Path: program})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.Close)
	return b
}

// show opens a row of the given elements, where /N.svg is the Nth document.
func show(t *testing.T, b *chrome.Browser, elements []string, documents ...string) *chrome.Browser {
	t.Helper()
	mux := http.NewServeMux()
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><body style="margin:0;display:flex">`, strings.Join(elements, ""))
	})
	for i, document := range documents {
		mux.HandleFunc(fmt.Sprintf("/%d.svg", i), func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "image/svg+xml")
			fmt.Fprint(w, document)
		})
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	if err := chromedp.Do(b.Context(), chromedp.EmulateViewport(int64(side*len(elements)), side), chromedp.Navigate(server.URL)); err != nil {
		t.Fatal(err)
	}
	return b
}

func nth(m image.Image, i int) *image.NRGBA { return crop(m, image.Pt(i*side, 0)) }

func crop(m image.Image, at image.Point) *image.NRGBA { return vectortest.OnWhite(m, at, side) }

// How many levels a colour inside a shape may be off. An animation's gradients
// have few keys, and may lag or lead by a little of their length.
const (
	stillLevels  = 5
	movingLevels = 24
	anyLevels    = 255
)

// differs returns an error unless a picture is, but for its antialiasing, the one wanted.
func differs(got, want *image.NRGBA, levels int) error {
	const fewPixels = 24 // where edges cross, or a hair-thin ribbon starts
	const meanLevels = 1.5
	if n, mean := vectortest.WrongPixels(got, want, levels), vectortest.MeanError(got, want); n > fewPixels || mean > meanLevels {
		return fmt.Errorf("%d pixels are wrong, and the mean error is %.2f", n, mean)
	}
	return nil
}

func drawn(t *testing.T, documents ...string) (pictures []*image.NRGBA) {
	t.Helper()
	var texts [][]byte
	for _, document := range documents {
		texts = append(texts, []byte(document))
	}
	images, err := chrometest.Shared(t).DrawSVG(texts, image.Pt(side, side), white)
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range images {
		pictures = append(pictures, crop(m, m.Bounds().Min))
	}
	return pictures
}

func TestChromiumDrawsStillsAsWePaintThem(t *testing.T) {
	all := cases(t)
	var documents []string
	for _, c := range all {
		documents = append(documents, still(t, c.pose.Scene(0), &svg.Options{Ink: blue}))
	}
	for i, got := range drawn(t, documents...) {
		if err := differs(got, vectortest.Painted(all[i].pose, 0), stillLevels); err != nil {
			t.Errorf("%s: %v", all[i].name, err)
		}
	}
}

func TestTheComparisonSeesAWrongGradient(t *testing.T) {
	pose := play(t, motion.Options{}, motion.Done).Still()
	for name, fault := range map[string]struct {
		spoil  func(*geometry.Paint)
		levels int
	}{
		"backwards": {func(p *geometry.Paint) { p.From, p.To = p.To, p.From }, movingLevels},
		"flat":      {func(p *geometry.Paint) { p.Stops = p.Stops[2:3] }, movingLevels},
		"a little too dark": {func(p *geometry.Paint) {
			p.Stops = slices.Clone(p.Stops)
			p.Stops[2].Color.G -= 10
		}, stillLevels},
	} {
		scene := pose.Scene(0)
		for i := range scene.Shapes {
			if !scene.Shapes[i].UsesInk() {
				fault.spoil(&scene.Shapes[i].Paint)
			}
		}
		if differs(drawn(t, still(t, scene, &svg.Options{Ink: blue}))[0], vectortest.Painted(pose, 0), fault.levels) == nil {
			t.Errorf("ribbons that are %s pass", name)
		}
	}
}

// checkPlayback compares documents with their cases at whole and half frames of the second loop.
func checkPlayback(t *testing.T, all []testCase, documents []string, instants, levels int) {
	t.Helper()
	tab := show(t, chrometest.Shared(t), documents)
	between := make([]float64, len(all))
	for instant := range 2 * instants {
		halves, times := make([]int, len(all)), make([]float64, len(all))
		for i, c := range all {
			halves[i] = instant/2*(c.clip.Frames-1)/(instants-1)*2 + instant%2
			times[i] = c.clip.Length.Seconds() * (1 + float64(halves[i])/float64(2*c.clip.Frames))
		}
		shot := vectortest.Screenshot(t, tab, times...)
		for i, c := range all {
			if want := vectortest.PaintedHalf(c.clip, halves[i]); instant%2 == 1 {
				between[i] += vectortest.MeanError(nth(shot, i), want) / float64(instants)
			} else if err := differs(nth(shot, i), want, levels); err != nil {
				t.Errorf("%s, frame %d: %v", c.name, halves[i]/2, err)
			}
		}
	}
	for i, c := range all {
		if between[i] > 1.5 {
			t.Errorf("%s: the mean error between frames is %.2f", c.name, between[i])
		}
	}
}

func TestChromiumPlaysTheFramesWePaint(t *testing.T) {
	all := cases(t)
	var documents []string
	for _, c := range all {
		documents = append(documents, c.animated(t, &svg.Options{Ink: blue}))
	}
	checkPlayback(t, all, documents, 20, movingLevels)
}

// Only the mean error is checked: a ripple ends far thinner than a pixel, and so than
// the grid, and may then show as a faint line where there is none.
func TestChromiumPlaysEveryMood(t *testing.T) {
	var all []testCase
	var documents []string
	for _, mood := range motion.Moods() {
		c := looped(mood.String(), play(t, motion.Options{}, mood))
		all, documents = append(all, c), append(documents, c.animated(t, &svg.Options{Ink: blue, IDPrefix: c.name}))
	}
	checkPlayback(t, all, documents, 5, anyLevels)
}

func TestAClipThatPlaysOnceStaysOnItsLastFrame(t *testing.T) {
	clip := vectortest.Paints(side, 50)
	clip.Frames, clip.Length, clip.Once = 15, 300*time.Millisecond, true
	var documents []string
	for _, prefix := range []string{"a", "b", "c"} {
		documents = append(documents, testCase{clip: clip, pose: clip}.animated(t, &svg.Options{Ink: blue, IDPrefix: prefix}))
	}
	tab := show(t, chrometest.Shared(t), documents)
	shot := vectortest.Screenshot(t, tab, 0.1, 0.4, 3600)
	for i, frame := range []int{5, 14, 14} {
		if err := differs(nth(shot, i), vectortest.Painted(clip, frame), movingLevels); err != nil {
			t.Errorf("look %d, at frame %d: %v", i, frame, err)
		}
	}
}

func TestAnImageElementPlaysByItself(t *testing.T) {
	c := looped("thinking", play(t, motion.Options{}, motion.Thinking))
	tab := show(t, chrometest.Shared(t), []string{`<img src="0.svg">`}, c.animated(t, &svg.Options{Ink: blue}))
	var frames []*image.NRGBA
	for half := range 2 * c.clip.Frames {
		frames = append(frames, vectortest.PaintedHalf(c.clip, half))
	}
	seen := map[int]bool{}
	for range 100 {
		got := nth(vectortest.Screenshot(t, tab), 0)
		nearest := slices.IndexFunc(frames, func(m *image.NRGBA) bool { return vectortest.MeanError(got, m) < 0.5 })
		if nearest < 0 {
			t.Fatal("the image is like no frame")
		}
		if seen[nearest] = true; len(seen) == 5 {
			return
		}
	}
	t.Errorf("the image showed only frames %v", seen)
}

// unlikeItsStill returns an animation that never shows its still pose.
func unlikeItsStill(t *testing.T) testCase {
	t.Helper()
	c := looped("working", play(t, motion.Options{}, motion.Working))
	c.pose = play(t, motion.Options{}, motion.Thinking).Still()
	return c
}

func TestReducedMotionShowsTheStillPose(t *testing.T) {
	c := unlikeItsStill(t)
	document := c.animated(t, &svg.Options{Ink: blue})
	// The emulation in DevTools does not reach into images.
	for flag, reduced := range map[string]bool{"--force-prefers-reduced-motion": true, "--force-prefers-no-reduced-motion": false} {
		shot := vectortest.Screenshot(t, show(t, browserWith(t, flag), []string{document, `<img src="0.svg">`}, document))
		for i, way := range []string{"inlined", "as an image"} {
			if err := differs(nth(shot, i), vectortest.Painted(c.pose, 0), stillLevels); (err == nil) != reduced {
				t.Errorf("%s, %s, against the still pose: %v", way, flag, err)
			}
		}
	}
}

func optimised(t *testing.T, document string) string {
	t.Helper()
	cmd := exec.Command(testenv.Need(t, "node"), "testdata/svgo.mjs", vectortest.NodeModule(t, "svgo/lib/svgo.js"))
	cmd.Stdin, cmd.Stderr = strings.NewReader(document), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

func TestAnAnimationStillPlaysAfterSVGO(t *testing.T) {
	all := []testCase{unlikeItsStill(t), paints()}
	for _, state := range []motion.State{motion.Idle, motion.Done} {
		all = append(all, looped(state.String(), play(t, motion.Options{}, state)))
	}
	var documents []string
	for _, c := range all {
		documents = append(documents, optimised(t, c.animated(t, &svg.Options{Ink: blue})))
	}
	checkPlayback(t, all, documents, 6, movingLevels)
}

func TestDOMPurifyLeavesTheStillPose(t *testing.T) {
	library, err := os.ReadFile(vectortest.NodeModule(t, "dompurify/dist/purify.min.js"))
	if err != nil {
		t.Fatal(err)
	}
	all := []testCase{unlikeItsStill(t), looped("done", play(t, motion.Options{}, motion.Done)), paints()}
	var documents []string
	for _, c := range all {
		documents = append(documents, c.animated(t, &svg.Options{Ink: blue}))
	}
	all, documents = append(all, all[0]), append(documents, optimised(t, documents[0]))
	list, _ := json.Marshal(documents)
	tab := show(t, chrometest.Shared(t), make([]string, len(all)))
	_, err = chromedp.Run(tab.Context(), chromedp.Evaluate[bool](fmt.Sprintf(
		"%s\ndocument.body.innerHTML = %s.map(text => DOMPurify.sanitize(text).trim()).join(''); true", library, list)))
	if err != nil {
		t.Fatal(err)
	}
	shot := vectortest.Screenshot(t, tab)
	for i, c := range all {
		if err := differs(nth(shot, i), vectortest.Painted(c.pose, 0), stillLevels); err != nil {
			t.Errorf("document %d, %s: %v", i, c.name, err)
		}
	}
}

func TestInlinedCopiesLeaveEachOtherAlone(t *testing.T) {
	done := looped("done", play(t, motion.Options{}, motion.Done))
	moving := done.animated(t, &svg.Options{Ink: blue})
	pose := still(t, done.pose.Scene(0), &svg.Options{Ink: blue}) // has gradients that the animation hides
	hidden := `<div hidden>` + done.animated(t, &svg.Options{IDPrefix: "hidden"}) + `</div>`
	tab := show(t, chrometest.Shared(t), []string{hidden + moving, moving, pose, pose, done.animated(t, &svg.Options{Ink: blue, IDPrefix: "late"})})
	early, late, rest := vectortest.Painted(done.clip, 10), vectortest.Painted(done.clip, 40), vectortest.Painted(done.pose, 0)
	shot := vectortest.Screenshot(t, tab, 0, 0.2, 0.2, 0, 0, 0.8)
	for i, want := range []*image.NRGBA{early, early, rest, rest, late} {
		if err := differs(nth(shot, i), want, movingLevels); err != nil {
			t.Errorf("copy %d: %v", i, err)
		}
	}
}

func TestChromiumDrawsASheetAsWePaintIt(t *testing.T) {
	atlas, err := raster.NewAtlas(raster.Animation{Name: "done", Clip: play(t, motion.Options{}, motion.Done).Loop(4)})
	if err != nil {
		t.Fatal(err)
	}
	var vector, pixels bytes.Buffer
	if err := svg.EncodeSheet(&vector, atlas.Size(), atlas.Sprites(), &svg.Options{Ink: blue}); err != nil {
		t.Fatal(err)
	}
	if err := atlas.EncodePNG(&pixels, blue, white, nil); err != nil {
		t.Fatal(err)
	}
	want, err := png.Decode(&pixels)
	if err != nil {
		t.Fatal(err)
	}
	got, err := chrometest.Shared(t).DrawSVG([][]byte{vector.Bytes()}, atlas.Size(), white)
	if err != nil {
		t.Fatal(err)
	}
	for at := range atlas.Sprites() {
		if err := differs(crop(got[0], at), crop(want, at), stillLevels); err != nil {
			t.Errorf("the sprite at %v: %v", at, err)
		}
	}
}
