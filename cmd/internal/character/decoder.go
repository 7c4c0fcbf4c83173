package character

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/buddy-avatar/buddy/cmd/internal/yamlfile"
	"github.com/buddy-avatar/buddy/geometry"
)

// These keep aliases from making a small file endless.
const (
	maxDepth  = 32
	maxValues = 500_000
)

// A decoder walks a file's nodes and keeps the first error. After that its
// methods return zero values, so their callers need not check.
type decoder struct {
	outline func(path string) (*geometry.Body, error)

	path   []string       // to the value at hand, as in a motion.FieldError
	lines  map[string]int // of each value so far, by its path
	values int
	err    error
}

func (d *decoder) fail(n *yaml.Node, err error) {
	if d.err != nil {
		return
	}
	if where := describe(d.path); where != "" {
		err = fmt.Errorf("%s: %w", where, err)
	}
	d.err = yamlfile.OnLine(n.Line, err)
}

func (d *decoder) want(n *yaml.Node, what string) {
	if n.Kind == yaml.ScalarNode {
		d.fail(n, fmt.Errorf("bad value %.50q (want %s)", n.Value, what))
	} else {
		d.fail(n, fmt.Errorf("want %s here", what))
	}
}

// spend charges for values that are read, and reports whether reading may go on.
func (d *decoder) spend(n *yaml.Node, values int) bool {
	if d.values += values; d.values > maxValues {
		d.fail(n, fmt.Errorf("the file has more than %d values, with aliases written out", maxValues))
	}
	return d.err == nil
}

// in reads the value at n, one step down the path.
func (d *decoder) in(step string, n *yaml.Node, read func()) {
	if len(d.path) == maxDepth {
		d.fail(n, fmt.Errorf("values are nested more than %d deep", maxDepth))
	}
	if d.spend(n, 1) {
		d.path = append(d.path, step)
		d.lines[strings.Join(d.path, ".")] = n.Line
		read()
		d.path = d.path[:len(d.path)-1]
	}
}

// An entry is one pair of a mapping. Its name is the key in lower case.
type entry struct {
	name       string
	key, value *yaml.Node
}

// entries returns a mapping's pairs, and then those that it merges with <<.
func (d *decoder) entries(n *yaml.Node) (entries []entry) {
	if n.Kind != yaml.MappingNode && !yamlfile.IsEmpty(n) {
		d.want(n, "keys with values")
	}
	if !d.spend(n, len(n.Content)) {
		return nil
	}
	var merged []entry
	seen := map[string]bool{}
	for pair := range slices.Chunk(n.Content, 2) {
		e := entry{folded(pair[0].Value), pair[0], yamlfile.Followed(pair[1])}
		switch {
		case e.key.Tag == "!!merge":
			d.in("<<", e.key, func() {
				for _, other := range d.items(e.value) {
					merged = append(merged, d.entries(other)...)
				}
			})
		case seen[e.name]:
			d.fail(e.key, fmt.Errorf("%s is given twice", e.name))
		default:
			seen[e.name], entries = true, append(entries, e)
		}
	}
	for _, e := range merged {
		if !seen[e.name] {
			seen[e.name], entries = true, append(entries, e)
		}
	}
	return entries
}

// object returns a mapping's values by key, and refuses other keys than those given.
func (d *decoder) object(n *yaml.Node, keys ...string) map[string]*yaml.Node {
	values := map[string]*yaml.Node{}
	for _, e := range d.entries(n) {
		if !slices.Contains(keys, e.name) {
			d.fail(e.key, fmt.Errorf("unknown key %.50q (want %s)", e.key.Value, strings.Join(keys, ", ")))
		}
		values[e.name] = e.value
	}
	return values
}

// visit reads the value of one of an object's keys, if it is there.
func (d *decoder) visit(object map[string]*yaml.Node, key string, read func(*yaml.Node)) {
	if n := object[key]; n != nil {
		d.in(key, n, func() { read(n) })
	}
}

// items returns a list's items. Anything else is a list of one.
func (d *decoder) items(n *yaml.Node) (items []*yaml.Node) {
	if n.Kind != yaml.SequenceNode {
		return []*yaml.Node{n}
	}
	if d.spend(n, len(n.Content)) {
		for _, item := range n.Content {
			items = append(items, yamlfile.Followed(item))
		}
	}
	return items
}

func listOf[T any](d *decoder, n *yaml.Node, read func(*yaml.Node) T) (list []T) {
	for i, item := range d.items(n) {
		d.in(strconv.Itoa(i), item, func() { list = append(list, read(item)) })
	}
	return list
}

func (d *decoder) text(n *yaml.Node) string {
	switch {
	case n.Kind != yaml.ScalarNode:
		d.want(n, "one value")
	case yamlfile.IsEmpty(n):
		d.fail(n, fmt.Errorf("it has no value (%s)", yamlfile.CommentHint))
	}
	if !d.spend(n, len(n.Value)/16) {
		return ""
	}
	return strings.TrimSpace(n.Value)
}

// parsed returns what parse makes of a value's text.
func parsed[T any](d *decoder, n *yaml.Node, parse func(string) (T, error)) (value T) {
	if text := d.text(n); d.err == nil {
		var err error
		if value, err = parse(text); err != nil {
			d.fail(n, err)
		}
	}
	return value
}

func (d *decoder) number(n *yaml.Node) float64 { return parsed(d, n, parseNumber) }

func (d *decoder) whole(n *yaml.Node) int {
	v := d.number(n)
	if v != math.Trunc(v) || math.Abs(v) > math.MaxInt32 {
		d.want(n, "a whole number")
		return 0
	}
	return int(v)
}

func (d *decoder) pair(n *yaml.Node, example string) (first, second float64) {
	values := listOf(d, n, d.number)
	if len(values) != 2 {
		d.want(n, "two numbers, such as "+example)
		return 0, 0
	}
	return values[0], values[1]
}

// parseNumber also reads a percentage.
func parseNumber(text string) (float64, error) {
	digits, percent := strings.CutSuffix(text, "%")
	v, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	if err != nil || math.IsNaN(v) || math.IsInf(v, 0) {
		return 0, fmt.Errorf("bad value %.50q (want a number, such as 0.3 or 30%%)", text)
	}
	if percent {
		v /= 100
	}
	return v, nil
}

func folded(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

// isWord reports whether n is the given word, in any letter case.
func isWord(n *yaml.Node, word string) bool {
	return n.Kind == yaml.ScalarNode && folded(n.Value) == word
}
