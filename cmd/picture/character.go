package picture

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
)

// A Character makes the avatar someone's own: its body, colours, face and motions.
type Character = motion.Character

// Characters are those that a URL may name.
type Characters []*Character

// Character returns the one with a name, in any letter case.
func (all Characters) Character(name string) (*Character, error) {
	var names []string
	for _, c := range all {
		if strings.EqualFold(c.Name, strings.TrimSpace(name)) {
			return c, nil
		}
		names = append(names, c.Name)
	}
	if names == nil {
		return nil, fmt.Errorf("unknown character %.50q (a URL cannot name a file, and the server was given no character)", name)
	}
	return nil, fmt.Errorf("unknown character %.50q (want %s)", name, oneOf(names))
}

// servedFiles is all that a URL can reach.
type servedFiles struct{ Characters }

var errFileInURL = errors.New("a URL cannot name a file")

func (servedFiles) Outline(string) (*geometry.Body, error) { return nil, errFileInURL }
func (servedFiles) Font(string) ([]byte, error)            { return nil, errFileInURL }

// library returns the motions that s can play by name.
func (s *Spec) library() *motion.Library {
	if s.Character == nil {
		return nil
	}
	return &s.Character.Library
}

// parseState reads the name of a state, a mood or one of the character's motions.
func (s *Spec) parseState(name string) (motion.Act, error) {
	act, err := s.library().Lookup(name)
	if _, isExpression := act.(motion.Expression); err != nil || isExpression {
		return nil, fmt.Errorf("unknown state %.50q (want %s)", name, oneOf(slices.Concat(textsOf(motion.States()), s.ownMotions(), []string{"a mood"})))
	}
	return act, nil
}

// parseMood reads the name of a mood or one of the character's motions.
func (s *Spec) parseMood(name string) (motion.Act, error) {
	if mood, err := motion.ParseMood(name); err == nil { // three are named like states
		return mood, nil
	}
	if act, _ := s.library().Lookup(name); isMood(act) {
		return act, nil
	}
	return nil, fmt.Errorf("unknown mood %.50q (want %s)", name, oneOf(append(s.ownMotions(), textsOf(motion.Moods())...)))
}

func (s *Spec) ownMotions() []string {
	if s.Character == nil {
		return nil
	}
	return textsOf(s.Character.Library.Motions)
}

// dress gives p's avatar the character's parts, but for those that the spec gives itself.
func (p *Picture) dress(c *Character) {
	s, style := &p.spec, c.Style
	if s.Color != nil || s.ProjectColor != nil || s.Sheet != nil && decidedBy(*s.Sheet)&picksInk != 0 {
		style.Fill = motion.FillStyle{}
	}
	p.Avatar.Body = cmp.Or(s.Body, c.Body, p.Avatar.Body)
	p.Avatar.Style, p.Avatar.Library = &style, &c.Library
	if own, ok := style.Ink(p.Avatar.Body); ok {
		p.BaseInk, p.exactInk = own, true
	}
}
