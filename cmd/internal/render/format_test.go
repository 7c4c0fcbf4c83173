package render

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/buddy-avatar/buddy/cmd/internal/atomicfile"
	"github.com/buddy-avatar/buddy/golden/testdata/chrometest"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
	"github.com/buddy-avatar/buddy/raster"
)

// flagged is [parse] with the options that a URL may not give.
func flagged(address string) (*Picture, error) {
	out, text, _ := strings.Cut(address, "?")
	var settings []Setting
	for pair := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == '&' }) {
		name, value, _ := strings.Cut(pair, "=")
		settings = append(settings, Setting{Name: name, Value: value})
	}
	return New(out, settings)
}

// write draws a picture's files.
func write(t *testing.T, address string) *Picture {
	t.Helper()
	p, err := flagged(address)
	must(t, err)
	must(t, p.Draw(t.Context(), atomicfile.Write, nil))
	return p
}

func TestFormatsRefuseWhatTheyCannotHold(t *testing.T) {
	for address, want := range map[string]string{
		"a.ico?animate":                    "an ico is a still",
		"%d.ico":                           "an ico is a still",
		"a.ico?size=257":                   "at most 256",
		"a.ico?sizes=16,300":               "8 to 256",
		"a.ico?sizes=":                     "such as 16,32,48",
		"a.ico?sizes=16&size=16":           "contradict",
		"a.ico?scale=2":                    "has sizes instead",
		"a.ico?sheet=states":               "too large for an ico",
		"a.png?sizes=16":                   "only an .ico",
		"a.mp4?background=transparent":     "cannot be transparent",
		"a.svg?animate&duration=10m":       "at most 9000 in an svg",
		"a.gif?atlas":                      "write a .png or .svg",
		"-?atlas&format=png":               "needs a name",
		"%d.png?atlas":                     "numbered frames",
		"a.png?atlas&time=1s":              "contradict",
		"a.png?atlas&sheet=states":         "contradict",
		"a.png?atlas&size=2048":            "do not fit a sprite sheet",
		"a.png?outline=a.svg&shape=hex":    "contradict",
		"a.png?outline=a.svg&sheet=shapes": "decides that itself",
		"a.png?outline=missing.svg":        "outline: cannot read missing.svg",
		"a.png?outline=.":                  "not a file",
		"a.png?outline=doc.go":             "outline: doc.go: ",
	} {
		_, err := flagged(address)
		wantError(t, address, err, want)
	}
	for _, query := range []string{"outline=a.svg", "atlas", "preset=slack"} {
		_, err := parse("a.png?" + query)
		wantError(t, query, err, "URL")
	}
}

func TestAnimateMakesAPNGAnAPNG(t *testing.T) {
	const options = "?state=thinking&size=16"
	apng := draw(t, "a.apng"+options)
	if !bytes.Contains(apng, []byte("acTL")) || !bytes.Equal(apng, draw(t, "a.png"+options+"&animate")) || !bytes.Equal(apng, draw(t, "a.png"+options+"&format=apng")) {
		t.Error("a.apng, a.png with animate and a.png with format apng are not one animation")
	}
}

func TestAnIconDrawsEachSizeAfresh(t *testing.T) {
	for address, sizes := range map[string][]int{"a.ico?": {16, 32, 48}, "a.ico?size=64": {64}, "a.ico?sizes=256,24,24": {24, 256}} {
		icon := draw(t, address+"&state=blocked")
		if count := int(binary.LittleEndian.Uint16(icon[4:])); count != len(sizes) {
			t.Fatalf("%s has %d images, want %v", address, count, sizes)
		}
		for i, size := range sizes {
			m, err := png.Decode(bytes.NewReader(icon[binary.LittleEndian.Uint32(icon[6+16*i+12:]):]))
			must(t, err)
			clip, ink, background, ok := picture(t, fmt.Sprintf("a.png?state=blocked&size=%d", size)).Clip()
			if !ok || !bytes.Equal(m.(*image.NRGBA).Pix, raster.NewFilm(clip, ink, background).Image(0).Pix) {
				t.Errorf("%s: image %d is not the PNG of size %d", address, i, size)
			}
		}
	}
}

func TestAnAtlasHasTheSixStatesUnlessOneIsChosen(t *testing.T) {
	t.Chdir(t.TempDir())
	for address, want := range map[string]map[string]int{
		"a.png?atlas&size=16":                      {"idle": 192, "working": 138, "waiting": 144, "blocked": 1, "thinking": 42, "done": 186},
		"b.svg?atlas&mood=happy&duration=2s&fps=5": {"happy": 10},
		"c.png?atlas&timeline=idle:1s,done:1s":     {"timeline": 60},
	} {
		out := write(t, address).Out
		var atlas struct {
			Animations map[string][]string
			Meta       struct{ Image string }
		}
		data, err := os.ReadFile(out + ".json")
		must(t, err)
		must(t, json.Unmarshal(data, &atlas))
		if atlas.Meta.Image != out || len(atlas.Animations) != len(want) {
			t.Errorf("%s: %d animations on %q", address, len(atlas.Animations), atlas.Meta.Image)
		}
		for name, frames := range want {
			if got := len(atlas.Animations[name]); got != frames {
				t.Errorf("%s: %s has %d frames, want %d", address, name, got, frames)
			}
		}
	}
}

func TestASheetThatFailsKeepsItsOldAtlas(t *testing.T) {
	t.Chdir(t.TempDir())
	p, err := flagged("a.png?atlas&state=thinking&max-bytes=10")
	must(t, err)
	wantError(t, "sheet", p.Draw(t.Context(), atomicfile.Write, nil), "over max-bytes")
	if files, _ := os.ReadDir("."); len(files) > 0 {
		t.Errorf("%s was written", files[0].Name())
	}
}

func TestAnOutlineBesideTheManifestIsTheBodyEvenWithASeed(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("site", 0o777))
	must(t, os.WriteFile("site/bar.svg", []byte(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M1 3h7v3H1z"/></svg>`), 0o666))
	must(t, os.WriteFile("site/m.yaml", []byte("defaults: {outline: bar.svg}\npictures: [{out: a.png}, {out: b.png, seed: x}, {out: c.png, shape: blob}]"), 0o666))
	m, err := Load("site/m.yaml", false)
	must(t, err)
	for i, p := range m.Pictures {
		s, err := p.prepare()
		must(t, err)
		if isBar := s.film.Image(0).NRGBAAt(32, 50).A == 0; isBar != (i < 2) {
			t.Errorf("%s is the bar: %v", p.Out, isBar)
		}
	}
	if m.Pictures[0].avatar.Body != m.Pictures[1].avatar.Body {
		t.Error("the outline was read twice")
	}

	_, err = flagged("site/../site/bar.svg?outline=site/bar.svg")
	wantError(t, "as its own out", err, "would be overwritten")
	_, err = load(t, "pictures:\n- {out: site/bar.svg}\n- {out: a.png, outline: site/bar.svg}")
	wantError(t, "as another's out", err, filepath.FromSlash("m.yaml:2: out: site/bar.svg is another picture's outline"))
}

func TestOnlyImagesGetAPictureElement(t *testing.T) {
	t.Chdir(t.TempDir())
	m, err := load(t, `pictures: [{out: a.mp4}, {out: a-dark.mp4, theme: dark}, {out: a.webp}, {out: a-dark.webp, theme: dark},
  {out: a.png, atlas: on}, {out: a-dark.png, atlas: on, theme: dark}]`)
	must(t, err)
	if snippets := m.Snippets(); len(snippets) != 1 || !strings.Contains(snippets[0], "a-dark.webp") {
		t.Errorf("got %q, want one for the WebP", snippets)
	}
}

func TestTheScreensFilmShrinksToItsRoom(t *testing.T) {
	source, err := OnScreen([]Setting{{Name: "size", Value: "40"}})
	must(t, err)
	for room, want := range map[int]int{0: 8, 30: 30, 100: 40} {
		if film, err := source(room); err != nil || film.Width != want || film.Frames < 2 {
			t.Errorf("in a room of %d: %v, want an animation of %d px", room, err, want)
		}
	}
	_, err = OnScreen([]Setting{{Name: "preset", Value: "slack"}})
	wantError(t, "preset", err, "add -o FILE")
}

func TestFFmpegReadsBackEveryFrameAndSize(t *testing.T) {
	ffprobe := testenv.Need(t, "ffprobe")
	t.Chdir(t.TempDir())
	const loop = "state=thinking&fps=10&size=33"
	for address, want := range map[string]string{
		"a.gif?" + loop:        "gif,33,33,14",
		"a.apng?" + loop:       "apng,33,33,14",
		"a.mp4?" + loop:        "h264,34,34,14",
		"a.webm?" + loop:       "vp9,33,33,14",
		"a.webp?size=33":       "webp,33,33,1",
		"a.ico":                "png,16,16,1 png,32,32,1 png,48,48,1",
		"b.mp4?state=blocked":  "h264,64,64,25",
		"b.webm?state=blocked": "vp9,64,64,25",
	} {
		got, err := exec.Command(ffprobe, "-v", "error", "-count_frames", "-show_entries", "stream=codec_name,width,height,nb_read_frames",
			"-of", "csv=p=0", write(t, address).Out).CombinedOutput()
		if err != nil || strings.Join(strings.Fields(string(got)), " ") != want {
			t.Errorf("%s is %q (%v), want %s", address, got, err, want)
		}
	}
}

func TestChromiumShowsTheInkInEveryFormat(t *testing.T) {
	testenv.Need(t, "ffmpeg")
	page, err := filepath.Abs("testdata/formats.html")
	must(t, err)
	pixi, err := filepath.Abs("../../../.ci/node_modules/pixi.js/dist/pixi.min.mjs")
	must(t, err)
	if _, err := os.Stat(pixi); err != nil {
		testenv.Missing(t, err)
	}
	dir := t.TempDir()
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(dir)))
	for route, path := range map[string]string{"/{$}": page, "/pixi.mjs": pixi} {
		mux.HandleFunc(route, func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, path) })
	}
	server := httptest.NewServer(mux)
	defer server.Close()
	tab := chrometest.Start(t).Context()
	must(t, chromedp.Do(tab, chromedp.Navigate(server.URL)))

	// A wrong matrix moves this ink by 15 levels or more; video's rounding, by 3.
	ink, white := color.NRGBA{0xff, 0x67, 0, 0xff}, color.NRGBA{0xff, 0xff, 0xff, 0xff}
	const loop = "size=65&duration=2s&fps=15"
	for _, c := range []struct {
		address        string
		corner         color.NRGBA
		within, millis int
	}{
		{"a.gif?" + loop, white, 0, 2000},
		{"a.apng?" + loop, color.NRGBA{}, 0, 2000},
		{"a.webp?animate&" + loop, color.NRGBA{}, 0, 2000},
		{"b.webp?size=65", color.NRGBA{}, 0, 0},
		{"a.svg?animate&" + loop, color.NRGBA{}, 0, 0},
		{"a.ico?sizes=16,64", color.NRGBA{}, 0, 0},
		{"a.mp4?" + loop, white, 3, 2000},
		{"a.webm?" + loop, white, 3, 2000},
		{"b.webm?background=transparent&" + loop, color.NRGBA{}, 3, 2000},
		{"sheet.png?atlas&state=idle&" + loop, color.NRGBA{}, 0, 2000},
		{"sheet.svg?atlas&state=idle&" + loop, color.NRGBA{}, 0, 2000},
	} {
		p := write(t, filepath.Join(dir, c.address)+"&color=ff6700")
		type sight struct {
			Body, Corner color.NRGBA
			Millis       int
		}
		got, err := chromedp.Run(tab, chromedp.Evaluate[sight](fmt.Sprintf("look(%q)", filepath.Base(p.Path(p.Files()-1))), chromedp.EvalAwaitPromise))
		if err != nil || distance(got.Body, ink) > c.within || distance(got.Corner, c.corner) > c.within || max(got.Millis-c.millis, c.millis-got.Millis) > 2 {
			t.Errorf("%s: %+v (%v), want %v on %v for %d ms", c.address, got, err, ink, c.corner, c.millis)
		}
	}
}

func distance(a, b color.NRGBA) int {
	gap := func(x, y uint8) int { return int(max(x, y) - min(x, y)) }
	return slices.Max([]int{gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B), gap(a.A, b.A)})
}
