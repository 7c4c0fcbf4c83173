// Package character reads and writes the character file: the YAML that makes the
// avatar someone's own.
package character

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/buddy-avatar/buddy/cmd/internal/yamlfile"
	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
)

const (
	version = 1
	// maxBytes is ten times what all the moods take when they are written out.
	maxBytes = 1 << 20
)

var topKeys = []string{"version", "name", "outline", "shape", "fill", "face", "ribbons", "states", "motions", "$schema"}

// Decode returns the character in the content of a file, which is YAML or packed.
// It calls outline for the drawing that the file names, by its path from here.
// Errors start with the file's name and the line.
func Decode(path string, data []byte, outline func(path string) (*geometry.Body, error)) (*motion.Character, error) {
	c := &motion.Character{Name: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))}
	var err error
	switch {
	case motion.IsPacked(data):
		err = c.UnmarshalBinary(data)
	case len(data) > maxBytes:
		err = fmt.Errorf("the file is over the limit of %d MiB", maxBytes>>20)
	default:
		d := decoder{lines: map[string]int{}, outline: func(name string) (*geometry.Body, error) {
			if !filepath.IsAbs(name) {
				name = filepath.Join(filepath.Dir(path), name)
			}
			return outline(name)
		}}
		err = d.file(c, data)
	}
	if err != nil {
		return nil, yamlfile.Locate(path, err)
	}
	return c, nil
}

func (d *decoder) file(c *motion.Character, data []byte) error {
	root, err := yamlfile.Parse(data)
	if err != nil {
		return err
	}
	if root == nil || root.Kind != yaml.MappingNode {
		return errors.New(`this is not a character file, which starts with "version: 1" (buddy character init prints one)`)
	}
	d.checkVersion(root)
	keys := d.object(root, topKeys...)
	d.visit(keys, "name", func(n *yaml.Node) { c.Name = d.text(n) })
	d.visit(keys, "shape", func(n *yaml.Node) { c.Body = parsed(d, n, geometry.ParseBody) })
	d.visit(keys, "fill", func(n *yaml.Node) { c.Style.Fill = d.fill(n, keys["outline"] != nil) })
	d.visit(keys, "face", func(n *yaml.Node) { c.Style.Face = d.face(n) })
	d.visit(keys, "ribbons", func(n *yaml.Node) { c.Style.Ribbons = d.ribbons(n) })
	d.visit(keys, "states", func(n *yaml.Node) { c.Library.States = d.states(n) })
	d.visit(keys, "motions", func(n *yaml.Node) { c.Library.Motions = d.motions(n) })
	d.checkLibrary(&c.Library)
	d.visit(keys, "outline", func(n *yaml.Node) { // last, since it takes the longest
		if c.Body != nil {
			d.fail(n, errors.New("it contradicts shape (keep one)"))
		} else {
			c.Body = parsed(d, n, d.outline)
		}
	})
	if d.err != nil {
		return d.err
	}
	if err := c.Check(); err != nil { // all else has been checked
		return yamlfile.OnLine(cmp.Or(d.lines["face"], d.lines["name"]), err)
	}
	return nil
}

// checkVersion comes before the other keys, which a later version may add to.
func (d *decoder) checkVersion(root *yaml.Node) {
	for _, e := range d.entries(root) {
		if e.name == "version" {
			d.in("version", e.value, func() {
				if v := d.number(e.value); v != version {
					d.fail(e.value, fmt.Errorf("this buddy reads version %d, not %v", version, v))
				}
			})
			return
		}
	}
	d.fail(root, fmt.Errorf(`the file has no version (add the line "version: %d")`, version))
}

func (d *decoder) states(n *yaml.Node) map[motion.State]string {
	states := map[motion.State]string{}
	for _, e := range d.entries(n) {
		state := parsed(d, e.key, motion.ParseState)
		d.in(e.name, e.value, func() { states[state] = d.text(e.value) })
	}
	return states
}

func (d *decoder) motions(n *yaml.Node) (motions []*motion.Animation) {
	for _, e := range d.entries(n) {
		a := &motion.Animation{Name: strings.TrimSpace(e.key.Value)}
		d.in(a.Name, e.key, func() {
			if d.into(a, e.value); a.Length == 0 {
				d.fail(e.key, errors.New("it has no length (want the time of one loop, such as length: 900ms)"))
			}
		})
		motions = append(motions, a)
	}
	return motions
}

// checkLibrary puts an error of package motion on the line of the nearest value that was written.
func (d *decoder) checkLibrary(l *motion.Library) {
	if d.err != nil {
		return
	}
	d.err = l.Check()
	if bad, ok := errors.AsType[*motion.FieldError](d.err); ok {
		for path := bad.Path; len(path) > 0; path = path[:len(path)-1] {
			if line, written := d.lines[strings.Join(path, ".")]; written {
				d.err = yamlfile.OnLine(line, fmt.Errorf("%s: %s", describe(bad.Path), bad.Problem))
				return
			}
		}
	}
}

// describe returns a path without its indexes, since the line tells which item is meant.
func describe(path []string) string {
	var names []string
	for _, step := range path {
		if _, err := strconv.Atoi(step); err != nil {
			names = append(names, step)
		}
	}
	return strings.Join(names, ".")
}
