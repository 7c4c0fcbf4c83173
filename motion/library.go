package motion

import (
	"fmt"
	"strings"
)

// MaxMotions is the most animations that a [Library] may hold.
const MaxMotions = 256

// A Library is a character's own motions. A nil one has none, and its methods
// know the built-in acts alone. It must not change once an avatar has it.
type Library struct {
	// Motions have names that differ by more than letter case. One that is named
	// after a mood is played in place of that mood.
	Motions []*Animation
	// States names what is played in place of a state, as [Library.Lookup] reads
	// it. The state keeps its cue.
	States map[State]string
}

// Lookup returns the act with the given name, in any letter case: a state, or
// else a mood, one of l's motions or an expression. Three moods are named like
// states; mood-idle, mood-working and mood-thinking mean the moods.
func (l *Library) Lookup(name string) (Act, error) {
	if state, ok := findName(name, States()); ok {
		return state, nil
	}
	if mood, ok := findName(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(name)), "mood-"), Moods()); ok {
		return mood, nil
	}
	if own, ok := findName(name, l.motions()); ok {
		return own, nil
	}
	if expression, err := ParseExpression(name); err == nil {
		return expression, nil
	}
	var names []string
	for _, state := range States() {
		names = append(names, state.String())
	}
	for _, own := range l.motions() {
		names = append(names, own.String())
	}
	return nil, fmt.Errorf("unknown motion %.50q (want %s)", name, oneOf(append(names, "a mood", "an expression")))
}

func (l *Library) motions() []*Animation {
	if l == nil {
		return nil
	}
	return l.Motions
}

// StandIn returns what is played for an act: another of l's choosing, or the act itself.
func (l *Library) StandIn(act Act) Act {
	if l == nil {
		return act
	}
	if state, ok := act.(State); ok && l.States[state] != "" {
		act, _ = l.Lookup(l.States[state]) // it was checked
	}
	if mood, ok := act.(Mood); ok {
		if own, ok := findName(mood.String(), l.Motions); ok {
			return own
		}
	}
	return act
}

// Check returns a [*FieldError] for the first thing in l that is wrong.
func (l *Library) Check() error {
	if l == nil {
		return nil
	}
	var c checker
	c.in("motions", func() {
		if len(l.Motions) > MaxMotions {
			c.fail("%d motions are too many (want at most %d)", len(l.Motions), MaxMotions)
			return
		}
		for i, n := range l.Motions {
			if n == nil || n.Name == "" {
				c.fail("motion %d has no name", i+1)
				return
			}
			c.in(n.Name[:min(len(n.Name), MaxName)], func() {
				c.animation(n)
				c.ownName(n.Name, l.Motions[:i])
			})
		}
	})
	c.in("states", func() {
		for state := range l.States {
			if err := state.check(); err != nil {
				c.fail("%v", err)
			}
		}
		for _, state := range States() {
			if name, ok := l.States[state]; ok {
				c.in(state.String(), func() {
					if _, err := l.Lookup(name); err != nil {
						c.fail("%v", err)
					}
				})
			}
		}
	})
	return c.result()
}

// ownName fails if [Library.Lookup] could never find a motion of that name.
func (c *checker) ownName(name string, others []*Animation) {
	_, repeated := findName(name, others)
	_, state := findName(name, States())
	_, mood := findName(name, Moods())
	switch {
	case repeated:
		c.fail("another motion has this name")
	case state && !mood:
		c.fail("a state has this name (choose another, and give it under states)")
	case strings.HasPrefix(strings.ToLower(name), "mood-"):
		c.fail("names that start with mood- are kept for the moods")
	}
}
