package render

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A document is a manifest's text as settings, with their values unparsed. It is
// read from YAML's nodes, which keep lines, and keep 000000 from becoming 0.
type document struct {
	defaults []Setting
	pictures []entry

	// mappings holds those already read, so that merges of merges cost no more
	// than their text. One that is being read is nil.
	mappings map[*yaml.Node][]Setting
	text     int // bytes of values so far, counted again wherever they are repeated
}

var errTooMuchText = fmt.Errorf("is over the limit of %d MiB for all values, with aliases and defaults written out", maxManifestText>>20)

// count charges for a value, so that repeating it is no way round the limit on size.
func (d *document) count(value string) error {
	if d.text += len(value) + len(","); d.text > maxManifestText {
		return errTooMuchText
	}
	return nil
}

// repeat charges for settings that are used once more.
func (d *document) repeat(settings []Setting) error {
	for _, s := range settings {
		if err := d.count(s.Value); err != nil {
			return s.blame(fmt.Errorf("%s %w", s.Name, err))
		}
	}
	return nil
}

// An entry is one picture's settings, out among them.
type entry struct {
	line     int
	settings []Setting
}

func (e entry) outLine() int {
	if i := named(e.settings, "out"); i >= 0 {
		return e.settings[i].line
	}
	return e.line
}

var errNoPictures = errors.New("no pictures are listed (want pictures: and under it lines such as - {out: done.gif, state: done})")

func readDocument(r io.Reader) (*document, error) {
	text, err := io.ReadAll(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, err
	}
	root, err := parseYAML(text)
	if err != nil {
		return nil, err
	}
	d := &document{mappings: map[*yaml.Node][]Setting{}}
	return d, d.read(root)
}

func (d *document) read(root *yaml.Node) (err error) {
	if root.Kind != yaml.MappingNode {
		return onLine(root.Line, errNoPictures)
	}
	seen := map[string]bool{}
	for i := 0; i < len(root.Content); i += 2 {
		key, value := root.Content[i], followed(root.Content[i+1])
		name := folded(key.Value)
		switch {
		case name != "defaults" && name != "pictures":
			err = onLine(key.Line, fmt.Errorf("unknown key %q (want defaults or pictures)", key.Value))
		case seen[name]:
			err = onLine(key.Line, fmt.Errorf("%s is given twice", name))
		case isEmpty(value):
		case name == "defaults":
			d.defaults, err = d.settings(value)
		default:
			err = d.readPictures(value)
		}
		if err != nil {
			return err
		}
		seen[name] = true
	}
	if len(d.pictures) == 0 {
		return errNoPictures
	}
	for range d.pictures {
		if err := d.repeat(d.defaults); err != nil {
			return err
		}
	}
	return nil
}

func (d *document) readPictures(list *yaml.Node) error {
	if list.Kind != yaml.SequenceNode {
		return onLine(list.Line, errors.New(`pictures is not a list (start each picture with "- ")`))
	}
	if len(list.Content) > maxManifestFiles {
		return onLine(list.Content[maxManifestFiles].Line, errTooManyFiles)
	}
	for _, item := range list.Content {
		settings, err := d.settings(item)
		if err != nil {
			return err
		}
		d.pictures = append(d.pictures, entry{item.Line, settings})
	}
	return nil
}

// settings reads a mapping of options.
func (d *document) settings(n *yaml.Node) ([]Setting, error) {
	line, n := n.Line, followed(n)
	if n.Kind != yaml.MappingNode {
		return nil, onLine(line, errors.New("want options here, such as {out: done.gif, state: done}"))
	}
	if known, seen := d.mappings[n]; seen && known == nil {
		return nil, onLine(line, errors.New("the options are merged into themselves"))
	} else if seen {
		return known, d.repeat(known)
	}
	d.mappings[n] = nil
	settings := make([]Setting, 0, len(n.Content)/2)
	var merged []*yaml.Node
	for i := 0; i < len(n.Content); i += 2 {
		key, value := n.Content[i], n.Content[i+1]
		switch {
		case key.Tag == "!!merge" && value.Kind == yaml.SequenceNode:
			merged = append(merged, value.Content...)
		case key.Tag == "!!merge":
			merged = append(merged, value)
		default:
			s, err := d.readSetting(key, followed(value))
			if err == nil && named(settings, s.Name) >= 0 {
				err = fmt.Errorf("%s is given twice", s.Name)
			}
			if err != nil {
				return nil, onLine(key.Line, err)
			}
			settings = append(settings, s)
		}
	}
	for _, other := range merged {
		more, err := d.settings(other)
		if err != nil {
			return nil, err
		}
		for _, s := range more {
			if named(settings, s.Name) < 0 {
				settings = append(settings, s)
			}
		}
	}
	d.mappings[n] = settings
	return settings, nil
}

func (d *document) readSetting(key, value *yaml.Node) (Setting, error) {
	s, kind := Setting{Name: folded(key.Value), line: key.Line}, File
	if s.Name != "out" {
		option, err := lookUp(s.Name, "out")
		if err != nil {
			return s, err
		}
		kind = option.Kind
	}
	var err error
	if value.Kind == yaml.SequenceNode && (kind == List || kind == Pairs) || value.Kind == yaml.MappingNode && kind == Pairs {
		s.Value, err = d.readItems(value)
	} else {
		s.Value, err = d.readText(value)
	}
	if err != nil {
		return s, fmt.Errorf("%s %w", s.Name, err)
	}
	return s, nil
}

// readItems returns a list or a mapping as a flag would give it.
func (d *document) readItems(n *yaml.Node) (string, error) {
	read := d.readText
	if n.Kind == yaml.SequenceNode {
		read = d.readItem
	}
	var items []string
	for i, child := range n.Content {
		text, err := read(followed(child))
		if err != nil {
			return "", fmt.Errorf("has an item that %w", err)
		}
		if n.Kind == yaml.MappingNode && i%2 == 1 {
			items[len(items)-1] += "=" + text
		} else {
			items = append(items, text)
		}
	}
	return joinList(items), nil
}

// readItem is readText that also takes "idle: 2s", which YAML makes a mapping, for "idle:2s".
func (d *document) readItem(n *yaml.Node) (string, error) {
	if n.Kind != yaml.MappingNode || len(n.Content) != 2 {
		return d.readText(n)
	}
	key := n.Content[0].Value
	text, err := d.readText(followed(n.Content[1]))
	return key + ":" + text, cmp.Or(err, d.count(key))
}

func (d *document) readText(n *yaml.Node) (string, error) {
	switch {
	case n.Kind != yaml.ScalarNode:
		return "", errors.New("takes one value, not a list or a mapping (quote a text that has brackets, or a colon and a space)")
	case isEmpty(n):
		return "", fmt.Errorf("has no value (%s)", commentHint)
	case n.Tag == "!!null":
		return "", fmt.Errorf("has no value (quote %s if it is meant as text)", n.Value)
	}
	return n.Value, d.count(n.Value)
}
