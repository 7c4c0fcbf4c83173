package svg_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/golden/chrome"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/raster"
	"github.com/buddy-avatar/buddy/svg"
)

// side is that of the pictures that are compared, which are drawn at the default size.
const side = 64

var white = color.NRGBA{0xff, 0xff, 0xff, 0xff}

func startBrowser(t *testing.T, flags ...string) *chrome.Browser {
	t.Helper()
	program, err := chrome.Find()
	if err != nil {
		testenv.Missing(t, err)
	}
	if len(flags) > 0 {
		script := fmt.Sprintf("#!%s\nexec '%s' %s \"$@\"\n", testenv.Need(t, "sh"), program, strings.Join(flags, " "))
		program = filepath.Join(t.TempDir(), "chromium")
		if err := os.WriteFile(program, []byte(script), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	b, err := chrome.Start(context.Background(), chrome.Options{Path: program})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.Close)
	return b
}

// A tab shows a row of pictures.
type tab struct {
	*testing.T
	ctx context.Context
}

// show opens a page of the given elements, where /N.svg is the Nth document.
func show(t *testing.T, b *chrome.Browser, elements []string, documents ...string) tab {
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
	tab := tab{t, b.Context()}
	tab.must(chromedp.Do(tab.ctx, chromedp.EmulateViewport(int64(side*len(elements)), side), chromedp.Navigate(server.URL)))
	return tab
}

func (t tab) must(err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// seek stops each inlined picture at its own time.
func (t tab) seek(times ...time.Duration) {
	t.Helper()
	script := "{const all = document.querySelectorAll('svg');"
	for i, at := range times {
		script += fmt.Sprintf("all[%d].pauseAnimations(); all[%[1]d].setCurrentTime(%f);", i, at.Seconds())
	}
	_, err := chromedp.Run(t.ctx, chromedp.Evaluate[bool](script+"true}"))
	t.must(err)
}

func (t tab) screenshot() image.Image {
	t.Helper()
	shot, err := chromedp.Call(t.ctx, page.CaptureScreenshot, page.CaptureScreenshotParams{OptimizeForSpeed: new(true)})
	t.must(err)
	m, err := png.Decode(bytes.NewReader(shot.Data))
	t.must(err)
	return m
}

func nth(m image.Image, i int) *image.NRGBA { return crop(m, image.Pt(i*side, 0)) }

func crop(m image.Image, at image.Point) *image.NRGBA {
	part := image.NewNRGBA(image.Rect(0, 0, side, side))
	draw.Draw(part, part.Rect, m, at, draw.Src)
	return part
}

func painted(clip geometry.Clip, frame int) *image.NRGBA {
	return raster.NewFilm(clip, blue, white).Image(frame % clip.Frames)
}

// wrongPixels counts the pixels of got that have a channel more than a quarter of
// its range away from all that is between the wanted pictures. Chromium's own
// antialiasing is that far from exact.
func wrongPixels(got *image.NRGBA, want ...*image.NRGBA) (n int) {
	for i := 0; i < len(got.Pix); i++ {
		least, most := 0xff, 0
		for _, m := range want {
			least, most = min(least, int(m.Pix[i])), max(most, int(m.Pix[i]))
		}
		if level := int(got.Pix[i]); level < least-64 || level > most+64 {
			n++
			i |= 3
		}
	}
	return n
}

// fewPixels is a fifth of an eye.
const fewPixels = 8

func TestChromiumDrawsStillsAsWePaintThem(t *testing.T) {
	var documents [][]byte
	for _, c := range cases(t) {
		documents = append(documents, []byte(still(t, c.Still().Scene(0), &svg.Options{Ink: blue})))
	}
	drawn, err := startBrowser(t).DrawSVG(documents, image.Pt(side, side), white)
	if err != nil {
		t.Fatal(err)
	}
	for i, c := range cases(t) {
		if n := wrongPixels(crop(drawn[i], drawn[i].Bounds().Min), painted(c.Still(), 0)); n > fewPixels {
			t.Errorf("%s: %d pixels are wrong", c.name, n)
		}
	}
}

func TestChromiumPlaysTheFramesWePaint(t *testing.T) {
	const instants = 48
	all := cases(t)
	var documents []string
	for _, c := range all {
		documents = append(documents, animated(t, c.Motion, &svg.Options{Ink: blue}))
	}
	tab := show(t, startBrowser(t), documents)
	for instant := range instants {
		// Every other look falls between two frames, where a wrong
		// interpolation would show. All are in the second loop.
		between := instant%2 == 1
		frames, times := make([]int, len(all)), make([]time.Duration, len(all))
		for i, c := range all {
			clip := c.Loop(50)
			frames[i] = instant * (clip.Frames - 1) / (instants - 1)
			times[i] = clip.Length + clip.Length*time.Duration(frames[i])/time.Duration(clip.Frames) + 100*time.Microsecond
			if between {
				times[i] += 10 * time.Millisecond
			}
		}
		tab.seek(times...)
		shot := tab.screenshot()
		for i, c := range all {
			want := []*image.NRGBA{painted(c.Loop(50), frames[i])}
			if between {
				want = append(want, painted(c.Loop(50), frames[i]+1))
			}
			if n := wrongPixels(nth(shot, i), want...); n > fewPixels {
				t.Errorf("%s at %v, frame %d: %d pixels are wrong", c.name, times[i], frames[i], n)
			}
		}
	}
}

func TestAnImageElementPlaysByItself(t *testing.T) {
	done := play(t, motion.Options{}, motion.Done)
	tab := show(t, startBrowser(t), []string{`<img src="0.svg">`}, animated(t, done, &svg.Options{Ink: blue}))
	clip := done.Loop(50)
	var frames []*image.NRGBA
	for frame := range clip.Frames + 1 {
		frames = append(frames, painted(clip, frame))
	}
	seen := map[int]bool{}
	for range 100 {
		got, nearest, fewest := nth(tab.screenshot(), 0), 0, side*side
		for frame := range clip.Frames {
			if n := wrongPixels(got, frames[frame], frames[frame+1]); n < fewest {
				nearest, fewest = frame, n
			}
		}
		if fewest > fewPixels {
			t.Fatalf("the image is like no frame: %d pixels differ from frame %d", fewest, nearest)
		}
		if seen[nearest] = true; len(seen) == 5 {
			return
		}
	}
	t.Errorf("the image showed only frames %v", seen)
}

// unlikeItsStill returns an animation that never shows its still pose, and that pose.
func unlikeItsStill(t *testing.T) (document string, pose *image.NRGBA) {
	t.Helper()
	done := play(t, motion.Options{}, motion.Done).Still()
	var b strings.Builder
	if err := svg.EncodeAnimated(&b, play(t, motion.Options{}, motion.Thinking).Loop(50), done.Scene(0), &svg.Options{Ink: blue}); err != nil {
		t.Fatal(err)
	}
	return b.String(), painted(done, 0)
}

func TestReducedMotionShowsTheStillPose(t *testing.T) {
	document, pose := unlikeItsStill(t)
	// The emulation in DevTools does not reach into images.
	for flag, reduced := range map[string]bool{"--force-prefers-reduced-motion": true, "--force-prefers-no-reduced-motion": false} {
		shot := show(t, startBrowser(t, flag), []string{document, `<img src="0.svg">`}, document).screenshot()
		for i, way := range []string{"inlined", "as an image"} {
			if n := wrongPixels(nth(shot, i), pose); (n <= fewPixels) != reduced {
				t.Errorf("%s, %s: %d pixels differ from the still pose", way, flag, n)
			}
		}
	}
}

func TestStrippingTheAnimationLeavesTheStillPose(t *testing.T) {
	document, pose := unlikeItsStill(t)
	stripped := regexp.MustCompile(`<animate [^>]*>|<style>.*?</style>`).ReplaceAllString(document, "")
	if n := wrongPixels(nth(show(t, startBrowser(t), []string{`<img src="0.svg">`}, stripped).screenshot(), 0), pose); n > fewPixels {
		t.Errorf("%d pixels differ from the still pose", n)
	}
}

func TestInlinedCopiesLeaveEachOtherAlone(t *testing.T) {
	done := play(t, motion.Options{}, motion.Done)
	moving := animated(t, done, &svg.Options{Ink: blue})
	pose := still(t, done.Still().Scene(0), &svg.Options{Ink: blue}) // has gradients that the animation hides
	hidden := `<div hidden>` + animated(t, done, &svg.Options{IDPrefix: "hidden"}) + `</div>`
	tab := show(t, startBrowser(t), []string{hidden + moving, moving, pose, pose, animated(t, done, &svg.Options{Ink: blue, IDPrefix: "late"})})
	const tick = 20*time.Millisecond + time.Microsecond
	tab.seek(0, 10*tick, 10*tick, 0, 0, 40*tick)
	shot, clip := tab.screenshot(), done.Loop(50)
	for i, want := range []*image.NRGBA{painted(clip, 10), painted(clip, 10), painted(done.Still(), 0), painted(done.Still(), 0), painted(clip, 40)} {
		if n := wrongPixels(nth(shot, i), want); n > fewPixels {
			t.Errorf("copy %d: %d pixels are wrong", i, n)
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
	if err := atlas.EncodePNG(t.Context(), &pixels, blue, white, nil); err != nil {
		t.Fatal(err)
	}
	want, err := png.Decode(&pixels)
	if err != nil {
		t.Fatal(err)
	}
	got, err := startBrowser(t).DrawSVG([][]byte{vector.Bytes()}, atlas.Size(), white)
	if err != nil {
		t.Fatal(err)
	}
	for at := range atlas.Sprites() {
		if n := wrongPixels(crop(got[0], at), crop(want, at)); n > fewPixels {
			t.Errorf("the sprite at %v: %d pixels are wrong", at, n)
		}
	}
}
