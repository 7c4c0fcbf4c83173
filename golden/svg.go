package golden

import (
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

const (
	maxSVGBytes    = 256 << 20
	maxSVGDepth    = 1000
	maxEntityBytes = 8 << 20
	maxEntityDepth = 16
)

func (p *picture) openSVG(r *io.SectionReader) error {
	if r.Size() > maxSVGBytes {
		return fmt.Errorf("the SVG is past the limit of %d bytes", maxSVGBytes)
	}
	p.svg = r
	return nil
}

// compareSVG compares two documents item by item, and reads both to the end.
func (r *Result) compareSVG(ctx context.Context, a, b *picture) error {
	want, errA := newSVGReader(a.svg)
	got, errB := newSVGReader(b.svg)
	if err := cmp.Or(a.blame(errA), b.blame(errB)); err != nil {
		return err
	}
	for {
		x, errA := want.next()
		y, errB := got.next()
		if err := cmp.Or(a.blame(errA), b.blame(errB), ctx.Err()); err != nil || x == "" && y == "" {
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

const (
	svgNamespace   = "http://www.w3.org/2000/svg"
	xlinkNamespace = "http://www.w3.org/1999/xlink"
	xmlNamespace   = "http://www.w3.org/XML/1998/namespace"
)

// An svgReader spells a document's content one way, whatever its line endings,
// indentation, comments, metadata, quotes and order of attributes.
type svgReader struct {
	xml    *xml.Decoder
	rooted bool
	open   []svgElement
	// queued is a tag that was read to find where the text before it ends.
	queued string
	// verbatim is set if anything in the document may keep white space as typed.
	verbatim bool
}

type svgElement struct {
	name   string
	inText bool // white space in it is drawn
	empty  bool // so far
}

func newSVGReader(r *io.SectionReader) (*svgReader, error) {
	text, err := readXML(r)
	s := &svgReader{xml: xml.NewDecoder(bytes.NewReader(text))}
	s.xml.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // it is UTF-8 by now
	for _, sign := range []string{`"preserve"`, "'preserve'", "white-space", "foreignObject"} {
		s.verbatim = s.verbatim || bytes.Contains(text, []byte(sign))
	}
	return s, err
}

// next returns the next tag or text, or "" at the end.
func (s *svgReader) next() (string, error) {
	if tag := s.queued; tag != "" {
		s.queued = ""
		return tag, nil
	}
	var text []byte // which comments and CDATA may cut into pieces
	var parent svgElement
	if len(s.open) > 0 {
		parent = s.open[len(s.open)-1]
	}
	for {
		token, err := s.xml.Token()
		if errors.Is(err, io.EOF) && s.rooted {
			return "", nil
		}
		if data, ok := token.(xml.CharData); ok {
			text = append(text, data...)
			continue
		}
		var tag string
		if err == nil {
			tag, err = s.tag(token)
		}
		if err != nil {
			return "", err
		}
		if tag == "" {
			continue
		}
		_, last := token.(xml.EndElement)
		if text := s.normalText(string(text), parent, last); text != "" {
			s.queued = tag
			return fmt.Sprintf("%q", text), nil
		}
		return tag, nil
	}
}

// tag spells a token that is not text, or returns "" for one that does not count.
func (s *svgReader) tag(token xml.Token) (string, error) {
	switch t := token.(type) {
	case xml.StartElement:
		name := t.Name.Local
		switch {
		case !s.rooted && name != "svg":
			return "", fmt.Errorf("not an SVG: its root is <%s>", name)
		case len(s.open) == maxSVGDepth:
			return "", fmt.Errorf("the SVG is nested past the limit of %d levels", maxSVGDepth)
		case name == "metadata":
			return "", s.xml.Skip()
		}
		element := svgElement{name: name, inText: name == "text" || name == "foreignObject", empty: true}
		if len(s.open) > 0 {
			parent := &s.open[len(s.open)-1]
			parent.empty, element.inText = false, element.inText || parent.inText
		}
		s.rooted, s.open = true, append(s.open, element)
		return startTag(t), nil
	case xml.EndElement:
		s.open = s.open[:len(s.open)-1]
		return "</" + t.Name.Local + ">", nil
	case xml.ProcInst:
		if t.Target != "xml" { // a style sheet, perhaps
			return fmt.Sprintf("<?%s %s?>", t.Target, strings.Fields(string(t.Inst))), nil
		}
	case xml.Directive:
		if i := bytes.Index(t, []byte("<!ATTLIST")); i >= 0 { // it can give attributes defaults
			return collapse(string(t[i:])), nil
		}
	}
	return "", nil
}

// normalText spells the text between two tags, which may be its parent's last.
func (s *svgReader) normalText(text string, parent svgElement, last bool) string {
	switch {
	case parent.name == "style":
		return normalCSS(text)
	case parent.name == "script", parent.inText && s.verbatim:
		return text
	case !parent.inText:
		return collapse(text)
	}
	// Spaces run together, and are dropped only at the ends of a whole <text>.
	text = collapse("|" + text + "|")
	text = text[1 : len(text)-1]
	if parent.name == "text" && parent.empty {
		text = strings.TrimPrefix(text, " ")
	}
	if parent.name == "text" && last {
		text = strings.TrimSuffix(text, " ")
	}
	return text
}

// collapse trims XML's white space, and turns each run of it into one space.
func collapse(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(c rune) bool { return c == ' ' || c == '\t' || c == '\n' || c == '\r' }), " ")
}

func startTag(t xml.StartElement) string {
	var attrs []string
	for _, a := range t.Attr {
		space, name, value := a.Name.Space, a.Name.Local, a.Value
		switch {
		case name == "xmlns", space != "" && space != xlinkNamespace && space != xmlNamespace:
			continue // a prefix, or an editor's note
		case name == "style":
			value = normalCSS(value)
		case name == "href" && strings.Contains(value, ";base64,"):
			value = strings.ReplaceAll(collapse(value), " ", "")
		case name != "id" && name != "href" && !strings.HasPrefix(name, "data-"):
			value = collapse(value)
		}
		attrs = append(attrs, fmt.Sprintf(" %s=%q", strings.TrimPrefix(space+":"+name, ":"), value))
	}
	slices.Sort(attrs)
	return "<" + strings.TrimPrefix(t.Name.Space+":"+t.Name.Local, svgNamespace+":") + strings.Join(attrs, "") + ">"
}
