package sprite

import (
	"fmt"
	"slices"
	"strings"

	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
)

// taken are the options that a manifest takes. It covers all six states, and every
// theme and label, so those are checked and change nothing.
var taken = []string{
	"size", "scale", "shape", "seed", "character", "mood", "fps", "keep-body", "dots", "loop", "cue", "gaze", "level", "progress",
	"color", "project", "state", "theme", "label",
}

// ManifestFor returns the manifest that a spec describes, whose character is of
// the cast. Every error is the user's.
func ManifestFor(spec picture.Spec, cast Cast) (*Manifest, error) {
	p, err := resolve(spec)
	if err != nil {
		return nil, err
	}
	l := listing{set: setOf(spec, p, cast), score: p.Avatar.Score, strips: true}
	if !isState(p.Act) {
		l.moods, l.origins = []motion.Act{p.Act}, l.set.moods()
	}
	m, err := l.manifest()
	if err != nil {
		return nil, err
	}
	if p.Avatar.Score != 0 { // there is a seed
		m.Phase = &p.Avatar.Phase
	}
	m.Ink = inkOf(p)
	return m, nil
}

// SetFor returns the set that a spec describes, whose character is of the cast.
func SetFor(spec picture.Spec, cast Cast) (Set, error) {
	p, err := resolve(spec)
	if err != nil {
		return Set{}, err
	}
	return setOf(spec, p, cast), nil
}

func resolve(spec picture.Spec) (*picture.Picture, error) {
	for _, option := range picture.Options() {
		if option.SetIn(spec) && !slices.Contains(taken, option.Name) {
			return nil, fmt.Errorf("%s means nothing to sprites (want one of %s)", option, strings.Join(taken, ", "))
		}
	}
	return spec.Resolve(picture.Live)
}

func setOf(spec picture.Spec, p *picture.Picture, cast Cast) Set {
	o := p.Avatar
	set := Set{
		Shape: motion.OwnShape, Size: o.Size, Cell: o.Side(), FPS: geometry.Round(p.FPS),
		Character: cast.find(func(c *Character) bool { return c.Character == spec.Character }),
		KeepBody:  o.KeepBody, SlimDots: o.SlimDots, FullLoops: o.FullLoops,
		Cue: o.Cue, Once: spec.Loop == picture.PlayOnce, Inputs: o.Inputs,
	}
	if spec.Body != nil || spec.Character == nil || spec.Character.Body == nil {
		set.Shape = nameOf(o.Body)
	}
	set.Inked = set.Character != nil && set.Character.hasFill() && !o.Style.Fill.Original && len(o.Style.Fill.Colors) == 0
	set, _ = ParseSet(set.String(), cast) // which rounds the inputs
	return set
}

func nameOf(body *geometry.Body) string {
	names := geometry.BodyNames()
	return names[slices.IndexFunc(names, func(name string) bool {
		named, _ := geometry.ParseBody(name)
		return named == body
	})]
}
