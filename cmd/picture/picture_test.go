package picture

import (
	"bytes"
	"context"
	"errors"
	"image/color"
	"image/gif"
	"image/png"
	"io"
	"math"
	"net/url"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
	"weak"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, subject string, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
		t.Errorf("%s:\n got error %v\nwant one line with %q", subject, err, want)
	}
}

// parse reads a picture written as a URL, such as "a.gif?state=done".
func parse(address string) (*Picture, error) {
	out, text, _ := strings.Cut(address, "?")
	query, err := url.ParseQuery(text)
	if err != nil {
		return nil, err
	}
	spec, err := Parse(query)
	if err != nil {
		return nil, err
	}
	return spec.ResolveFile(out)
}

func picture(t *testing.T, address string) *Picture {
	t.Helper()
	p, err := parse(address)
	must(t, err)
	return p
}

func encoded(t *testing.T, p *Picture) []byte {
	t.Helper()
	var b bytes.Buffer
	must(t, p.Encode(t.Context(), &b))
	return b.Bytes()
}

func draw(t *testing.T, address string) []byte {
	t.Helper()
	return encoded(t, picture(t, address))
}

func TestBadOptionsGetOneLineThatSaysWhatWorks(t *testing.T) {
	for address, want := range map[string]string{
		"a.png?sise=1":                     `unknown option "sise" (want state, mood,`,
		"a.png?state=busy":                 `state: unknown state "busy" (want idle, working,`,
		"a.png?state=":                     `unknown state ""`,
		"a.png?color=":                     "write %23",
		"a.png?mood=meh":                   `unknown mood "meh"`,
		"a.png?expression=99":              "want 0 to ",
		"a.png?shape=potato":               `unknown shape "potato"`,
		"a.png?timeline=idle,,done":        "timeline: ",
		"a.png?timeline=idle:1h,done:1h":   "longer than an hour",
		"a.png?color=grey":                 "such as 1084fe",
		"a.png?background=none":            "want transparent",
		"a.png?size=0":                     "8 to 2048",
		"a.png?size=1000000":               "8 to 2048",
		"a.png?size=NaN":                   "8 to 2048",
		"a.png?size=64.5":                  "whole number",
		"a.png?scale=NaN":                  "0.5 to 4",
		"a.gif?fps=NaN":                    "1 to 120",
		"a.gif?fps=Inf":                    "1 to 120",
		"a.gif?fps=0":                      "1 to 120",
		"a.png?time=NaN":                   "such as 900ms",
		"a.png?time=-1s":                   "such as 900ms",
		"a.gif?duration=0s":                "from 100ms to 1h",
		"a.gif?duration=1h":                "180000 frames are too many",
		"a.gif?duration=5m&size=2048":      "at most 8192 at 2048x2048",
		"a.mp4?size=2048&scale=2":          "too many for a video",
		"a.webm?size=2048&scale=2&time=1s": "too many for a video",
		"a.png?keep-body=maybe":            "true or false",
		"a.png?dots=fat":                   "bold or slim",
		"a.png?max-bytes=500.000":          "such as 500000",
		"a.png?max-bytes=5km":              "such as 500000",
		"a.svg?label=%ff":                  "not UTF-8",
		"a.svg?id-prefix=%22":              "want a letter",
		"a.png?size=8&SIZE=9":              "size is given twice",
		"a.bmp":                            ".gif, ",
		"a?format=bmp":                     "want svg, png",
		"a.png?format=gif":                 "format: gif contradicts a.png",
		"%d.gif":                           "holds the whole loop",
		"%d.png?time=1s":                   "asks for them all",
		"a.png?fps=25":                     "still picture",
		"a.png?duration=2s":                "still picture",
		"a.gif?time=1s&fps=25":             "fps and time contradict",
		"a.gif?time=1s&animate":            "animate and time contradict",
		"a.png?state=done&mood=happy":      "mood and state contradict",
		"a.png?expression=1&timeline=idle": "expression and timeline contradict",
		"a.png?color=red&project=a":        "color and project contradict",
	} {
		_, err := parse(address)
		wantError(t, address, err, want)
	}
}

func TestSomeOptionsMeanTheSame(t *testing.T) {
	for a, b := range map[string]string{
		"a.svg":                                        "a.svg?state=idle&size=64&scale=1&color=1084fe&shape=blob&background=transparent",
		"A.SVG?STATE=Done&Theme=DARK":                  "a?format=svg&state=done",
		"a.svg?project=a":                              "a.svg?color=d98100",
		"a.svg?project=a&theme=dark":                   "a.svg?color=orange",
		"a.svg?project=&background=000":                "a.svg?color=orange&background=000000",
		"a.svg?keep-body=off&animate=no":               "a.svg",
		"a.svg?seed=x&color=red&shape=blob":            "a.svg?color=red",
		"a.gif?size=16&fps=60":                         "a.gif?size=16&animate&background=fff",
		"a.gif?size=16&theme=dark":                     "a.gif?size=16&background=14161a",
		"a.svg?state=thinking&time=1500ms":             "a.svg?state=thinking&time=0.1S",
		"a.png?background=White":                       "a.png?background=fff",
		"a.png?color=Black":                            "a.png?color=000",
		"a.png?background=black":                       "a.png?background=000",
		"a.svg?timeline=idle:1s,blocked:1s":            "a.svg?timeline=idle:1s,blocked:1s&animate",
		"a.png?timeline=idle:1s,blocked:1s&animate=no": "a.png",
		"a.svg?expression=0":                           "a.svg?expression=" + motion.Expression(0).String(),
		"100%done.svg?max-bytes=0.5MB&loop=short":      "a.svg",
	} {
		if !bytes.Equal(draw(t, a), draw(t, b)) {
			t.Errorf("%s and %s differ", a, b)
		}
	}
}

func TestEachOptionChangesThePicture(t *testing.T) {
	for _, c := range [][2]string{
		{"a.svg?", "state=done"}, {"a.svg?", "mood=sad"}, {"a.svg?", "expression=3"}, {"a.svg?", "timeline=done,idle"},
		{"a.svg?", "size=32"}, {"a.png?", "scale=2"}, {"a.svg?", "color=red"}, {"a.svg?", "seed=a"},
		{"a.svg?", "background=fff"}, {"a.svg?", "label=x"}, {"a.svg?state=done", "id-prefix=x"},
		{"a.svg?state=blocked", "keep-body"}, {"a.svg?state=thinking", "dots=slim"}, {"a.svg?state=done", "time=1s"},
		{"a.svg?state=done&color=red&shape=blob", "seed=a"}, {"a.svg?state=done&time=1s", "duration=3s"},
		{"a.gif?size=16", "loop=full"}, {"a.gif?size=16", "fps=10"}, {"a.gif?size=16", "background=transparent"},
		{"a.gif?size=16&state=done", "quality=best"},
	} {
		if bytes.Equal(draw(t, c[0]), draw(t, c[0]+"&"+c[1])) {
			t.Errorf("%s makes no difference to %s", c[1], c[0])
		}
	}
}

func TestEveryListedChoiceIsAccepted(t *testing.T) {
	for _, option := range Options() {
		if option.Choices == nil {
			continue
		}
		for _, value := range option.Choices() {
			if err := option.parse(new(Spec), strings.ToUpper(value), nil); err != nil {
				t.Errorf("%s: %v", option.Name, err)
			}
		}
	}
}

func TestAPNGHasDevicePixelsAndTheExactInk(t *testing.T) {
	m, err := png.Decode(bytes.NewReader(draw(t, "a.png?size=24&scale=2&color=yellow&state=blocked&keep-body")))
	must(t, err)
	at := func(x, y int) color.NRGBA { return color.NRGBAModel.Convert(m.At(x, y)).(color.NRGBA) }
	if m.Bounds().Dx() != 48 || at(0, 0).A != 0 || ink.Hex(at(12, 24)) != "#f2b51c" {
		t.Errorf("bounds %v, corner %v, body %v; want 48 px, transparent and #f2b51c", m.Bounds(), at(0, 0), at(12, 24))
	}
}

func TestASeedsInkIsLegibleOnItsBackground(t *testing.T) {
	own := motion.Identify("agent-1").Ink
	if got := picture(t, "a.png?seed=agent-1&background="+ink.Hex(own)[1:]).Ink; ink.Contrast(got, own) < 2.8 {
		t.Errorf("%s on %s cannot be seen", ink.Hex(got), ink.Hex(own))
	}
}

func TestAGIFLowersItsRateSaysSoAndKeepsItsLength(t *testing.T) {
	p := picture(t, "a.gif?state=thinking&size=16&fps=60&duration=2s")
	g, err := gif.DecodeAll(bytes.NewReader(encoded(t, p)))
	must(t, err)
	total := 0
	for _, delay := range g.Delay {
		total += delay
	}
	if total != 200 || slices.Min(g.Delay) < 2 || p.Frames != 100 {
		t.Errorf("%d frames with delays %v, want 100 that last 2 s, none under 20 ms", p.Frames, g.Delay)
	}
	if len(p.Notes) != 1 || !strings.Contains(p.Notes[0], "from 60 to 50") {
		t.Errorf("notes %q, want one about the rate", p.Notes)
	}
}

func TestNumberedFramesStartAtZeroAndAreAllCounted(t *testing.T) {
	var mu sync.Mutex
	var paths []string
	var frames atomic.Int64
	must(t, picture(t, "50%/f%03d.svg?state=thinking&fps=2").EncodeFiles(t.Context(), func(path string, fill func(io.Writer) error) error {
		mu.Lock()
		defer mu.Unlock()
		paths = append(paths, path)
		return fill(io.Discard)
	}, func(n int) { frames.Add(int64(n)) }))
	slices.Sort(paths)
	if want := []string{"50%/f000.svg", "50%/f001.svg", "50%/f002.svg"}; !slices.Equal(paths, want) || frames.Load() != 3 {
		t.Errorf("wrote %v and reported %d frames, want %v", paths, frames.Load(), want)
	}
}

func TestCancellingStopsAnAnimationPartWay(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	p := picture(t, "a.gif?state=done&duration=5m")
	s, err := p.newSubject()
	must(t, err)
	p.measured = weak.Make(s)
	defer runtime.KeepAlive(s)
	clip := &s.film.Cells[0].Clip
	var drawn atomic.Int64
	inner := clip.Draw
	clip.Draw = func(dst *geometry.Scene, frame int) {
		drawn.Add(1)
		cancel()
		inner(dst, frame)
	}
	err = p.Encode(ctx, io.Discard)
	if !errors.Is(err, context.Canceled) || drawn.Load() > int64(p.Frames/100) {
		t.Errorf("error %v after %d frames, want cancellation within the first hundredth", err, drawn.Load())
	}
}

func TestMaxBytesAllowsTheExactSizeAndNoMore(t *testing.T) {
	p := picture(t, "a.svg")
	p.spec.MaxBytes = int64(len(encoded(t, p)))
	encoded(t, p)
	p.spec.MaxBytes--
	wantError(t, "one byte over", p.Encode(t.Context(), io.Discard), "over max-bytes")
}

func TestTheManualHasARowForEveryOptionWithItsDefault(t *testing.T) {
	page, err := os.ReadFile("../../docs/options.md")
	must(t, err)
	for _, option := range Options() {
		_, row, found := strings.Cut(string(page), "\n| `"+option.Name+"` |")
		row, _, _ = strings.Cut(row, "\n")
		if !found || option.Default != "" && !strings.HasPrefix(row, " `"+option.Default+"` |") {
			t.Errorf("docs/options.md has no row for %s with the default %q", option.Name, option.Default)
		}
	}
}

func FuzzQuery(f *testing.F) {
	f.Add("a.gif?state=done&fps=25&duration=2s&max-bytes=1kB")
	f.Add("%04d.svg?timeline=idle:1s,happy&seed=x")
	f.Fuzz(func(t *testing.T, address string) {
		if p, err := parse(address); err == nil && (p.Frames < 1 || p.Frames > maxFrames) {
			t.Errorf("%d frames were accepted", p.Frames)
		}
	})
}

func TestMaxBytesStopsAnEncoderAtOnce(t *testing.T) {
	for _, address := range []string{"a.gif?", "a.apng?"} {
		p, done := picture(t, address+"state=done&duration=5m&max-bytes=20kB"), 0
		err := p.EncodeFiles(t.Context(), func(_ string, fill func(io.Writer) error) error { return fill(io.Discard) }, func(frames int) { done += frames })
		wantError(t, address, err, "over max-bytes")
		if done > p.Frames/10 {
			t.Errorf("%s: %d of %d frames were drawn", address, done, p.Frames)
		}
	}
}

func TestASpecThatNoOptionCouldGiveIsAnErrorAndNoPanic(t *testing.T) {
	for want, spec := range map[string]Spec{
		"size":       {Size: -1},
		"scale":      {Scale: math.NaN()},
		"fps":        {FPS: math.Inf(1)},
		"time":       {Time: new(-time.Second)},
		"duration":   {Duration: time.Nanosecond},
		"loop":       {Loop: 99},
		"theme":      {Theme: 7},
		"quality":    {Quality: 99},
		"state":      {Act: motion.State(99)},
		"mood":       {Act: motion.Mood(-1)},
		"timeline":   {Timeline: []motion.Step{}},
		"contradict": {Act: motion.Done, Timeline: []motion.Step{{Act: motion.Idle}}},
		"max-bytes":  {MaxBytes: -1},
		"sheet":      {Sheet: new(Board(99))},
		"gaze":       {Inputs: motion.Inputs{Gaze: motion.LookAt(2, 0)}},
		"level":      {Inputs: motion.Inputs{Level: motion.Given(math.NaN())}},
	} {
		wantError(t, want, spec.Encode(t.Context(), io.Discard, GIF), want)
	}
	wantError(t, "no format", Spec{}.Encode(t.Context(), io.Discard, nil), "no format")
	wantError(t, "a format of one's own", Spec{}.Encode(t.Context(), io.Discard, &Format{Name: "x"}), "no encoder")
}

func TestEveryPresetNamesFormatsThatExist(t *testing.T) {
	for _, preset := range Presets() {
		for _, name := range preset.formats() {
			if _, err := named(Formats)(name); err != nil {
				t.Errorf("%s: %v", preset, err)
			}
		}
	}
}
