package motion

import (
	"strconv"
	"time"
)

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

	stateCount = iota
)

const ms = time.Millisecond

// usualChange is how long a change takes unless its states say otherwise.
const usualChange = 240 * ms

// The times of the changes were read from a recording of the original.
var states = [stateCount]struct {
	name     string
	loop     func(*Avatar) Motion
	cue      *cue                      // its sign, with [Options.Cue]
	entrance time.Duration             // of a symbol, from anything or from nothing
	from     [stateCount]time.Duration // the changes to it that are not usual
}{
	Idle:     {"idle", (*Avatar).idleLoop, nil, 0, [stateCount]time.Duration{Waiting: 380 * ms, Thinking: 300 * ms, Done: 360 * ms}},
	Working:  {"working", (*Avatar).workingLoop, &workingCue, 0, [stateCount]time.Duration{Idle: 200 * ms, Done: 260 * ms}},
	Waiting:  {"waiting", (*Avatar).waitingLoop, &waitingCue, 0, [stateCount]time.Duration{Idle: 420 * ms, Working: 420 * ms, Done: 300 * ms}},
	Blocked:  {"blocked", (*Avatar).blockedLoop, nil, 480 * ms, [stateCount]time.Duration{}},
	Thinking: {"thinking", (*Avatar).thinkingLoop, nil, 320 * ms, [stateCount]time.Duration{}},
	Done:     {"done", (*Avatar).doneLoop, &doneCue, 0, [stateCount]time.Duration{Blocked: 420 * ms, Thinking: 420 * ms}},
}

// States returns the six states in order.
func States() []State { return upTo[State](stateCount) }

// ParseState returns the state with the given name, in any letter case.
func ParseState(name string) (State, error) { return parseName("state", name, States()) }

// String returns the state's name.
func (s State) String() string {
	if s.check() != nil {
		return "State(" + strconv.Itoa(int(s)) + ")"
	}
	return states[s].name
}

func (s State) check() error { return checkEnum("state", s, stateCount) }

func (s State) loop(a *Avatar) Motion {
	m := states[s].loop(a)
	m.entrance = states[s].entrance
	return m
}
