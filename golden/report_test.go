package golden_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/buddy-avatar/buddy/golden"
	"github.com/buddy-avatar/buddy/golden/testdata/chrometest"
)

const markupName = `</script><!--<img src=x onerror="document.title=1">&amp;{{script}}.gif`

func mixedResults(t *testing.T) golden.Results {
	late := slide(func(c *clip) { with(c.frames[8], 0, 0, white) })
	svg := func(fill string) golden.Source {
		return golden.Bytes(fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8" class="%s"/>`, fill))
	}
	still := golden.Image(box(0, yellow))
	return golden.CompareAll(t.Context(), []golden.Pair{
		{Name: markupName, Want: golden.Bytes(slide().gif()), Got: golden.Bytes(late.gif())},
		{Name: "b.svg", Want: svg("a"), Got: svg("&lt;b>")},
		{Name: "gone.png", Want: still},
		{Name: "<b>fine.png", Want: still, Got: still},
	})
}

func TestJSONAndJUnitCarryEveryResult(t *testing.T) {
	var b bytes.Buffer
	must(mixedResults(t).WriteJSON(&b))
	var doc struct {
		OK                       bool
		Compared, Failed, Pixels int
		Files                    []golden.Result
	}
	must(json.Unmarshal(b.Bytes(), &doc))
	if doc.OK || doc.Compared != 4 || doc.Failed != 3 || doc.Pixels != 1 || doc.Files[0].Name != markupName || doc.Files[0].First.Frame != 8 {
		t.Errorf("wrong JSON:\n%s", &b)
	}
	b.Reset()
	must(mixedResults(t).WriteJUnit(&b, "pictures"))
	var junit struct {
		Cases []struct {
			Name    string `xml:"name,attr"`
			Failure string `xml:"failure"`
		} `xml:"testsuite>testcase"`
	}
	must(xml.Unmarshal(b.Bytes(), &junit))
	if c := junit.Cases; len(c) != 4 || c[0].Name != markupName || !strings.Contains(c[0].Failure, "frame 8") || c[3].Failure != "" {
		t.Errorf("wrong JUnit:\n%s", &b)
	}
}

func TestNamesCannotControlATerminal(t *testing.T) {
	line := golden.Compare(golden.File("a"), golden.File("b\x1b[2J\n\u202e.png"), exact).String()
	if strings.ContainsAny(line, "\x1b\n\u202e") {
		t.Errorf("%q holds control characters", line)
	}
}

// openReport shows a report in Chromium, and returns a function that checks an
// expression in it.
func openReport(t *testing.T, results golden.Results) func(expression string, want ...string) {
	var page bytes.Buffer
	must(results.WriteHTML(t.Context(), &page))
	ctx := chrometest.Shared(t).Context()
	must(chromedp.Do(ctx, chromedp.Navigate("file://"+filepath.Join(folder(t, map[string][]byte{"r.html": page.Bytes()}), "r.html"))))
	return func(expression string, want ...string) {
		t.Helper()
		got, err := chromedp.Run(ctx, chromedp.Evaluate[[]string](`{
			const all = selector => [...document.querySelectorAll(selector)], text = selector => all(selector).map(e => e.textContent);
			const slide = (selector, value) => Object.assign(all(selector)[0], {value}).dispatchEvent(new Event("input"));
			new Promise(function ready(done) { text(".factor").includes("") ? setTimeout(ready, 10, done) : done() }).then(() => `+expression+`)}`,
			chromedp.EvalAwaitPromise))
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s is %q, %v; want %q", expression, got, err, want)
		}
	}
}

func TestTheReportShowsFramesAndKeepsNamesAsText(t *testing.T) {
	expect := openReport(t, mixedResults(t))
	expect(`text("title, h2, li")`, "3 of 4 pictures failed", markupName, "b.svg", "gone.png", "<b>fine.png")
	expect(`all("img").map(i => "" + i.naturalWidth)`, "16", "16", "16", "16", "8", "8", "8", "8", "16", "0", "0", "0")
	expect(`text(".readout")`, "Frame 8 at 160 ms · 1 pixel differs", "", "")
	expect(`(slide(".scrub", 2), text(".readout"))`, "Frame 2 at 40 ms · 0 pixels differ", "", "")
	expect(`(slide(".zoom", 5), [all("img")[0].style.width])`, "512px")
}

func TestTheReportOpensAndZoomsWhereAnAnimationVisiblyChanges(t *testing.T) {
	// More frames than a report holds, all of them a little off.
	animation := func(background color.NRGBA, dotted int) []byte {
		whole := image.NewNRGBA(image.Rect(0, 0, 64, 64))
		draw.Draw(whole, whole.Rect, image.NewUniform(background), image.Point{}, draw.Src)
		parts := []part{{whole, 2, 0, 0}}
		for i := 1; i < 700; i++ {
			dot := image.NewNRGBA(image.Rect(50, 40, 51, 41))
			if i == dotted {
				dot.SetNRGBA(50, 40, color.NRGBA{A: 0xff})
			}
			parts = append(parts, part{dot, 2, 2, 1})
		}
		return apngOf(parts, 100, 0)
	}
	path := filepath.Join(folder(t, map[string][]byte{"a.png": animation(color.NRGBA{250, 250, 250, 255}, 650)}), "a.png")
	expect := openReport(t, golden.Results{golden.Compare(golden.Bytes(animation(white, 0)).Captioned("drawn now"), golden.File(path), exact)})
	expect(`text(".readout")`, "Frame 650 at 13000 ms · 4,096 pixels differ")
	expect(`text("figcaption")`, "Expected drawn now", "Actual on disk: "+path, "Difference")
	expect(`(slide(".zoom", 6), all(".pane").map(pane => {
		const view = pane.getBoundingClientRect(), picture = pane.querySelector("img").getBoundingClientRect();
		return [view.x + view.width / 2 - picture.x, view.y + view.height / 2 - picture.y].map(v => Math.floor(v / 64)).join();
	}))`, "50,40", "50,40", "50,40")
}
