package motion

import (
	"fmt"
	"strings"
)

// An Act is something an avatar can play: a [State], a [Mood] or an [Expression].
type Act interface {
	fmt.Stringer
	loop(*Avatar) Motion
}

// A State is what an agent is doing.
type State int

// The six states.
const (
	Idle     State = iota // looks about
	Working               // turns its head once, trailing ribbons
	Waiting               // watches through slit eyes
	Blocked               // is an exclamation mark
	Thinking              // is three pulsing dots
	Done                  // whirls inside nine ribbons, then reels
)

var stateNames = [...]string{"idle", "working", "waiting", "blocked", "thinking", "done"}

// States returns the six states in order.
func States() []State { return upTo[State](len(stateNames)) }

// ParseState returns the state with the given name, in any letter case.
func ParseState(name string) (State, error) { return parseName("state", name, States()) }

func (s State) String() string { return stateNames[s] }

func (s State) loop(a *Avatar) Motion {
	switch s {
	case Working:
		return a.spinLoop()
	case Waiting:
		return a.halfLiddedLoop()
	case Blocked:
		return a.markLoop()
	case Thinking:
		return a.dotsLoop()
	case Done:
		return a.orbitLoop()
	}
	return a.restLoop()
}

// upTo returns the first n values of an enumeration.
func upTo[T ~int](n int) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = T(i)
	}
	return values
}

// parseName returns the value with the given name, or an error that lists them all.
func parseName[T fmt.Stringer](kind, name string, values []T) (T, error) {
	for _, v := range values {
		if strings.EqualFold(v.String(), strings.TrimSpace(name)) {
			return v, nil
		}
	}
	names := make([]string, len(values))
	for i, v := range values {
		names[i] = v.String()
	}
	last := len(names) - 1
	var none T
	return none, fmt.Errorf("motion: unknown %s %q (want %s or %s)", kind, name, strings.Join(names[:last], ", "), names[last])
}
