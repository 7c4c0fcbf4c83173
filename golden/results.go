package golden

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
)

// Results are the comparisons of one run.
type Results []Result

// OK reports whether there was something to compare and all of it passed.
func (rs Results) OK() bool { return len(rs) > 0 && rs.failed() == 0 }

func (rs Results) failed() (n int) {
	for _, r := range rs {
		if !r.OK() {
			n++
		}
	}
	return n
}

// Summary says in a few words how the run went.
func (rs Results) Summary() string {
	switch failed := rs.failed(); {
	case len(rs) == 0:
		return "nothing was compared"
	case len(rs) == 1 && failed == 0:
		return "1 picture matches"
	case len(rs) == 1:
		return "1 picture failed"
	case failed == 0:
		return fmt.Sprintf("%d pictures match", len(rs))
	default:
		return fmt.Sprintf("%d of %d pictures failed", failed, len(rs))
	}
}

// WriteJSON writes one object: ok, the totals compared, failed and pixels, and
// files, which lists every [Result].
func (rs Results) WriteJSON(w io.Writer) error {
	doc := struct {
		OK       bool    `json:"ok"`
		Compared int     `json:"compared"`
		Failed   int     `json:"failed"`
		Pixels   int64   `json:"pixels"`
		Files    Results `json:"files"`
	}{OK: rs.OK(), Compared: len(rs), Failed: rs.failed(), Files: append(Results{}, rs...)}
	for _, r := range rs {
		doc.Pixels += r.Pixels
	}
	e := json.NewEncoder(w)
	e.SetIndent("", "  ")
	return e.Encode(doc)
}

// WriteJUnit writes JUnit XML with a test case for each picture.
func (rs Results) WriteJUnit(w io.Writer, suite string) error {
	type failure struct {
		Type    Status `xml:"type,attr"`
		Message string `xml:"message,attr"`
		Text    string `xml:",chardata"`
	}
	type testCase struct {
		Name    string   `xml:"name,attr"`
		Class   string   `xml:"classname,attr"`
		Failure *failure `xml:"failure"`
	}
	var doc struct {
		XMLName xml.Name `xml:"testsuites"`
		Suite   struct {
			Name     string     `xml:"name,attr"`
			Tests    int        `xml:"tests,attr"`
			Failures int        `xml:"failures,attr"`
			Cases    []testCase `xml:"testcase"`
		} `xml:"testsuite"`
	}
	if len(rs) == 0 {
		rs = Results{{Name: suite, Status: Unreadable, Reason: rs.Summary()}}
	}
	doc.Suite.Name, doc.Suite.Tests, doc.Suite.Failures = suite, len(rs), rs.failed()
	for _, r := range rs {
		c := testCase{Name: r.Name, Class: suite}
		if !r.OK() {
			c.Failure = &failure{r.Status, r.Reason, r.String()}
		}
		doc.Suite.Cases = append(doc.Suite.Cases, c)
	}
	text, err := xml.MarshalIndent(doc, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	return err
}
