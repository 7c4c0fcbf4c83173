package sprite

import (
	"fmt"
	"slices"
	"strings"

	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
)

// taken are the options that a manifest takes. It covers every state, theme and
// label, so those three are checked and change nothing.
var taken = []string{
	"size", "scale", "shape", "seed", "mood", "fps", "keep-body", "dots", "loop", "cue", "gaze", "level", "progress",
	"color", "project", "state", "theme", "label",
}

// ManifestFor returns the manifest that a spec describes. Every error is the user's.
func ManifestFor(spec picture.Spec) (*Manifest, error) {
	p, err := resolve(spec)
	if err != nil {
		return nil, err
	}
	var moods []motion.Mood
	if mood, ok := p.Act.(motion.Mood); ok {
		moods = append(moods, mood)
	}
	m, err := NewManifest(setOf(p, spec.Loop), p.Avatar.Score, moods...)
	if err != nil {
		return nil, err
	}
	if p.Avatar.Score != 0 { // there is a seed
		m.Phase = &p.Avatar.Phase
	}
	m.Ink = inkOf(p)
	return m, nil
}

// SetFor returns the set that a spec describes.
func SetFor(spec picture.Spec) (Set, error) {
	p, err := resolve(spec)
	if err != nil {
		return Set{}, err
	}
	return setOf(p, spec.Loop), nil
}

func resolve(spec picture.Spec) (*picture.Picture, error) {
	for _, option := range picture.Options() {
		if option.SetIn(spec) && !slices.Contains(taken, option.Name) {
			return nil, fmt.Errorf("%s means nothing to sprites (want one of %s)", option, strings.Join(taken, ", "))
		}
	}
	return spec.Resolve(picture.Live)
}

func setOf(p *picture.Picture, loop picture.Loop) Set {
	o := p.Avatar
	set := Set{
		Shape: nameOf(o.Body), Size: o.Size, Cell: o.Side(), FPS: geometry.Round(p.FPS),
		KeepBody: o.KeepBody, SlimDots: o.SlimDots, FullLoops: o.FullLoops,
		Cue: o.Cue, Once: loop == picture.PlayOnce, Inputs: o.Inputs,
	}
	return ParseSet(set.String()) // which rounds the inputs
}

func nameOf(body *geometry.Body) string {
	names := geometry.BodyNames()
	return names[slices.IndexFunc(names, func(name string) bool {
		named, _ := geometry.ParseBody(name)
		return named == body
	})]
}
