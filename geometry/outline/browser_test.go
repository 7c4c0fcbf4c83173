package outline

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/image/draw"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/golden"
	"github.com/buddy-avatar/buddy/golden/testdata/chrometest"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/raster"
)

func TestMain(m *testing.M) { chrometest.Main(m) }

const browserSide = 128

// onCanvas returns a document that shows a drawing just where its body is drawn.
func onCanvas(t *testing.T, source []byte) []byte {
	t.Helper()
	doc, err := parseDocument(bytes.NewReader(source))
	if err != nil {
		t.Fatal(err)
	}
	p, err := doc.draw()
	if err != nil {
		t.Fatal(err)
	}
	l, err := traceLogo(p)
	if err != nil {
		t.Fatal(err)
	}
	view := (&geometry.Scene{Side: browserSide}).View().Then(scaling(1.0/geometry.Subpixels, 1.0/geometry.Subpixels))
	m, frame := l.fromPage.Then(weigh(l.whole, l.layers)).Then(view), p.page
	if root := (&attributes{element: doc.root}); !(box{Max: root.position("width", "height")}).Empty() {
		frame = box{Max: root.position("width", "height")}
	}
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %[1]d"><g transform="translate(%g %g)scale(%g)"><svg x="%g" y="%g" width="%g" height="%g">%s</svg></g></svg>`,
		browserSide, m.Origin.X, m.Origin.Y, m.X.X, frame.Min.X, frame.Min.Y, frame.Size().X, frame.Size().Y, source[bytes.Index(source, []byte("<svg")):])
}

// browserBounds are those of "buddy check --browser", for a picture of full contrast.
func browserBounds(s *geometry.Scene) golden.Options {
	var edges float64 // in pixels
	for _, shape := range s.Shapes {
		for _, r := range shape.Polygon {
			for i, v := range r {
				next := r[(i+1)%len(r)]
				edges += xy(float64(next.X-v.X), float64(next.Y-v.Y)).Len() / geometry.Subpixels
			}
		}
	}
	const area = browserSide * browserSide
	return golden.Options{Tolerance: 84, Share: edges / 1000 / area, Mean: 0.3 + 0.045*0xff*edges/area}
}

// againstChromium compares each drawing's body, in its own colours and with no
// face, with Chromium's drawing of the source. Chromium may draw it at a multiple
// of the size, to be averaged down.
func againstChromium(t *testing.T, sources [][]byte, multiple int) (results []golden.Result) {
	t.Helper()
	var documents [][]byte
	for _, source := range sources {
		documents = append(documents, onCanvas(t, source))
	}
	theirs, err := chrometest.Shared(t).DrawSVG(documents, image.Pt(browserSide, browserSide).Mul(multiple), white)
	if err != nil {
		t.Fatal(err)
	}
	style := &motion.Style{Fill: inOwnColors.Fill, Face: motion.FaceStyle{Hidden: true}}
	for i, source := range sources {
		clip := play(t, motion.Options{Size: browserSide, Body: mustRead(t, string(source)), Style: style}, motion.Idle).Still()
		ours := raster.NewFilm(clip, black, white).Image(0)
		results = append(results, golden.Compare(golden.Image(averaged(theirs[i], multiple)), golden.Image(ours), browserBounds(clip.Scene(0))))
	}
	return results
}

// averaged returns the mean of each square of n by n pixels.
func averaged(m image.Image, n int) image.Image {
	small := image.NewRGBA(image.Rectangle{Max: m.Bounds().Size().Div(n)})
	box := &draw.Kernel{Support: 0.5, At: func(float64) float64 { return 1 }}
	box.Scale(small, small.Rect, m, m.Bounds(), draw.Src, nil)
	return small
}

const (
	redToBlue = `<stop stop-color="red"/><stop offset="60%" style="stop-color:#00f;stop-opacity:.6"/><stop offset="1" stop-color="gold"/>`
	slab      = `<rect x="10" y="20" width="80" height="60" rx="9" `
)

var paintings = map[string]string{
	"colours": `<circle cx="30" cy="30" r="20" fill="RebeccaPurple"/><circle cx="70" cy="30" r="20" fill="rgb(10%, 60%, 30%)"/>
		<circle cx="30" cy="70" r="20" fill="hsl(200deg 80% 40% / .7)"/><g color="#f80"><circle cx="60" cy="60" r="25" fill="currentColor" stroke="#0008" stroke-width="6"/></g>`,
	"a boxed gradient":  `<linearGradient id="g" x2="1" y2="1">` + redToBlue + `</linearGradient>` + slab + `fill="url(#g)" transform="skewX(8)"/>`,
	"a linked gradient": `<linearGradient id="a" gradientUnits="userSpaceOnUse">` + redToBlue + `</linearGradient><radialGradient id="g" href="#a" r="1" cx="0" cy="0" gradientTransform="translate(40 50)rotate(30)scale(50 20)"/>` + slab + `fill="url(#g)"/>`,
	"a reflection":      `<linearGradient id="g" x1=".4" x2=".65" spreadMethod="reflect">` + redToBlue + `</linearGradient>` + slab + `fill="url(#g)"/>`,
	"a repeat":          `<radialGradient id="g" r=".3" spreadMethod="repeat"><stop stop-color="navy"/><stop offset=".5" stop-color="tan"/><stop offset="1" stop-color="navy"/></radialGradient>` + slab + `fill="url(#g)"/>`,
	"a faded group":     `<g opacity=".5">` + slab + `fill="blue"/><circle cx="50" cy="50" r="38" fill="yellow"/></g>`,
	"a stroke behind":   slab + `fill="gold" stroke="navy" stroke-width="14" paint-order="stroke"/>`,
	"a square tile":     `<rect width="100" height="100" fill="#f7df1e"/><path d="` + boot + `"/>`,
	"an inside stroke":  `<mask id="m" fill="white"><path d="` + boot + `"/></mask><path d="` + boot + `" fill="tan" stroke="navy" stroke-width="12" mask="url(#m)"/>`,
	"an outside stroke": `<mask id="m" maskUnits="userSpaceOnUse" x="0" y="0" width="100" height="100" fill="black"><rect fill="white" width="100" height="100"/><path d="` + boot + `"/></mask><path d="` + boot + `" fill="none" stroke="navy" stroke-width="12" mask="url(#m)"/>`,
	"a fading mask":     `<linearGradient id="g"><stop stop-color="#fff"/><stop offset="1" stop-color="#333"/></linearGradient><mask id="m"><circle cx="50" cy="50" r="38" fill="url(#g)"/></mask>` + slab + `fill="green" mask="url(#m)"/>`,
	"a mask from a PDF": `<filter id="f"><feColorMatrix values="0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 0 0 0 1 0"/></filter><mask id="m"><g filter="url(#f)"><rect width="100" height="100" fill-opacity=".6"/></g></mask>` + slab + `fill="green" mask="url(#m)"/>`,
	"wide gamuts":       slab + `fill="#f00" style="fill:#f00;fill:color(display-p3 0.8 0.4 0.1);fill-opacity:1;"/><circle cx="50" cy="50" r="20" fill="oklch(0.6 0.12 250)"/>`,
	"variables":         `<style>:root{--a: teal;--b:var(--a)} rect{fill:var(--b, red)}</style>` + slab + `/><circle cx="50" cy="50" r="20" fill="var(--c, gold)"/>`,
	"descendants":       `<style>.a > g rect{fill:teal} .a>circle{fill:red} svg .b .b{fill:red} g circle{fill:gold}</style><g class="a"><g><g class="b">` + slab + `/><circle cx="50" cy="50" r="20"/></g></g></g>`,
	"dashes":            `<g fill="none" stroke="teal" stroke-width="8"><path d="M20 20H80V80H20z" stroke-dasharray="25 9 4" stroke-dashoffset="-70"/><path d="M35 40H70" stroke-dasharray="0,12" stroke-linecap="round"/><path d="M30 60H70" pathLength="1" stroke-dasharray=".3 .1"/><path d="M5 5H95V95H5z" stroke-dasharray="60 30" stroke-dashoffset="30"/></g>`,
	"broken references": slab + `fill="teal" clip-path="url(#a)" mask="url(#b)"/><use href="#c"/>`,
	"an invalid clip":   `<defs><circle id="a" cx="50" cy="50" r="20"/><use id="b" href="#a"/></defs><clipPath id="c"><use href="#b"/><g><use href="#a"/></g></clipPath>` + slab + `fill="gold"/>` + slab + `clip-path="url(#c)"/>`,
	"a background blur": `<foreignObject width="90" height="90"><div xmlns="http://www.w3.org/1999/xhtml" style="backdrop-filter:blur(2px);height:100%;width:100%"></div></foreignObject>` + slab + `fill="teal"/>`,
	"smooth curves":     `<path fill="teal" d="M10 50q10-40 30-20t30 0c10-10 30 10 10 20s10 30-20 30a20 12 20 11-30-10z"/>`,
	"dots":              `<path d="M30 30h0M70 70z" stroke="teal" stroke-width="30" stroke-linecap="round"/>`,
	"far off the page":  `<circle cx="50" cy="5050" r="5000" fill="teal"/><path d="M50 10 9000 9000H-3000z" fill="gold"/>`,
}

func TestOwnColoursAreAsChromiumDrawsThem(t *testing.T) {
	var names []string
	var sources [][]byte
	for name, contents := range paintings {
		names, sources = append(names, name), append(sources, []byte(page(contents)))
	}
	for i, result := range againstChromium(t, sources, 1) {
		if !result.OK() {
			t.Errorf("%s: %v", names[i], result)
		}
	}
}

func TestIconsAreAsChromiumDrawsThem(t *testing.T) {
	var names []string
	var sources [][]byte
	for _, name := range sampleIcons(t) {
		source, err := os.ReadFile(name)
		if _, refusal := Read(bytes.NewReader(source)); err == nil && refusal == nil {
			names, sources = append(names, filepath.Base(name)), append(sources, source)
		}
	}
	matching := func(multiple int) (n int) {
		for i, result := range againstChromium(t, sources, multiple) {
			if result.OK() {
				n++
			} else {
				t.Logf("%s at %dx: %v", names[i], multiple, result)
			}
		}
		return n
	}
	// At the same size Chromium's own curves stray past the bounds in a few pixels.
	direct, fine := matching(1), matching(4)
	t.Logf("of %d icons, %d match at the same size and %d when Chromium draws at four times the size", len(sources), direct, fine)
	if 100*fine < 97*len(sources) {
		t.Error("want 97% of the latter; only filters, blend modes and shadows beside the body may differ")
	}
}
