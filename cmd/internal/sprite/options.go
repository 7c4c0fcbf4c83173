package sprite

import (
	"fmt"
	"slices"
	"strings"

	"github.com/buddy-avatar/buddy/cmd/internal/render"
	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
)

// words are the options that a manifest takes. It covers every state, theme and
// label, so those three are checked and change nothing.
var words = []string{
	"size", "scale", "shape", "seed", "mood", "fps", "keep-body", "dots", "loop", "color", "project", "state", "theme", "label",
}

// ManifestFor returns the manifest that the settings describe. Every error is
// the user's, and worded as for a picture.
func ManifestFor(settings []render.Setting) (*Manifest, error) {
	p, err := read(settings)
	if err != nil {
		return nil, err
	}
	var moods []motion.Mood
	if mood, ok := p.Act().(motion.Mood); ok {
		moods = append(moods, mood)
	}
	character := p.Character()
	m, err := NewManifest(setOf(p), character.Score, moods...)
	if err != nil {
		return nil, err
	}
	if p.Has("seed") {
		m.Phase = &character.Phase
	}
	if c, derived := p.Ink(); derived {
		m.Ink = LegibleInk("", c, nil)
	} else {
		m.Ink = exactInk(c)
	}
	return m, nil
}

// SetFor returns the set that the settings describe.
func SetFor(settings []render.Setting) (Set, error) {
	p, err := read(settings)
	if err != nil {
		return Set{}, err
	}
	return setOf(p), nil
}

// read takes the settings as those of numbered frames, which is what a sprite is.
func read(settings []render.Setting) (*render.Picture, error) {
	p, err := render.New("%d.svg", settings)
	if err != nil {
		return nil, err
	}
	for _, s := range settings {
		if !slices.Contains(words, s.Name) {
			return nil, fmt.Errorf("%s means nothing to sprites (want one of %s)", s.Name, strings.Join(words, ", "))
		}
	}
	return p, nil
}

func setOf(p *render.Picture) Set {
	o := p.Character()
	set := Set{
		Shape: nameOf(o.Body), Size: o.Size, Cell: p.Side(), FPS: DefaultFPS,
		KeepBody: o.KeepBody, SlimDots: o.SlimDots, FullLoops: o.FullLoops,
	}
	if p.Has("fps") {
		set.FPS = geometry.Round(p.FPS())
	}
	return set
}

func nameOf(body *geometry.Body) string {
	names := geometry.BodyNames()
	return names[slices.IndexFunc(names, func(name string) bool {
		named, _ := geometry.ParseBody(name)
		return named == body
	})]
}
