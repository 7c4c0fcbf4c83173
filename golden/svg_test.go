package golden_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/buddy-avatar/buddy/golden"
	"github.com/buddy-avatar/buddy/golden/testdata/chrometest"
)

const drawing = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 32">
  <style>
    g :first-child { fill: #f2b51c; }
    text { font: 12px "DejaVu Sans", sans-serif }
  </style>
  <g><path d="M0 0
    h9v9z"/><path d="M20 0h9v9z" style="fill:teal;stroke:red"/></g>
  <text y="24">é <tspan>a</tspan> <tspan>b</tspan></text>
</svg>
`

func edited(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(drawing) }

func withEntities(declarations string, pairs ...string) string {
	return "<!DOCTYPE svg [" + declarations + "]>" + edited(pairs...)
}

var (
	sameDrawings = []string{
		edited("\n", "\r\n"),
		edited("  ", "\t"),
		edited(`"`, "'", "/>", "></path><!--x-->"),
		"\ufeff<?xml version='1.0'?>" + drawing,
		edited(" { fill: #f2b51c; }", "/* ink */{fill:#f2b51c}", "<style>", "<style><![CDATA[", "</style>", "]]> </style>"),
		edited("teal;stroke:red", " teal;\n stroke: red; "),
		edited(">é ", ">\n  é\n  ", "</text>", "\n</text>"),
		edited("<g>", `<metadata><date>today</date></metadata><g xmlns:i="urn:editor" i:layer="1">`),
		withEntities(`<!ENTITY ns "http://www.w3.org/2000/svg">`, "http://www.w3.org/2000/svg", "&ns;"),
		withEntities(`<!-- <!ENTITY s "x"> --> <!ENTITY s 'fill:teal'>`, "fill:teal", "&s;"),
		withEntities(`<!ENTITY e "&#233;"> <!ENTITY word "&e;">`, "é", "&word;"),
		withEntities(`<!ENTITY a "<tspan>a</tspan>">`, "<tspan>a</tspan>", "&a;"),
	}
	otherDrawings = []string{
		edited("#f2b51c", "#ff9800"),
		edited("g :first", "g:first"),
		edited("> <tspan>b", "><tspan>b"),
		edited("<text ", `<text xml:space="preserve" `, ">é", ">  é"),
		withEntities(`<!ENTITY c "blue">`, "teal", "&c;"),
		withEntities(`<!ATTLIST path opacity CDATA "0.5">`),
	}
)

func TestSVGIsComparedAsXML(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(drawing)
	must(err)
	laughs := `<!ENTITY e0 "">`
	for i := range 12 {
		laughs += fmt.Sprintf(`<!ENTITY e%d "%s">`, i+1, strings.Repeat(fmt.Sprintf("&e%d;", i), 10))
	}
	for status, texts := range map[golden.Status][]string{
		golden.Same: append([]string{utf16, `<?xml version="1.0" encoding="ISO-8859-1"?>` + edited("é", "\xe9")}, sameDrawings...),
		golden.Different: append([]string{
			edited("2000", "2001"), edited("</svg>", "<g/></svg>"), edited("DejaVu Sans", "DejaVu  Sans"), string(pngOf(box(0, yellow))),
		}, otherDrawings...),
		golden.Unreadable: {
			edited("</svg>", ""), "<html></html>", edited("<g>", strings.Repeat("<g>", 2e3)), edited("é", "\xe9"), edited("é", "&unknown;"),
			withEntities(`<!ENTITY e "&e;">`, "é", "&e;"), withEntities(`<!ENTITY e SYSTEM "other.txt">`, "é", "&e;"), withEntities(laughs, "é", "&e12;"),
		},
	} {
		for _, text := range texts {
			if r := compare([]byte(drawing), []byte(text)); r.Status != status {
				t.Errorf("%.400q: got %v, want %s", text, r, status)
			}
		}
	}
}

func TestChromiumDrawsEqualSVGAlikeAndOtherSVGDifferently(t *testing.T) {
	documents := [][]byte{[]byte(drawing)}
	for _, text := range append(sameDrawings, otherDrawings...) {
		documents = append(documents, []byte(text))
	}
	drawn, err := chrometest.Start(t).DrawSVG(documents, image.Pt(64, 32), white)
	must(err)
	for i, m := range drawn {
		if r := golden.Compare(golden.Image(drawn[0]), golden.Image(m), exact); r.OK() != (i <= len(sameDrawings)) {
			t.Errorf("%v: %q", r, documents[i])
		}
	}
}
