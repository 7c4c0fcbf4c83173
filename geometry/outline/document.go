package outline

import (
	"bytes"
	"compress/gzip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A document is an SVG file with its styles resolved.
type document struct {
	root *element
	all  []*element
	byID map[string]*element
}

type element struct {
	name     string // empty for an editor's own elements
	line     int
	attrs    map[string]string // and the properties that styles give it
	traits   map[string]bool   // that selectors ask for
	parent   *element
	children []*element
	text     []byte
}

// errorf returns an error that says where e is.
func (e *element) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: <%s>: %w", e.line, e.name, fmt.Errorf(format, args...))
}

func parseDocument(r io.Reader) (*document, error) {
	data, err := readAll(r)
	if bytes.HasPrefix(data, []byte("\x1f\x8b")) { // an .svgz file
		if r, err = gzip.NewReader(bytes.NewReader(data)); err == nil {
			data, err = readAll(r)
		}
	}
	if err != nil {
		return nil, err
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data); err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, errors.New("the file is empty")
	}
	doc := &document{byID: map[string]*element{}}
	if err := doc.decode(data); err != nil {
		return nil, err
	}
	return doc, doc.applyStyles()
}

func readAll(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("the file is over the limit of %d bytes", MaxBytes)
	}
	return data, err
}

// decode reads the elements up to the end of the root.
func (d *document) decode(data []byte) error {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	// Whatever encoding the file declares, all that shapes it is in ASCII.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	var open []*element
	for d.root == nil || len(open) > 0 {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if err != nil && d.root == nil {
			return errors.New("not an SVG file: it does not start with a well-formed <svg> tag")
		} else if err != nil {
			return fmt.Errorf("not a well-formed SVG file: %w", err)
		}
		switch token := token.(type) {
		case xml.Directive:
			if decoder.Entity, err = entities(token, data); err != nil {
				return err
			}
		case xml.StartElement:
			e := d.add(token, line)
			switch {
			case len(d.all) > MaxElements:
				return fmt.Errorf("the file is over the limit of %d elements", MaxElements)
			case len(open) == MaxDepth:
				return e.errorf("nested over the limit of %d deep", MaxDepth)
			case d.root != nil:
				e.parent = open[len(open)-1]
				e.parent.children = append(e.parent.children, e)
			case e.name == "svg":
				d.root = e
			default:
				return fmt.Errorf("not an SVG file: it starts with <%.40s> (want <svg>)", token.Name.Local)
			}
			open = append(open, e)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			if len(open) > 0 {
				e := open[len(open)-1]
				e.text = append(e.text, token...)
			}
		}
	}
	return nil
}

func (d *document) add(tag xml.StartElement, line int) *element {
	e := &element{line: line, attrs: map[string]string{}}
	if tag.Name.Space == "" || tag.Name.Space == "http://www.w3.org/2000/svg" {
		e.name = tag.Name.Local
	}
	for _, a := range tag.Attr {
		if a.Name.Space == "" || a.Name.Local == "href" && e.attrs["href"] == "" {
			e.attrs[a.Name.Local] = strings.TrimSpace(a.Value)
		}
	}
	if id := e.attrs["id"]; id != "" && d.byID[id] == nil {
		d.byID[id] = e
	}
	d.all = append(d.all, e)
	return e
}

// entities returns the plain entities that a DOCTYPE declares, as Illustrator's
// does. They are not expanded within each other.
func entities(doctype xml.Directive, data []byte) (map[string]string, error) {
	if !bytes.Contains(doctype, []byte("<!ENTITY")) {
		return nil, nil
	}
	if bytes.Count(data, []byte("<!ENTITY")) != bytes.Count(doctype, []byte("<!ENTITY")) {
		return nil, errors.New("entities are declared outside the DOCTYPE")
	}
	values := map[string]string{}
	for _, m := range regexp.MustCompile(`<!ENTITY\s+(\S+)\s+(?:"([^"]*)"|'([^']*)')`).FindAllSubmatch(doctype, -1) {
		values[string(m[1])] = string(m[2]) + string(m[3])
	}
	added := 0
	for rest := range bytes.SplitSeq(data, []byte("&")) {
		name, _, _ := bytes.Cut(rest, []byte(";"))
		if added += len(values[string(name)]); added > MaxBytes {
			return nil, fmt.Errorf("entities expand over the limit of %d bytes", MaxBytes)
		}
	}
	return values, nil
}

// find returns the element that a reference such as #id or url(#id) names. If no
// element has the id it returns nil, and the reference is ignored, as in a browser.
func (d *document) find(reference string) (*element, error) {
	if inner, ok := strings.CutPrefix(reference, "url("); ok {
		inner, _, _ = strings.Cut(inner, ")")
		reference = strings.Trim(inner, `"' `)
	}
	id, local := strings.CutPrefix(reference, "#")
	if !local {
		return nil, fmt.Errorf("%.60q is not in this file (want #id)", reference)
	}
	return d.byID[id], nil
}
