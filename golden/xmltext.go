package golden

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// They are compiled when first needed, to keep that work out of start-up.
var (
	latin1Declaration = lazyRegexp(`(?i)^<\?xml[^>]*encoding\s*=\s*["'](iso-8859-1|latin1|windows-1252)["']`)
	// entityMarkup matches a declaration, a reference, or text in which neither counts.
	entityMarkup = lazyRegexp(`(?s)<!--.*?-->|<!\[CDATA\[.*?\]\]>|<!ENTITY\s+([^\s%]+)\s+("[^"]*"|'[^']*')\s*>|&([^\s&#;]+);`)
)

func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// readXML returns a document in UTF-8, with its own entities written out.
func readXML(r *io.SectionReader) ([]byte, error) {
	text := make([]byte, r.Size())
	if _, err := r.ReadAt(text, 0); err != nil {
		return nil, err
	}
	declared := encoding.Nop
	if latin1Declaration().Match(text[:min(len(text), 256)]) {
		declared = charmap.Windows1252 // which is what browsers take Latin-1 for
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(declared.NewDecoder()), text)
	if err != nil || !bytes.Contains(text, []byte("<!ENTITY")) {
		return text, err
	}
	e := expander{entities: map[string][]byte{}}
	err = e.expand(text, 0)
	return e.out, err
}

// An expander replaces entities as text, since they may hold markup or each other,
// which encoding/xml does not allow for. It never reads one from another file.
type expander struct {
	entities map[string][]byte
	out      []byte
	spent    int
}

func (e *expander) expand(text []byte, depth int) error {
	if depth > maxEntityDepth {
		return errors.New("the SVG's entities refer to themselves, or are nested too deep")
	}
	for {
		m := entityMarkup().FindSubmatchIndex(text)
		if m == nil {
			e.out = append(e.out, text...)
			return nil
		}
		group := func(i int) []byte { return text[max(m[2*i], 0):max(m[2*i+1], 0)] }
		e.out = append(e.out, text[:m[0]]...)
		if value, known := e.entities[string(group(3))]; known {
			const leastCost = 16 // so that empty entities count too
			if e.spent += max(len(value), leastCost); e.spent > maxEntityBytes {
				return fmt.Errorf("the SVG's entities expand past the limit of %d bytes", maxEntityBytes)
			}
			if err := e.expand(value, depth+1); err != nil {
				return err
			}
		} else if name := string(group(1)); name != "" {
			e.declare(name, group(2))
		} else {
			e.out = append(e.out, group(0)...)
		}
		text = text[m[1]:]
	}
}

func (e *expander) declare(name string, quoted []byte) {
	value := string(quoted[1 : len(quoted)-1])
	if !strings.Contains(value, "<") { // it may land between either kind of quotes
		value = strings.NewReplacer(`"`, "&#34;", "'", "&#39;").Replace(value)
	}
	if _, known := e.entities[name]; !known { // the first declaration holds
		e.entities[name] = []byte(value)
	}
}
