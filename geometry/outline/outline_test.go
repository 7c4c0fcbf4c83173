package outline

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
)

func page(contents string) string {
	return `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 100 100">` + contents + `</svg>`
}

func pathOf(d string) string { return `<path d="` + d + `"/>` }

const (
	boot   = "M10 10H50V50H90V90H10z" // concave, and no mirror image is the same
	framed = "M10 10H90V90H10zM20 20V40H40V20z"
	disc   = "M10 50A40 40 0 0 1 90 50A40 40 0 0 1 10 50z"
)

// Each drawing, and a plain path with the same silhouette.
var drawings = []struct{ name, svg, plain string }{
	{"overlapping shapes", page(`<rect x="10" y="10" width="40" height="80"/><polygon points="10,50 90,50 90,90 10,90"/>`), boot},
	{"shapes edge to edge", page(pathOf("M10 10H50V50L10 90z") + pathOf("M50.01 50H90V90H10.01z")), boot},
	{"a hairline between shapes", page(pathOf("M10 10H50V90H10z") + pathOf("M50.02 50H90V90H50.02z")), boot},
	{"anticlockwise", page(pathOf("M10 10V90H90V50H50V10z")), boot},
	{"a circle", page(`<circle cx="50%" cy="50" r="30pt"/>`), disc},
	{"a turned ellipse", page(`<ellipse rx="40" ry="20" transform="translate(50 50)rotate(30)"/>`), "M84.641 70A40 20 30 0 1 15.359 30A40 20 30 0 1 84.641 70z"},
	{"a round rectangle", page(`<rect x="10" y="10" width="80" height="80" ry="99"/>`), disc},
	{"Béziers", page(pathOf("M20 80Q50-40 80 80z")), "M20 80C40 0 60 0 80 80z"},
	{"nested transforms", page(`<g transform="matrix(0 1 -1 0 100 0)"><g transform="scale(-1,1), translate(-100)"><path transform="rotate(180 50 50)" d="M10 10V50H50V90H90V10z"/></g></g>`), boot},
	{"a skew", page(`<rect width="50" height="40" transform="skewX(45)"/>`), "M0 0H50L90 40H40z"},
	{"a transform's origin", page(`<path d="M90 10H50V50H10V90H90z" style="transform:scale(-1,1);transform-origin:center"/>`), boot},
	{"a far, tiny viewBox", `<svg viewBox="-5000 7 .01 .01"><path transform="translate(-5000 7)scale(1e-4)" d="` + boot + `"/></svg>`, boot},
	{"no viewBox", `<svg>` + pathOf("M1000 1000H5000V5000H9000V9000H1000z") + `</svg>`, boot},
	{"a stretched page", `<svg width="200" height="100" viewBox="0 0 100 100" preserveAspectRatio="none"><rect x="10" y="10" width="40" height="40"/></svg>`, "M0 0H80V40H0z"},
	{"even-odd", page(`<g fill-rule="evenodd">` + pathOf("M10 10H90V90H10zM20 20H40V40H20z") + `</g>`), framed},
	{"non-zero", page(pathOf("M10 10H90V90H10zM20 20H40V40H20z")), "M10 10H90V90H10z"},
	{"unseen things", page(pathOf(boot) + `<g display="none"><text>a</text></g><circle r="30" style="display:none"/><circle r="30" fill="#0000"/>
		<circle r="30" visibility="hidden"/><circle r="30" opacity="0"/><circle r="30" fill="rgba(0, 0, 0, 0)"/><circle r="30" fill="NONE"/>
		<defs><circle r="30"/></defs><text> </text><circle cx="300" r="30"/><path d=""/>`), boot},
	{"the cascade", page(`<style>#a{fill:red} .off, circle{fill:none} path.on{display:inline!important} @media print{path{display:none}} a b{color:red}</style>
		<path id="a" class="on off" style="display:none" d="` + boot + `"/><circle r="30" fill="red"/><rect class="off" x="60" width="9" height="9"/>`), boot},
	{"use", page(`<defs><rect id="r" width="40" height="40"/></defs><use href="#r" x="10" y="10"/><use xlink:href="#r" x="10" y="50"/><use href="#r" x="25" y="50" transform="translate(25)"/>`), boot},
	{"a symbol", page(`<symbol id="s" viewBox="0 0 1 1"><rect width="1" height="9"/></symbol><use href="#s" x="30" y="50" width="80" height="40"/>` + pathOf("M10 10H50V90H10z")), boot},
	{"a clip", page(`<clipPath id="c">` + pathOf(boot) + `</clipPath><g clip-path="url(#c)"><rect width="100" height="100"/><circle cx="30" cy="30" r="9"/></g>`), boot},
	{"the page's edge", page(`<circle cx="50" cy="100" r="40"/>`), "M10 50A40 40 0 0 1 90 50z"},
	{"only a background", page(`<rect width="100%" height="100%"/>`), "M10 10H90V90H10z"},
	{"a square pen", page(`<path d="M30 30V70H70" fill="none" stroke="red" stroke-width="40" stroke-linecap="square"/>`), boot},
	{"a bevel", page(`<polyline points="30 10 30 70 90 70" fill="none" stroke="red" stroke-width="40" stroke-linejoin="bevel"/>`), "M10 10H50V50H90V90H30L10 70z"},
	{"a round pen", page(`<line x1="30" y1="50" x2="70" y2="50" stroke="red" stroke-width="40" stroke-linecap="round"/>`), "M30 30H70A20 20 0 0 1 70 70H30A20 20 0 0 1 30 30z"},
	{"a thick ring", page(`<rect x="20" y="20" width="60" height="60" rx="15" fill="none" stroke="red" stroke-width="30"/>`), "M35 5H65A30 30 0 0 1 95 35V65A30 30 0 0 1 65 95H35A30 30 0 0 1 5 65V35A30 30 0 0 1 35 5zM35 35V65H65V35z"},
	{"a pen wider than its circle", page(`<circle cx="50" cy="50" r="15" fill="none" stroke="red" stroke-width="50"/>`), disc},
	{"a line drawing", page(`<g fill="none" stroke="currentColor" stroke-width="6"><circle cx="50" cy="50" r="37"/><path d="M40 50h20"/></g>`), disc},
	{"a group's mask", page(`<mask id="m" style="mask-type:alpha" maskUnits="userSpaceOnUse" x="0" y="0" width="100" height="100">` + pathOf(boot) + `</mask><g mask="url(#m)"><circle cx="50" cy="50" r="70"/></g>`), boot},
	{"a mask with a hole", page(`<defs fill="#fff"><mask id="m"><rect width="100" height="100"/><rect x="20" y="20" width="20" height="20" fill="#000"/></mask></defs><rect x="10" y="10" width="80" height="80" mask="url(#m)"/>`), framed},
	{"a glow", page(`<radialGradient id="g"><stop stop-color="gold"/><stop offset="1" stop-color="gold" stop-opacity="0"/></radialGradient><circle cx="50" cy="50" r="49" fill="url(#g)"/>` + pathOf(boot)), boot},
	{"a flat shadow", page(`<ellipse cx="50" cy="92" rx="45" ry="5" opacity=".2"/>` + pathOf(boot)), boot},
	{"a blurred shadow", page(`<filter id="f"><feGaussianBlur stdDeviation="4"/></filter>` + pathOf(boot) + `<circle cx="60" cy="50" r="30" filter="url(#f)"/>`), boot},
	{"Sketch's shadow", page(`<filter id="f"><feOffset dy="2" in="SourceAlpha" result="a"/><feGaussianBlur stdDeviation="2" in="a"/></filter><circle cx="60" cy="50" r="30" filter="url(#f)"/>` + pathOf(boot)), boot},
	{"Figma's shadow", page(`<filter id="f"><feFlood result="a"/><feColorMatrix in="SourceAlpha"/><feGaussianBlur stdDeviation="4"/><feBlend in2="a" result="b"/><feBlend in="SourceGraphic" in2="b"/></filter><g filter="url(#f)">` + pathOf(boot) + `</g><rect x="10" y="10" width="9" height="9"/>`), boot},
	{"things beside the page", page(pathOf(boot) + `<image x="200" width="50" height="50" href="a.png"/><text x="105" y="50"><tspan x="105" y="70">notes</tspan></text><path d="M0 120H90" stroke="red" stroke-dasharray="2"/>`), boot},
	{"Figma", `<svg width="100" height="100" viewBox="0 0 100 100" fill="none" xmlns="http://www.w3.org/2000/svg">
<rect width="100" height="100" fill="#1E1E1E"/>
<g clip-path="url(#clip0_1_2)">
<rect width="100" height="100" fill="white"/>
<path fill-rule="evenodd" clip-rule="evenodd" d="` + boot + `" fill="url(#paint0_linear_1_2)"/>
</g>
<defs><linearGradient id="paint0_linear_1_2"><stop stop-color="#D9D9D9"/></linearGradient>
<clipPath id="clip0_1_2"><rect width="100" height="100" fill="white"/></clipPath></defs>
</svg>`, boot},
	{"Inkscape", `<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<svg:svg width="210mm" height="297mm" viewBox="0 0 210 297" xmlns:svg="http://www.w3.org/2000/svg"
   xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape">
  <sodipodi:namedview pagecolor="#ffffff"/>
  <svg:g inkscape:groupmode="layer" transform="translate(20,30)">
    <svg:path style="fill:#000000;stroke:none;stroke-width:0.264583px;stroke-dasharray:none;marker:none;vector-effect:none;-inkscape-stroke:none"
       d="m 10,10 h 40 v 40 h 40 v 40 H 10 Z" sodipodi:nodetypes="ccccccc"/>
  </svg:g>
</svg:svg>`, boot},
	{"Illustrator", `<?xml version="1.0" encoding="iso-8859-1"?>
<!-- ` + "\xa9" + ` -->
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [<!ENTITY ns_svg "http://www.w3.org/2000/svg"><!ENTITY ns_ai "ai">]>
<svg xmlns="&ns_svg;" x="0px" y="0px" viewBox="0 0 100 100" style="enable-background:new 0 0 100 100;" xml:space="preserve">
<style type="text/css"><![CDATA[ .st0{fill:none;} .st1{fill-rule:evenodd;fill:#231F20;} ]]></style>
<switch><foreignObject requiredExtensions="&ns_ai;" width="1" height="1"/>
<g><circle class="st0" r="50"/><path class="st1" d="M10,10h80v80H10zM20,20h20v20H20z"/></g></switch>
</svg>`, framed},
}

func mustRead(tb testing.TB, svg string) *geometry.Body {
	tb.Helper()
	body, err := Read(strings.NewReader(svg))
	if err != nil {
		tb.Fatal(err)
	}
	return body
}

func winding(rings []ring, p point) (n int) {
	for _, r := range rings {
		if p.Inside(r) {
			n += int(math.Copysign(1, area(r)))
		}
	}
	return n
}

// samples covers the canvas with points 0.02 apart, on no round number.
func samples(yield func(point) bool) {
	for y := -1.3013; y < 1.3; y += 0.02 {
		for x := -1.3007; x < 1.3; x += 0.02 {
			if !yield(xy(x, y)) {
				return
			}
		}
	}
}

func TestADrawingGivesTheBodyOfItsPlainPath(t *testing.T) {
	for _, d := range drawings {
		t.Run(d.name, func(t *testing.T) {
			got, want := mustRead(t, d.svg).Filled().Outline(1e-4), mustRead(t, page(pathOf(d.plain))).Outline(1e-4)
			differ := 0
			for p := range samples {
				if winding(got, p) != winding(want, p) {
					differ++
				}
			}
			if differ > 40 || len(got) != len(want) { // a body holds about 7,800
				t.Errorf("%d rings, want %d; %d samples differ", len(got), len(want), differ)
			}
		})
	}
}

func TestACircleIsTheBlob(t *testing.T) {
	body := mustRead(t, page(pathOf(disc)))
	for _, p := range body.Outline(0)[0] {
		if math.Abs(p.Len()-1) > 2e-4 {
			t.Fatalf("%v is off the unit circle", p)
		}
	}
	if face := body.Face(); face.Centre.Len() > 0.01 || face.Spread.X < 0.99 || face.EyeSize != 1 {
		t.Errorf("the face is %+v, want the blob's", face)
	}
}

// fingerprint sums up a body as it is drawn at 2048 px.
func fingerprint(body *geometry.Body) uint32 {
	s := &geometry.Scene{Side: 2048}
	face := s.View().Apply(body.Face().Centre).Snap()
	return crc32.ChecksumIEEE(fmt.Append(nil, face, s.Snap(s.View(), body.Outline(geometry.Tolerance(s.Side))...)))
}

func TestEveryProcessorGetsTheSameBodies(t *testing.T) {
	var all []byte
	for _, d := range drawings {
		all = fmt.Appendln(all, d.name, fingerprint(mustRead(t, d.svg).Filled()))
	}
	if got, want := crc32.ChecksumIEEE(all), uint32(4055611855); got != want {
		t.Errorf("the bodies sum to %d, want %d. Compare these with another processor's:\n%s", got, want, all)
	}
}

func TestHowAFileIsSavedChangesNothing(t *testing.T) {
	svg := "<?xml version=\"1.0\" encoding=\"UTF-16\"?>\n" + page("<path fill-rule=\"evenodd\"\n d=\""+strings.ReplaceAll(framed, "V", "\nV")+"\"/>")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(svg)
	if err != nil {
		t.Fatal(err)
	}
	var zipped bytes.Buffer
	z := gzip.NewWriter(&zipped)
	if _, err := io.WriteString(z, svg); err != nil || z.Close() != nil {
		t.Fatal(err)
	}
	for name, saved := range map[string]string{"gzip": zipped.String(), "BOM": "\ufeff" + svg, "CRLF": strings.ReplaceAll(svg, "\n", "\r\n"), "UTF-16": wide, "blank lines": "\n\n" + svg + "\n\n"} {
		if fingerprint(mustRead(t, saved)) != fingerprint(mustRead(t, svg)) {
			t.Errorf("%s changes the body", name)
		}
	}
}

// star returns a path whose n edges nearly all cross.
func star(n int) string {
	d := []byte("M")
	for i := range n {
		p := geometry.Polar(2 * math.Pi * float64(i*(n/2)) / float64(n)).Mul(40)
		d = fmt.Appendf(d, "%.3f %.3f ", 50+p.X, 50+p.Y)
	}
	return string(d)
}

// doublings returns a drawing that uses a shape 2ⁿ times.
func doublings(n int) string {
	defs := []byte(`<circle id="a0" r="9"/>`)
	for i := range n {
		defs = fmt.Appendf(defs, `<g id="a%d"><use href="#a%d"/><use href="#a%[2]d"/></g>`, i+1, i)
	}
	return page(fmt.Sprintf(`<defs>%s</defs><use href="#a%d"/>`, defs, n))
}

var refusals = []struct{ svg, want string }{
	{" \n", "is empty"},
	{"\x89PNG\r\n", "not an SVG file"},
	{boot, "not an SVG file"},
	{"<html><svg/></html>", "starts with <html>"},
	{"<svg><g></svg>", "not a well-formed"},
	{page(""), "no visible shape"},
	{page(`<circle cx="500" r="9"/>`), "no visible shape"},
	{page(pathOf("M10 10 90 90")), "no visible shape"},
	{page("\n\n<text><tspan>A</tspan></text>"), "line 3: <text>: text"},
	{page(`<image href="logo.png"/>`), "<image>"},
	{page(`<mask id="a" mask="url(#a)"/><g mask="url(#a)"/>`), "refers to itself"},
	{page(`<text x="-20" y="50">A long note</text>` + pathOf(boot)), "<text>"},
	{page(`<text x="110" y="50" text-anchor="end">Note</text>` + pathOf(boot)), "<text>"},
	{page(`<image x="90" y="90" width="50" height="50"/>` + pathOf(boot)), "<image>"},
	{page(`<pattern id="p"/><circle r="9" fill="url(#p)"/>`), "patterns"},
	{page(`<circle r="9" stroke="red" stroke-dasharray="1e-9"/>`), "limit of 100000 points"},
	{page(`<path d="M0 0H9" stroke="red" marker-end="url(#m)"/>`), "markers"},
	{page(`<style>g + path{fill:none}</style>`), "selector"},
	{page(`<style>@import "a.css";</style>`), "@import"},
	{page(`<use href="other.svg#a"/>`), "not in this file"},
	{`<!DOCTYPE svg [<!ENTITY a SYSTEM "other.svg">]><svg>&a;</svg>`, "entity &a;"},
	{page(pathOf("M0 0 L")), "bad path"},
	{page(`<circle r="big"/>`), `r="big"`},
	{page(`<g transform="spin(3)"/>`), `transform="spin(3)"`},
	{`<svg viewBox="0 0 9"/>`, "viewBox"},
	{page(pathOf("M0 0H1e30V50H0z")), "out of range"},
	{page(strings.Repeat(" ", MaxBytes)), "limit of 1048576 bytes"},
	{page(strings.Repeat("<g/>", MaxElements)), "limit of 10000 elements"},
	{page(strings.Repeat("<g>", MaxDepth)), "limit of 64 deep"},
	{page(`<g id="a"><use href="#a"/></g>`), "refers to itself"},
	{page(`<clipPath id="a" clip-path="url(#a)"/><g clip-path="url(#a)"/>`), "refers to itself"},
	{doublings(25), "expands over the limit"},
	{`<!DOCTYPE svg [<!ENTITY a "` + strings.Repeat("a", 2000) + `">]><svg>` + strings.Repeat("&a;", 2000) + `</svg>`, "entities expand"},
	{page("<style>" + strings.Repeat("a{fill:red}", MaxSelectors+1) + "</style>"), "limit of 1000 selectors"},
	{page("<style>" + strings.Repeat("a g,", MaxSelectors-1) + "g{fill:red}</style>" + strings.Repeat("<g/>", 999)), "set too much"},
	{page(pathOf("M0 0" + strings.Repeat("h.001v.001", MaxPoints))), "limit of 100000 points"},
	{page(pathOf(star(9001))), "limit of 100000 crossings"},
}

func TestWhatCannotWorkIsRefusedByName(t *testing.T) {
	for _, r := range refusals {
		_, err := Read(strings.NewReader(r.svg))
		if err == nil || !strings.Contains(err.Error(), r.want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%.200q\ngives %v, want one line with %q", r.svg, err, r.want)
		}
	}
}

func TestTheSilhouetteHoldsJustWhatThePathsFill(t *testing.T) {
	// A coarse lattice makes edges overlap and meet in all the awkward ways.
	corner := rapid.Custom(func(t *rapid.T) point {
		return xy(float64(rapid.IntRange(-5, 5).Draw(t, "x")), float64(rapid.IntRange(-5, 5).Draw(t, "y"))).Mul(10)
	})
	rapid.Check(t, func(t *rapid.T) {
		polygons := rapid.SliceOfN(rapid.SliceOfN(corner, 3, 8), 1, 4).Draw(t, "polygons")
		var o overlay
		var rings []ring
		for _, corners := range polygons {
			settled, err := o.settle([]ring{corners}, evenOdd)
			if err != nil {
				t.Fatal(err)
			}
			rings = append(rings, settled...)
		}
		rings, err := o.settle(rings, nonZero)
		if err != nil {
			t.Fatal(err)
		}
		for p := range samples {
			p = p.Mul(40)
			filled := slices.ContainsFunc(polygons, func(r ring) bool { return p.Inside(r) })
			if n := winding(rings, p); n != 0 && n != 1 || filled != (n == 1) {
				t.Fatalf("%v is wound round %d times, but filled is %v", p, n, filled)
			}
		}
	})
}

func FuzzRead(f *testing.F) {
	for _, d := range drawings {
		f.Add(d.svg)
	}
	f.Add(doublings(3))
	f.Add(page(pathOf(star(7))))
	f.Fuzz(func(t *testing.T, svg string) {
		body, err := Read(strings.NewReader(svg))
		if err != nil {
			return
		}
		for _, style := range []*motion.Style{nil, inOwnColors} {
			still(t, motion.Options{Size: 24, Body: body, Style: style}, motion.Done)
		}
		if face := body.Face(); !face.Floats() && winding(body.Outline(1e-4), face.Centre) != 1 {
			t.Errorf("the face at %v, with room %v, is not on the body", face.Centre, body.Room())
		}
	})
}

func BenchmarkRead(b *testing.B) {
	for name, svg := range map[string]string{"circle": page(pathOf(disc)), "star": page(pathOf(star(101)))} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				mustRead(b, svg)
			}
		})
	}
}
