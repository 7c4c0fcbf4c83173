package golden_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/buddy-avatar/buddy/golden"
	"github.com/buddy-avatar/buddy/golden/testdata/chrometest"
	"github.com/chromedp/chromedp"
)

const markupName = `</script><!--<img src=x onerror="document.title=1">&amp;{{script}}.gif`

func mixedResults() golden.Results {
	late := slide(func(c *clip) { with(c.frames[8], 0, 0, white) })
	svg := func(fill string) golden.Source {
		return golden.Bytes(fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8" class="%s"/>`, fill))
	}
	still := golden.Image(box(0, yellow))
	return golden.CompareAll([]golden.Pair{
		{Name: markupName, Want: golden.Bytes(slide().gif()), Got: golden.Bytes(late.gif())},
		{Name: "b.svg", Want: svg("a"), Got: svg("&lt;b>")},
		{Name: "gone.png", Want: still},
		{Name: "<b>fine.png", Want: still, Got: still},
	})
}

func TestJSONAndJUnitCarryEveryResult(t *testing.T) {
	var b bytes.Buffer
	must(mixedResults().WriteJSON(&b))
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
	must(mixedResults().WriteJUnit(&b, "pictures"))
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

func TestTheReportShowsFramesAndKeepsNamesAsText(t *testing.T) {
	var page bytes.Buffer
	must(mixedResults().WriteHTML(&page))
	ctx := chrometest.Start(t).Context()
	must(chromedp.Do(ctx, chromedp.Navigate("file://"+filepath.Join(folder(t, map[string][]byte{"r.html": page.Bytes()}), "r.html"))))
	expect := func(expression string, want ...string) {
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
	expect(`text("title, h2, li")`, "3 of 4 pictures failed", markupName, "b.svg", "gone.png", "<b>fine.png")
	expect(`all("img").map(i => "" + i.naturalWidth)`, "16", "16", "16", "16", "8", "8", "8", "8", "16", "0", "0", "0")
	expect(`text(".readout")`, "Frame 8 at 160 ms · 1 pixel differs", "", "")
	expect(`(slide(".scrub", 2), text(".readout"))`, "Frame 2 at 40 ms · 0 pixels differ", "", "")
	expect(`(slide(".zoom", 5), [all("img")[0].style.width])`, "512px")
}
