package motion

import (
	"fmt"
	"strings"
	"time"
)

// ParseDuration reads a time from zero to [MaxDuration], such as 900ms or 0.9s,
// in any letter case.
func ParseDuration(text string) (time.Duration, error) {
	d, err := time.ParseDuration(strings.ToLower(strings.Join(strings.Fields(text), "")))
	if err != nil || d < 0 || d > MaxDuration {
		return 0, fmt.Errorf("bad time %q (want a number and a unit, such as 900ms or 0.9s, from 0s to 1h)", text)
	}
	return d, nil
}

// ParseTimeline is [Library.ParseTimeline] for the built-in acts.
func ParseTimeline(text string) ([]Step, error) { return (*Library)(nil).ParseTimeline(text) }

// ParseTimeline reads steps separated by commas, such as idle:2s,happy:3s,done.
// Each is a name that [Library.Lookup] knows, and optionally a length.
func (l *Library) ParseTimeline(text string) ([]Step, error) {
	var steps []Step
	for item := range strings.SplitSeq(text, ",") {
		if len(steps) == MaxSteps {
			return nil, fmt.Errorf("the timeline has more than %d steps", MaxSteps)
		}
		step, err := l.parseStep(item)
		if err != nil {
			return nil, err
		}
		steps = append(steps, step)
	}
	return steps, nil
}

func (l *Library) parseStep(text string) (step Step, err error) {
	name, length, timed := strings.Cut(text, ":")
	if step.Act, err = l.Lookup(strings.TrimSpace(name)); err != nil {
		return Step{}, err
	}
	if timed {
		if step.Length, err = ParseDuration(length); err != nil {
			return Step{}, err
		}
		if step.Length < MinStep {
			return Step{}, fmt.Errorf("timeline step %q is too short (want at least %v)", text, MinStep)
		}
	}
	return step, nil
}

// findName returns the value with the given name, in any letter case.
func findName[T fmt.Stringer](name string, values []T) (found T, ok bool) {
	for _, v := range values {
		if strings.EqualFold(v.String(), strings.TrimSpace(name)) {
			return v, true
		}
	}
	return found, false
}

// parseName is findName with an error that lists the names.
func parseName[T fmt.Stringer](kind, name string, values []T) (T, error) {
	found, ok := findName(name, values)
	if ok {
		return found, nil
	}
	names := make([]string, len(values))
	for i, v := range values {
		names[i] = v.String()
	}
	return found, fmt.Errorf("unknown %s %q (want %s)", kind, name, oneOf(names))
}

// oneOf lists two or more choices for an error.
func oneOf[T ~string](choices []T) string {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}
