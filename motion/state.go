package motion

import "fmt"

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

// String returns the state's name.
func (s State) String() string { return stateNames[s] }

func (s State) loop(a *Avatar) Motion {
	return [...]func() Motion{
		Idle: a.restLoop, Working: a.spinLoop, Waiting: a.halfLiddedLoop,
		Blocked: a.markLoop, Thinking: a.dotsLoop, Done: a.orbitLoop,
	}[s]()
}

// upTo returns the first n values of an enumeration.
func upTo[T ~int](n int) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = T(i)
	}
	return values
}
