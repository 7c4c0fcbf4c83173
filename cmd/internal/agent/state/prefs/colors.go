package prefs

import (
	"cmp"
	"fmt"
	"image/color"
	"strings"
	"unicode/utf8"

	"github.com/buddy-avatar/buddy/motion/ink"
)

const (
	// ungrouped is the key of the project whose id is empty.
	ungrouped = "__ungrouped__"
	// maxProjectBytes limits a project's id, which may be a directory, and its directory.
	maxProjectBytes = 4096
)

// Colors is the valid part of colors.json.
type Colors struct {
	Projects map[string]string `json:"projects"` // by key, as "#rrggbb"
	Paths    map[string]string `json:"paths"`    // directories, by key

	keyOfDir map[string]string
}

func parseColors(o object) (c *Colors, skipped []string) {
	c = &Colors{map[string]string{}, map[string]string{}, map[string]string{}}
	for key, value := range field[map[string]any](o, "projects") {
		text, _ := value.(string)
		if parsed, err := ink.Parse(text); err == nil && key != "" {
			c.Projects[key] = ink.Hex(parsed)
		} else if value != nil && value != "" {
			skipped = append(skipped, fmt.Sprintf("the colour of %.80q is neither an ink's name nor hex", key))
		}
	}
	for key, value := range field[map[string]any](o, "paths") {
		if dir, _ := value.(string); dir != "" && key != "" {
			c.Paths[key] = dir
			c.keyOfDir[dir] = min(key, cmp.Or(c.keyOfDir[dir], key))
		}
	}
	return c, skipped
}

// Key returns the key under which a session's project is stored. A project
// known only by its directory shares the key of a workspace in that directory.
func (c *Colors) Key(project string) string {
	return cmp.Or(c.keyOfDir[project], project, ungrouped)
}

// Ink returns a project's colour, before any adjustment for contrast, and
// whether it is a stored one rather than the default.
func (c *Colors) Ink(project string) (_ color.NRGBA, stored bool) {
	key := c.Key(project)
	if chosen, err := ink.Parse(c.Projects[key]); err == nil {
		return chosen, true
	}
	if key == ungrouped {
		key = ""
	}
	return ink.ForProject(key), false
}

// SetColor stores a project's colour, an ink's name or hex digits, and its
// directory unless that is empty. An empty colour or "default" resets it.
func (s *Store) SetColor(project, colour, dir string) error {
	if err := checkProject(project, dir); err != nil {
		return err
	}
	hex := ""
	if colour != "" && !strings.EqualFold(strings.TrimSpace(colour), "default") {
		parsed, err := ink.Parse(colour)
		if err != nil {
			return fmt.Errorf("%w: %w", ErrInvalid, err)
		}
		hex = ink.Hex(parsed)
	}
	return s.update(func() error {
		old := s.colors.load()
		return s.saveColor(old, old.value.Key(project), hex, dir)
	})
}

func checkProject(project, dir string) error {
	for _, text := range []string{project, dir} {
		if len(text) > maxProjectBytes || !utf8.ValidString(text) {
			return fmt.Errorf("%w: a project's id and directory must be UTF-8 of at most %d bytes", ErrInvalid, maxProjectBytes)
		}
	}
	return nil
}

// saveColor changes one project, removing its colour if hex is empty. The other
// entries stay as they were written, valid or not.
func (s *Store) saveColor(old *contents[Colors], key, hex, dir string) error {
	projects := field[object](old.object, "projects").with(key, hex)
	if hex == "" {
		delete(projects, key)
	}
	o := old.object.with("projects", projects)
	if hex != "" && dir != "" {
		o = o.with("paths", field[object](o, "paths").with(key, dir))
	}
	return s.colors.save(old, o)
}
