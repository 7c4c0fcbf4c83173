package raster_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/golden/chrome"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/raster"
	"github.com/buddy-avatar/buddy/svg"
)

const spriteSide = 40

var spriteInk = color.NRGBA{0x10, 0x84, 0xfe, 0xff}

// sheetFiles returns a sheet in both formats, as sheet.png with png.json and so on.
func sheetFiles(t *testing.T, animations ...raster.Animation) fstest.MapFS {
	t.Helper()
	atlas, err := raster.NewAtlas(animations...)
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{}
	for name, encode := range map[string]func(io.Writer) error{
		"sheet.png": func(w io.Writer) error { return atlas.EncodePNG(w, spriteInk, color.NRGBA{}, nil) },
		"sheet.svg": func(w io.Writer) error {
			return svg.EncodeSheet(w, atlas.Size(), atlas.Sprites(), &svg.Options{Ink: spriteInk})
		},
		"png.json": func(w io.Writer) error { return atlas.EncodeJSON(w, "sheet.png") },
		"svg.json": func(w io.Writer) error { return atlas.EncodeJSON(w, "sheet.svg") },
	} {
		var b bytes.Buffer
		if err := encode(&b); err != nil {
			t.Fatal(err)
		}
		files[name] = &fstest.MapFile{Data: b.Bytes()}
	}
	return files
}

func stateAnimation(t *testing.T, state motion.State, fps float64) raster.Animation {
	t.Helper()
	avatar, err := motion.NewAvatar(motion.Options{Size: spriteSide})
	if err != nil {
		t.Fatal(err)
	}
	return raster.Animation{Name: state.String(), Clip: avatar.Play(state).Frames(fps)}
}

func TestAnAtlasSaysWhereEachFrameIsAndTheRestIsClear(t *testing.T) {
	animations := []raster.Animation{stateAnimation(t, motion.Done, 30), stateAnimation(t, motion.Blocked, 30), stateAnimation(t, motion.Thinking, 30)}
	files := sheetFiles(t, animations...)
	var atlas struct {
		Frames map[string]struct {
			Frame    struct{ X, Y, W, H int }
			Duration int64
		}
		Animations map[string][]string
		Meta       struct{ Size struct{ W, H int } }
	}
	if err := json.Unmarshal(files["png.json"].Data, &atlas); err != nil {
		t.Fatal(err)
	}
	want := image.NewNRGBA(image.Rect(0, 0, atlas.Meta.Size.W, atlas.Meta.Size.H))
	for _, a := range animations {
		var total int64
		for frame, name := range atlas.Animations[a.Name] {
			r, m := atlas.Frames[name].Frame, raster.NewFilm(a.Clip, spriteInk, color.NRGBA{}).Image(frame)
			for y := range r.H {
				copy(want.Pix[want.PixOffset(r.X, r.Y+y):], m.Pix[y*m.Stride:][:4*r.W])
			}
			total += atlas.Frames[name].Duration
		}
		if n := len(atlas.Animations[a.Name]); n != a.Clip.Frames || total != a.Clip.Length.Milliseconds() {
			t.Errorf("%s has %d frames in %d ms, want %d in %v", a.Name, n, total, a.Clip.Frames, a.Clip.Length)
		}
	}
	if got := readPNG(t, files["sheet.png"].Data); got.Rect != want.Rect || !bytes.Equal(got.Pix, want.Pix) {
		t.Error("the sheet is not the frames at the places that the atlas gives")
	}
	if size := atlas.Meta.Size; size.H > size.W || size.W-size.H >= 2*spriteSide {
		t.Errorf("the sheet is %v, which is not nearly square", size)
	}
}

func TestABadAtlasIsRefused(t *testing.T) {
	small := raster.Animation{Name: "a", Clip: geometry.Clip{Side: 8, Frames: 1}}
	for want, animations := range map[string][]raster.Animation{
		"needs an animation": nil,
		`named "a"`:          {small, small},
		`"b" is empty`:       {small, {Name: "b"}},
		`"b" is 9 px`:        {small, {Name: "b", Clip: geometry.Clip{Side: 9, Frames: 1}}},
		"at most 49 frames":  {{Clip: geometry.Clip{Side: 2048, Frames: 50}}},
	} {
		if _, err := raster.NewAtlas(animations...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestPixiJSPlaysAnAtlas(t *testing.T) {
	// Frames that are full to their edges and beyond, round an empty one.
	const empty = 4
	blocks := raster.Animation{Name: "blocks", Clip: geometry.Clip{Side: spriteSide, Frames: 7, Draw: func(s *geometry.Scene, frame int) {
		if s.Reset(spriteSide); frame != empty {
			s.Add(geometry.Shape{Polygon: s.Rectangle(geometry.Box{}.Grow(2 * spriteSide * geometry.Subpixels)), Alpha: 0xff})
		}
	}}}
	done := stateAnimation(t, motion.Done, 1.5)
	files := sheetFiles(t, blocks, done)
	for name, path := range map[string]string{"pixi.mjs": "../.ci/node_modules/pixi.js/dist/pixi.min.mjs", "index.html": "testdata/pixi.html"} {
		data, err := os.ReadFile(path)
		if err != nil {
			testenv.Missing(t, err)
		}
		files[name] = &fstest.MapFile{Data: data}
	}
	server := httptest.NewServer(http.FileServerFS(files))
	defer server.Close()
	if _, err := chrome.Find(); err != nil {
		testenv.Missing(t, err)
	}
	browser, err := chrome.Start(context.Background(), chrome.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer browser.Close()
	if err := chromedp.Do(browser.Context(), chromedp.Navigate(server.URL)); err != nil {
		t.Fatal(err)
	}
	drawFrames := func(atlas string, a raster.Animation, scale, offset float64) [][]byte {
		script := fmt.Sprintf("drawFrames(%q, %q, %v, %v, %d)", atlas, a.Name, scale, offset, spriteSide)
		frames, err := chromedp.Run(browser.Context(), chromedp.Evaluate[[][]byte](script, chromedp.EvalAwaitPromise))
		if err != nil || len(frames) != a.Clip.Frames {
			t.Fatalf("%s gave %d frames, want %d: %v", script, len(frames), a.Clip.Frames, err)
		}
		return frames
	}

	// Our pixels differ only by rounding; the SVG has Chromium's antialiasing.
	for atlas, tolerance := range map[string]float64{"png.json": 0.1, "svg.json": 1.5} {
		for frame, file := range drawFrames(atlas, done, 1, 0) {
			if e := meanPremultipliedError(readPNG(t, file), raster.NewFilm(done.Clip, spriteInk, color.NRGBA{}).Image(frame)); e > tolerance {
				t.Errorf("%s: frame %d is off by %.2f levels on average", atlas, frame, e)
			}
		}
		for _, offset := range []float64{2, 2.45, 2.55} {
			for frame, file := range drawFrames(atlas, blocks, 0.7, offset) {
				m := readPNG(t, file)
				if blank := meanPremultipliedError(m, image.NewNRGBA(m.Rect)) == 0; blank != (frame == empty) {
					t.Errorf("%s at scale 0.7 and offset %v: frame %d is blank: %v", atlas, offset, frame, blank)
				}
			}
		}
	}
}

func meanPremultipliedError(a, b *image.NRGBA) float64 {
	x, y, sum := image.NewRGBA(a.Rect), image.NewRGBA(a.Rect), 0
	draw.Draw(x, x.Rect, a, image.Point{}, draw.Src)
	draw.Draw(y, y.Rect, b, image.Point{}, draw.Src)
	for i := range x.Pix {
		sum += int(max(x.Pix[i], y.Pix[i]) - min(x.Pix[i], y.Pix[i]))
	}
	return float64(sum) / float64(len(x.Pix))
}

func ExampleAtlas() {
	avatar, err := motion.NewAvatar(motion.Options{Size: 32})
	if err != nil {
		log.Fatal(err)
	}
	atlas, err := raster.NewAtlas(raster.Animation{Name: "blocked", Clip: avatar.Play(motion.Blocked).Frames(30)})
	if err != nil {
		log.Fatal(err)
	}
	var sheet bytes.Buffer
	if err := atlas.EncodePNG(&sheet, color.NRGBA{R: 0xff}, color.NRGBA{}, nil); err != nil {
		log.Fatal(err)
	}
	if err := atlas.EncodeJSON(os.Stdout, "buddy.png"); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {"frames":{"blocked_0000":{"frame":{"x":2,"y":2,"w":32,"h":32},"rotated":false,"trimmed":false,"spriteSourceSize":{"x":0,"y":0,"w":32,"h":32},"sourceSize":{"w":32,"h":32},"duration":0}},"animations":{"blocked":["blocked_0000"]},"meta":{"app":"buddy","image":"buddy.png","format":"RGBA8888","size":{"w":36,"h":36},"scale":"1","timing":{"blocked":{"frameRate":0,"duration":0}}}}
}
