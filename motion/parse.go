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
		return 0, fmt.Errorf("motion: bad time %q (want a number and a unit, such as 900ms or 0.9s, from 0s to 1h)", text)
	}
	return d, nil
}

// ParseTimeline reads steps separated by commas, such as idle:2s,happy:3s,done.
// Each is a state or a mood, and optionally a length. Where both have the name
// it means the state, and mood-thinking means the mood.
func ParseTimeline(text string) ([]Step, error) {
	var steps []Step
	for item := range strings.SplitSeq(text, ",") {
		if len(steps) == MaxSteps {
			return nil, fmt.Errorf("motion: the timeline has more than %d steps", MaxSteps)
		}
		step, err := parseStep(item)
		if err != nil {
			return nil, err
		}
		steps = append(steps, step)
	}
	return steps, nil
}

func parseStep(text string) (step Step, err error) {
	name, length, timed := strings.Cut(text, ":")
	name = strings.ToLower(strings.TrimSpace(name))
	if step.Act, err = ParseState(name); err != nil {
		if step.Act, err = ParseMood(strings.TrimPrefix(name, "mood-")); err != nil {
			return Step{}, fmt.Errorf("motion: unknown timeline step %q (want %s or a mood)", name, strings.Join(stateNames[:], ", "))
		}
	}
	if timed {
		if step.Length, err = ParseDuration(length); err != nil {
			return Step{}, err
		}
		if step.Length < MinStep {
			return Step{}, fmt.Errorf("motion: timeline step %q is too short (want at least %v)", text, MinStep)
		}
	}
	return step, nil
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
