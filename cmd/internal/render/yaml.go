package render

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"sort"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

const commentHint = `YAML takes # to start a comment: leave it out, or quote the value as in "#ff0000"`

// parseYAML returns the root of the one document in text.
func parseYAML(text []byte) (*yaml.Node, error) {
	text = respellJSON(text)
	documents, err := decodeAll(text)
	switch {
	case err != nil:
		return nil, explainSyntax(text, err)
	case len(documents) == 0:
		return nil, errNoPictures
	case len(documents) > 1:
		return nil, onLine(documents[1].Line, errors.New("a second YAML document starts here (want one)"))
	}
	return documents[0].Content[0], nil
}

// decodeAll returns the documents that are not empty.
func decodeAll(text []byte) (documents []*yaml.Node, err error) {
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		n := new(yaml.Node)
		if err := decoder.Decode(n); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, err
		}
		if !isEmpty(n.Content[0]) {
			documents = append(documents, n)
		}
	}
}

// respellJSON rewrites the escapes that JSON has and the YAML parser lacks: \/,
// as PHP writes a slash, and the surrogate pairs that Python writes for emoji.
func respellJSON(text []byte) []byte {
	if !bytes.Contains(text, []byte(`\`)) || !json.Valid(text) {
		return text
	}
	return regexp.MustCompile(`"(?:[^"\\]|\\.)*"`).ReplaceAllFunc(text, func(quoted []byte) []byte {
		var s string
		_ = json.Unmarshal(quoted, &s) // it is valid
		return fmt.Appendf(nil, "%q", s)
	})
}

// explainSyntax finds the line of a syntax error and, if it can, a better name
// for it. The parser's own line is often where the enclosing list began, so the
// line taken is the first at which the text so far fails in the same way.
func explainSyntax(text []byte, failure error) error {
	lines := slices.Collect(bytes.Lines(text))
	i := sort.Search(len(lines)-1, func(i int) bool {
		_, err := decodeAll(bytes.Join(lines[:i+1], nil))
		return err != nil && err.Error() == failure.Error()
	})
	message := regexp.MustCompile(`^yaml: (line \d+: )?`).ReplaceAllString(failure.Error(), "bad YAML: ")
	switch line := lines[i]; {
	case !utf8.Valid(line) || bytes.Contains(line, []byte{0}):
		message = "the text is not UTF-8 (save it as UTF-8)"
	case regexp.MustCompile(`: +#[[:xdigit:]]{3}`).Match(line): // the comment swallowed a closing brace
		message = commentHint
	case bytes.HasPrefix(bytes.TrimLeft(line, " "), []byte("\t")) && !bytes.HasPrefix(text, []byte("{")):
		message = "YAML is indented with spaces, not tabs"
	case bytes.HasPrefix(line, []byte("```")):
		message += " (delete the Markdown fences)"
	case regexp.MustCompile(`(?m)^\s*//`).Match(text):
		message += " (a comment starts with #, not //)"
	case bytes.Contains(text, []byte(":\u00a0")):
		message += " (a colon is followed by a no-break space)"
	}
	return onLine(i+1, errors.New(message))
}

func followed(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

func isEmpty(n *yaml.Node) bool { return n.Tag == "!!null" && n.Value == "" }
