package manifest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/buddy-avatar/buddy/cmd/internal/yamlfile"
	"github.com/buddy-avatar/buddy/cmd/picture"
)

// A document is a manifest's text as settings, with their values unparsed.
type document struct {
	defaults []setting
	pictures []entry

	// mappings holds those already read, so that merges of merges cost no more
	// than their text. One that is being read is nil.
	mappings map[*yaml.Node][]setting
	text     int // bytes of values so far, counted again wherever they are repeated
}

var errTooMuchText = fmt.Errorf("is over the limit of %d MiB for all values, with aliases and defaults written out", maxText>>20)

// count charges for a value, so that repeating it is no way round the limit on size.
func (d *document) count(value string) error {
	if d.text += len(value) + len(","); d.text > maxText {
		return errTooMuchText
	}
	return nil
}

// repeat charges for settings that are used once more.
func (d *document) repeat(settings []setting) error {
	for _, s := range settings {
		if err := d.count(s.value); err != nil {
			return yamlfile.OnLine(s.line, fmt.Errorf("%s %w", s.name, err))
		}
	}
	return nil
}

// A setting is a key and its value, as the user wrote them.
type setting struct {
	name, value string
	option      *picture.Option // nil for out
	line        int
}

// named returns the index of the setting with a name, or -1.
func named(settings []setting, name string) int {
	return slices.IndexFunc(settings, func(s setting) bool { return s.name == name })
}

// An entry is one picture's settings, out among them.
type entry struct {
	line     int
	settings []setting
}

func (e entry) outLine() int {
	if i := named(e.settings, "out"); i >= 0 {
		return e.settings[i].line
	}
	return e.line
}

var errNoPictures = errors.New("no pictures are listed (want pictures: and under it lines such as - {out: done.gif, state: done})")

func readDocument(data []byte) (*document, error) {
	root, err := yamlfile.Parse(data)
	if err != nil {
		return nil, err
	}
	if root == nil {
		return nil, errNoPictures
	}
	d := &document{mappings: map[*yaml.Node][]setting{}}
	return d, d.read(root)
}

func (d *document) read(root *yaml.Node) (err error) {
	if root.Kind != yaml.MappingNode {
		return yamlfile.OnLine(root.Line, errNoPictures)
	}
	seen := map[string]bool{}
	for i := 0; i < len(root.Content); i += 2 {
		key, value := root.Content[i], yamlfile.Followed(root.Content[i+1])
		name := strings.ToLower(strings.TrimSpace(key.Value))
		switch {
		case name != "defaults" && name != "pictures":
			err = yamlfile.OnLine(key.Line, fmt.Errorf("unknown key %q (want defaults or pictures)", key.Value))
		case seen[name]:
			err = yamlfile.OnLine(key.Line, fmt.Errorf("%s is given twice", name))
		case yamlfile.IsEmpty(value):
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
		return yamlfile.OnLine(list.Line, errors.New(`pictures is not a list (start each picture with "- ")`))
	}
	if len(list.Content) > maxFiles {
		return yamlfile.OnLine(list.Content[maxFiles].Line, errTooManyFiles)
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
func (d *document) settings(n *yaml.Node) ([]setting, error) {
	line, n := n.Line, yamlfile.Followed(n)
	if n.Kind != yaml.MappingNode {
		return nil, yamlfile.OnLine(line, errors.New("want options here, such as {out: done.gif, state: done}"))
	}
	if known, seen := d.mappings[n]; seen && known == nil {
		return nil, yamlfile.OnLine(line, errors.New("the options are merged into themselves"))
	} else if seen {
		return known, d.repeat(known)
	}
	d.mappings[n] = nil
	settings := make([]setting, 0, len(n.Content)/2)
	var merged []*yaml.Node
	for i := 0; i < len(n.Content); i += 2 {
		key, value := n.Content[i], n.Content[i+1]
		switch {
		case key.Tag == "!!merge" && value.Kind == yaml.SequenceNode:
			merged = append(merged, value.Content...)
		case key.Tag == "!!merge":
			merged = append(merged, value)
		default:
			s, err := d.readSetting(key, yamlfile.Followed(value))
			if err == nil && named(settings, s.name) >= 0 {
				err = fmt.Errorf("%s is given twice", s.name)
			}
			if err != nil {
				return nil, yamlfile.OnLine(key.Line, err)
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
			if named(settings, s.name) < 0 {
				settings = append(settings, s)
			}
		}
	}
	d.mappings[n] = settings
	return settings, nil
}

func (d *document) readSetting(key, value *yaml.Node) (setting, error) {
	s, kind := setting{name: strings.ToLower(strings.TrimSpace(key.Value)), line: key.Line}, picture.File
	if s.name != "out" {
		option, err := picture.LookUp(s.name, "out")
		if err != nil {
			return s, err
		}
		s.option, kind = option, option.Kind
	}
	var err error
	if value.Kind == yaml.SequenceNode && (kind == picture.List || kind == picture.Pairs) || value.Kind == yaml.MappingNode && kind == picture.Pairs {
		s.value, err = d.readItems(value)
	} else {
		s.value, err = d.readText(value)
	}
	if err != nil {
		return s, fmt.Errorf("%s %w", s.name, err)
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
		text, err := read(yamlfile.Followed(child))
		if err != nil {
			return "", fmt.Errorf("has an item that %w", err)
		}
		if n.Kind == yaml.MappingNode && i%2 == 1 {
			items[len(items)-1] += "=" + text
		} else {
			items = append(items, text)
		}
	}
	return picture.JoinList(items), nil
}

// readItem is readText that also takes "idle: 2s", which YAML makes a mapping, for "idle:2s".
func (d *document) readItem(n *yaml.Node) (string, error) {
	if n.Kind != yaml.MappingNode || len(n.Content) != 2 {
		return d.readText(n)
	}
	key := n.Content[0].Value
	text, err := d.readText(yamlfile.Followed(n.Content[1]))
	return key + ":" + text, cmp.Or(err, d.count(key))
}

func (d *document) readText(n *yaml.Node) (string, error) {
	switch {
	case n.Kind != yaml.ScalarNode:
		return "", errors.New("takes one value, not a list or a mapping (quote a text that has brackets, or a colon and a space)")
	case yamlfile.IsEmpty(n):
		return "", fmt.Errorf("has no value (%s)", yamlfile.CommentHint)
	case n.Tag == "!!null":
		return "", fmt.Errorf("has no value (quote %s if it is meant as text)", n.Value)
	}
	return n.Value, d.count(n.Value)
}
