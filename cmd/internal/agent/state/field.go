package state

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/jsonl"
)

// These read one field each. A value that cannot be used counts as absent, so
// that a newer agent's events are never errors, and is noted in [Event.Warning].

func (e *Event) count(v gjson.Result, name string) *int64 {
	n := jsonl.Count(v)
	e.expect(n != nil, v, name, "a whole number from 0")
	return n
}

func (e *Event) millis(v gjson.Result, name string) *int64 {
	n := jsonl.Millis(v)
	e.expect(n != nil, v, name, "a number of milliseconds")
	return n
}

// word reads a value from a vocabulary. All of them are in lower case, such as "llm/retry-started".
func (e *Event) word(v gjson.Result, name string) string {
	foreign := func(c rune) bool { return (c < 'a' || c > 'z') && !strings.ContainsRune("/-_0123456789", c) }
	e.expect(v.Type == gjson.String && !strings.ContainsFunc(v.Str, foreign), v, name, "one word in lower case")
	return clip(v.Str, maxNameBytes)
}

func (e *Event) id(object gjson.Result, path string) string {
	v := object.Get(path)
	e.expect(v.Type == gjson.String, v, path, "a string")
	return clipID(v.Str)
}

func (e *Event) flag(object gjson.Result, path string) bool {
	v := object.Get(path)
	e.expect(v.IsBool(), v, path, "true or false")
	return v.Type == gjson.True
}

// expect returns ok. If that is false of a value that was given, it notes a warning.
func (e *Event) expect(ok bool, v gjson.Result, name, want string) bool {
	if !ok && v.Type != gjson.Null && e.Warning == "" {
		e.Warning = fmt.Sprintf("%q is not understood (want %s)", name, want)
	}
	return ok
}

func (e *Event) require(given bool, name string) {
	if !given {
		e.Warning = cmp.Or(e.Warning, fmt.Sprintf(`%s needs %q in its "data"`, e.Type, name))
	}
}

// oneOf is word for a closed vocabulary.
func (e *Event) oneOf(v gjson.Result, name string, words ...string) string {
	word := e.word(v, name)
	if !slices.Contains(words, word) {
		e.expect(false, v, name, "one of "+strings.Join(words, ", "))
	}
	return word
}

// dropped warns that e has no effect, unless it is known to be a repeat.
func (e *Event) dropped(why string) {
	if !e.replayed && e.Warning == "" {
		e.Warning = "dropped: " + why
	}
}

// checkTime converts a time in seconds, and discards one that is not a date.
func (e *Event) checkTime(now int64) {
	const decade = 10 * 365 * 24 * 60 * 60 * 1000
	near := func(t int64) bool { return max(t-now, now-t) < decade }
	switch {
	case e.Time == nil || near(*e.Time):
	case near(*e.Time * 1000):
		e.Time = new(*e.Time * 1000)
	default:
		e.Time, e.Warning = nil, cmp.Or(e.Warning, `"time" is not understood (want milliseconds since 1970)`)
	}
}
