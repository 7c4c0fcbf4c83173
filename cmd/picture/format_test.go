package picture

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
	"github.com/buddy-avatar/buddy/cmd/internal/input"
	"github.com/buddy-avatar/buddy/golden/testdata/chrometest"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
)

// flagged is [parse] with the options that a URL may not give.
func flagged(address string) (*Picture, error) {
	out, text, _ := strings.Cut(address, "?")
	var settings []Setting
	for pair := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == '&' }) {
		name, value, _ := strings.Cut(pair, "=")
		option, err := LookUp(name)
		if err != nil {
			return nil, err
		}
		settings = append(settings, Setting{option, value})
	}
	spec, err := ParseSettings(settings, new(input.Files))
	if err != nil {
		return nil, err
	}
	return spec.ResolveFile(out)
}

// write draws a picture's files.
func write(t *testing.T, address string) *Picture {
	t.Helper()
	p, err := flagged(address)
	must(t, err)
	must(t, p.EncodeFiles(t.Context(), atomicfile.Write, nil))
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
		"a.svg?animate&duration=10m":       "at most 9000 in the format svg",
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
		"a.png?outline=spec.go":            "outline: spec.go: ",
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
			films, err := picture(t, fmt.Sprintf("a.png?state=blocked&size=%d", size)).Films()
			if err != nil || !bytes.Equal(m.(*image.NRGBA).Pix, films[0].Image(0).Pix) {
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
		out := write(t, address).Path(0)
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
	wantError(t, "sheet", p.EncodeFiles(t.Context(), atomicfile.Write, nil), "over max-bytes")
	if files, _ := os.ReadDir("."); len(files) > 0 {
		t.Errorf("%s was written", files[0].Name())
	}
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
			"-of", "csv=p=0", write(t, address).Path(0)).CombinedOutput()
		if err != nil || strings.Join(strings.Fields(string(got)), " ") != want {
			t.Errorf("%s is %q (%v), want %s", address, got, err, want)
		}
	}
}

func TestChromiumShowsTheInkInEveryFormat(t *testing.T) {
	testenv.Need(t, "ffmpeg")
	page, err := filepath.Abs("testdata/formats.html")
	must(t, err)
	pixi, err := filepath.Abs("../../.ci/node_modules/pixi.js/dist/pixi.min.mjs")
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

func TestFFmpegKeepsEveryNumberedFrameThroughItsPaletteFilter(t *testing.T) {
	ffmpeg := testenv.Need(t, "ffmpeg")
	t.Chdir(t.TempDir())
	p := write(t, "%04d.png?state=done&size=32")
	output, err := exec.Command(ffmpeg, "-v", "error", "-framerate", "50", "-i", "%04d.png",
		"-vf", "split[a][b];[a]palettegen[p];[b][p]paletteuse", "-f", "framecrc", "-").Output()
	must(t, err)
	if got := strings.Count(string(output), "\n0,"); got != p.Frames {
		t.Errorf("ffmpeg kept %d of %d frames", got, p.Frames)
	}
}
