package chrome_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/buddy-avatar/buddy/golden"
	"github.com/buddy-avatar/buddy/golden/chrome"
	"github.com/buddy-avatar/buddy/golden/testdata/chrometest"
	"github.com/chromedp/chromedp"
)

// square is a document whose colour comes through an id, which would leak
// between documents that shared a page.
func square(i int) ([]byte, image.Image) {
	c := color.NRGBA{uint8(i), uint8(i >> 8), 200, 255}
	m := image.NewNRGBA(image.Rect(0, 0, 24, 16))
	draw.Draw(m, image.Rect(i%20, 0, i%20+5, 9), image.NewUniform(c), image.Point{}, draw.Src)
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 16"><linearGradient id="g">`+
		`<stop stop-color="rgb(%d,%d,%d)"/></linearGradient><rect x="%d" width="5" height="9" fill="url(#g)"/></svg>`, c.R, c.G, c.B, i%20), m
}

func TestDrawSVG(t *testing.T) {
	b := chrometest.Start(t)
	t.Run("each document gets its own image across sheets", func(t *testing.T) {
		documents, want := make([][]byte, 520), make([]image.Image, 520)
		for i := range documents {
			documents[i], want[i] = square(i)
		}
		got, err := b.DrawSVG(documents, image.Pt(24, 16), nil)
		if err != nil || len(got) != len(want) {
			t.Fatalf("got %d images of %d: %v", len(got), len(want), err)
		}
		for i := range want {
			if r := golden.Compare(golden.Image(want[i]), golden.Image(got[i]), golden.Options{}); !r.OK() {
				t.Fatalf("document %d: %v", i, r)
			}
		}
	})
	t.Run("inlined documents draw as images do", func(t *testing.T) {
		const disc = `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" viewBox="0 0 9 9">%s<circle cx="4.2" cy="4.4" r="3.3" %s/></svg>`
		got, err := b.DrawSVG([][]byte{
			fmt.Appendf(nil, disc, `<style>:root{--ink:teal} circle{fill:var(--ink)}</style>`, ""),
			fmt.Appendf(nil, disc, "", `fill="teal"`),
			fmt.Appendf(nil, disc, `<svg onload="this.nextSibling.remove()"/>`, `fill="teal"`),
		}, image.Pt(24, 24), nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, inlined := range got[1:] {
			if r := golden.Compare(golden.Image(got[0]), golden.Image(inlined), golden.Options{}); !r.OK() {
				t.Error(r)
			}
		}
	})
	doc, _ := square(0)
	t.Run("the background shows where nothing is drawn", func(t *testing.T) {
		dark := color.RGBA{0x14, 0x16, 0x1a, 0xff}
		got, err := b.DrawSVG([][]byte{doc}, image.Pt(48, 32), dark)
		if err != nil {
			t.Fatal(err)
		}
		if c := color.RGBAModel.Convert(got[0].At(47, 31)); c != dark {
			t.Errorf("corner is %v, want %v", c, dark)
		}
	})
	t.Run("a broken document is named", func(t *testing.T) {
		_, err := b.DrawSVG([][]byte{doc, doc[:60]}, image.Pt(24, 16), nil)
		if err == nil || !strings.Contains(err.Error(), "document 1 ") {
			t.Errorf("got %v, want an error about document 1", err)
		}
	})
}

const testPage = `<!doctype html><style>body{margin:0;height:900px}
#box{position:absolute;left:30px;top:700px;width:40px;height:20px;background:#f00}
@media (max-width:20px){#box{display:none}}
@media (prefers-color-scheme:dark){#box{background:#00f}}</style>
<script>setTimeout(() => document.body.innerHTML = '<div id=box></div>', 100)</script><body>`

func TestCapture(t *testing.T) {
	b := chrometest.Start(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" {
			http.NotFound(w, r)
			return
		}
		fmt.Fprint(w, testPage)
	}))
	defer server.Close()

	for name, c := range map[string]struct {
		shot  chrome.Shot
		size  image.Point
		color color.NRGBA
	}{
		"the window":            {chrome.Shot{Width: 200, Height: 100}, image.Pt(200, 100), color.NRGBA{255, 255, 255, 255}},
		"the whole page, clear": {chrome.Shot{Width: 20, Height: 100, Full: true, Background: color.Transparent}, image.Pt(20, 900), color.NRGBA{}},
		"a late element":        {chrome.Shot{Height: 100, Selector: "#box"}, image.Pt(40, 20), color.NRGBA{255, 0, 0, 255}},
		"dark at scale 2":       {chrome.Shot{Selector: "#box", Dark: true, Scale: 2}, image.Pt(80, 40), color.NRGBA{0, 0, 255, 255}},
	} {
		t.Run(name, func(t *testing.T) {
			data, err := b.Capture(server.URL, c.shot)
			if err != nil {
				t.Fatal(err)
			}
			got, err := png.Decode(bytes.NewReader(data))
			if err != nil {
				t.Fatal(err)
			}
			want := image.NewNRGBA(image.Rectangle{Max: c.size})
			draw.Draw(want, want.Rect, image.NewUniform(c.color), image.Point{}, draw.Src)
			if r := golden.Compare(golden.Image(want), golden.Image(got), golden.Options{}); !r.OK() {
				t.Error(r)
			}
		})
	}
	for want, c := range map[string]struct {
		path string
		shot chrome.Shot
	}{
		"HTTP status 404":      {"/gone", chrome.Shot{}},
		"not a valid selector": {"/", chrome.Shot{Selector: `"]);(`}},
		"no visible element":   {"/", chrome.Shot{Selector: "head"}},
		"outside the limits":   {"/", chrome.Shot{Width: 10000, Scale: 2}},
	} {
		if _, err := b.Capture(server.URL+c.path, c.shot); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if sum, err := chromedp.Run(b.Context(), chromedp.Evaluate[int]("1+2")); err != nil || sum != 3 {
		t.Errorf("through Context, 1+2 = %d, %v", sum, err)
	}
}

func TestAMissingBrowserNamesTheSetting(t *testing.T) {
	t.Setenv("BUDDY_CHROME", t.TempDir()+"/none")
	if _, err := chrome.Start(t.Context(), chrome.Options{Timeout: time.Second}); err == nil || !strings.Contains(err.Error(), "BUDDY_CHROME") {
		t.Errorf("got %v, want advice about BUDDY_CHROME", err)
	}
}

func BenchmarkDrawSVG(b *testing.B) {
	browser := chrometest.Start(b)
	documents := make([][]byte, 310)
	for i := range documents {
		documents[i], _ = square(i)
	}
	for b.Loop() {
		if _, err := browser.DrawSVG(documents, image.Pt(24, 24), nil); err != nil {
			b.Fatal(err)
		}
	}
}
