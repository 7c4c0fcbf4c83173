// Package yamlfile reads the YAML that users write, as nodes, and explains their
// mistakes by line. Nodes keep lines, and keep 000000 from becoming 0.
package yamlfile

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
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// CommentHint explains a hex colour that has become a comment.
const CommentHint = `YAML takes # to start a comment: leave it out, or quote the value as in "#ff0000"`

const (
	// maxMarks bounds the punctuation that starts a node, since the parser takes
	// some 200 bytes for each. A list of 100,000 pictures with three keys has 700,000.
	maxMarks = 750_000
	// maxSearched bounds the text in which a syntax error is looked for by parsing it again and again.
	maxSearched = 256 << 10
)

// A LineError is an error with the line that is to blame.
type LineError struct {
	Line int
	Err  error
}

func (e LineError) Error() string { return e.Err.Error() }
func (e LineError) Unwrap() error { return e.Err }

// OnLine returns err with a line.
func OnLine(line int, err error) error { return LineError{line, err} }

// Locate starts an error with a file's name and, if it has one, its line.
func Locate(path string, err error) error {
	if e, _ := errors.AsType[LineError](err); e.Line > 0 {
		return fmt.Errorf("%s:%d: %w", path, e.Line, err)
	}
	return fmt.Errorf("%s: %w", path, err)
}

// Parse returns the root of the one document in data, or nil if there is none.
// The text is UTF-8 or, after a byte order mark, UTF-16.
func Parse(data []byte) (*yaml.Node, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	if countMarks(text) > maxMarks {
		return nil, fmt.Errorf("the file has too many values (over %d commas, colons, dashes and brackets)", maxMarks)
	}
	text = respellJSON(text)
	documents, err := decodeAll(text)
	switch {
	case err != nil:
		return nil, explainSyntax(text, err)
	case len(documents) == 0:
		return nil, nil
	case len(documents) > 1:
		return nil, OnLine(documents[1].Line, errors.New("a second YAML document starts here (want one)"))
	}
	return documents[0].Content[0], nil
}

func countMarks(text []byte) (n int) {
	for _, mark := range []string{",", ":", "[", "{", "?", "- ", "-\t", "-\n", "-\r"} {
		n += bytes.Count(text, []byte(mark))
	}
	return n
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
		if !IsEmpty(n.Content[0]) {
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
	if len(text) > maxSearched {
		return failure // with the parser's own line
	}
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
		message = CommentHint
	case bytes.HasPrefix(bytes.TrimLeft(line, " "), []byte("\t")) && !bytes.HasPrefix(text, []byte("{")):
		message = "YAML is indented with spaces, not tabs"
	case bytes.HasPrefix(line, []byte("```")):
		message += " (delete the Markdown fences)"
	case regexp.MustCompile(`(?m)^\s*//`).Match(text):
		message += " (a comment starts with #, not //)"
	case bytes.Contains(text, []byte(":\u00a0")):
		message += " (a colon is followed by a no-break space)"
	}
	return OnLine(i+1, errors.New(message))
}

// Followed returns the node that n stands for, if it is an alias.
func Followed(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// IsEmpty reports whether n is a value that was left out.
func IsEmpty(n *yaml.Node) bool { return n.Tag == "!!null" && n.Value == "" }
