package sprite

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/buddy-avatar/buddy/cmd/internal/render"
	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
)

// words are the options that a manifest takes. It covers every state, theme and
// label, so those three are checked and change nothing.
var words = []string{
	"size", "scale", "shape", "seed", "mood", "fps", "keep-body", "dots", "loop", "color", "project", "state", "theme", "label",
}

// ManifestFor returns the manifest that the settings describe. Every error is
// the user's, and worded as for a picture.
func ManifestFor(settings []render.Setting) (*Manifest, error) {
	set, err := SetFor(settings)
	if err != nil {
		return nil, err
	}
	var moods []motion.Mood
	if name, ok := Value(settings, "mood"); ok {
		mood, _ := motion.ParseMood(name)
		moods = append(moods, mood)
	}
	var id motion.Identity
	seed, seeded := Value(settings, "seed")
	if seeded {
		id = motion.Identify(seed)
	}
	if _, shaped := Value(settings, "shape"); seeded && !shaped {
		set.Shape = nameOf(id.Body)
	}
	m, err := NewManifest(set, id.Score, moods...)
	if err != nil {
		return nil, err
	}
	if seeded {
		m.Phase, m.Ink = &id.Phase, legibleInk(id.Ink)
	}
	if project, ok := Value(settings, "project"); ok {
		m.Ink = legibleInk(ink.ForProject(project))
	}
	if text, ok := Value(settings, "color"); ok {
		c, _ := ink.Parse(text)
		m.Ink = exactInk(c)
	}
	return m, nil
}

// SetFor returns the set that the settings describe, a seed's shape aside.
func SetFor(settings []render.Setting) (Set, error) {
	// The vocabulary is the judge of values. What it passes can be read below
	// without checking again.
	if _, err := render.New("%d.svg", settings); err != nil {
		return Set{}, err
	}
	for _, s := range settings {
		if !slices.Contains(words, s.Name) {
			return Set{}, fmt.Errorf("%s means nothing to sprites (want one of %s)", s.Name, strings.Join(words, ", "))
		}
	}
	word := func(name string) string {
		text, _ := Value(settings, name)
		return strings.ToLower(strings.TrimSpace(text))
	}
	number := func(name string, otherwise float64) float64 {
		n, _ := strconv.ParseFloat(word(name), 64)
		return cmp.Or(n, otherwise)
	}
	_, keep := Value(settings, "keep-body")
	size := number("size", 64)
	return Set{
		Shape:     cmp.Or(word("shape"), "blob"),
		Size:      int(size),
		Cell:      geometry.Round(size * number("scale", 1)),
		FPS:       geometry.Round(number("fps", DefaultFPS)),
		KeepBody:  keep && !slices.Contains([]string{"false", "no", "off", "0"}, word("keep-body")),
		SlimDots:  word("dots") == "slim",
		FullLoops: word("loop") == "full",
	}, nil
}

// Value returns the value of the setting with a name, if there is one.
func Value(settings []render.Setting, name string) (value string, ok bool) {
	for _, s := range settings {
		if s.Name == name {
			return s.Value, true
		}
	}
	return "", false
}

func nameOf(body *geometry.Body) string {
	names := geometry.BodyNames()
	return names[slices.IndexFunc(names, func(name string) bool {
		named, _ := geometry.ParseBody(name)
		return named == body
	})]
}
