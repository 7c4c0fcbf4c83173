package golden

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

func (p *picture) openSVG(r *io.SectionReader) error {
	if r.Size() > maxSVGBytes {
		return fmt.Errorf("the SVG is past the limit of %d bytes", maxSVGBytes)
	}
	p.svg = r
	return nil
}

// compareSVG compares two documents item by item, and reads both to the end.
func (r *Result) compareSVG(a, b *picture) error {
	want, got := newSVGReader(a.svg), newSVGReader(b.svg)
	for {
		x, errA := want.next()
		y, errB := got.next()
		if err := cmp.Or(a.blame(errA), b.blame(errB)); err != nil || x == "" && y == "" {
			return err
		}
		if x != y && r.OK() {
			line, _ := got.xml.InputPos()
			x, y = excerpts(x, y)
			r.differ("line %d has `%s`, expected `%s`", line, y, x)
		}
	}
}

// excerpts returns the parts of two texts around their first difference.
func excerpts(a, b string) (string, string) {
	const context = 24
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	cut := func(s string) string {
		return strings.ToValidUTF8(s[max(same-context, 0):min(same+context, len(s))], "")
	}
	return cut(a), cut(b)
}

// An svgReader spells a document's content one way, whatever its line endings,
// indentation, comments, quotes and order of attributes.
type svgReader struct {
	xml    *xml.Decoder
	rooted bool
	// spaced says for each open element whether white space in it is drawn.
	spaced []bool
}

func newSVGReader(r *io.SectionReader) *svgReader {
	decoder := xml.NewDecoder(buffered(r, 0, r.Size()))
	// Illustrator declares ISO-8859-1 over plain ASCII. Text that is not UTF-8 still fails.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	return &svgReader{xml: decoder}
}

// next returns the next tag or text, or "" at the end.
func (s *svgReader) next() (string, error) {
	for {
		token, err := s.xml.Token()
		if errors.Is(err, io.EOF) && s.rooted {
			return "", nil
		}
		if err != nil {
			return "", err
		}
		spaced := len(s.spaced) > 0 && s.spaced[len(s.spaced)-1]
		switch t := token.(type) {
		case xml.StartElement:
			if !s.rooted && t.Name.Local != "svg" {
				return "", fmt.Errorf("not an SVG: its root is <%s>", t.Name.Local)
			}
			if len(s.spaced) == maxSVGDepth {
				return "", fmt.Errorf("the SVG is nested past the limit of %d levels", maxSVGDepth)
			}
			s.rooted = true
			s.spaced = append(s.spaced, spaced || t.Name.Local == "text" || t.Name.Local == "foreignObject")
			return startTag(t), nil
		case xml.EndElement:
			s.spaced = s.spaced[:len(s.spaced)-1]
			return "</" + t.Name.Local + ">", nil
		case xml.CharData:
			if len(t) > 0 && (spaced || len(bytes.Trim(t, "\ufeff \t\n")) > 0) {
				return fmt.Sprintf("%q", t), nil
			}
		case xml.ProcInst:
			if t.Target != "xml" { // a style sheet, perhaps
				return fmt.Sprintf("<?%s %s?>", t.Target, strings.Fields(string(t.Inst))), nil
			}
		}
	}
}

func startTag(t xml.StartElement) string {
	attrs := make([]string, len(t.Attr))
	for i, a := range t.Attr {
		attrs[i] = fmt.Sprintf(" %s=%q", strings.TrimPrefix(a.Name.Space+":"+a.Name.Local, ":"), a.Value)
	}
	slices.Sort(attrs)
	return "<" + strings.TrimPrefix(t.Name.Space+":"+t.Name.Local, "http://www.w3.org/2000/svg:") + strings.Join(attrs, "") + ">"
}
