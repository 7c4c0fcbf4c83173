package motion

import (
	"errors"
	"fmt"
)

// An Act is something an avatar can play: a [State], a [Mood], an [Expression]
// or an [*Animation]. Acts can be compared with ==.
type Act interface {
	fmt.Stringer
	check() error
	loop(*Avatar) Motion
}

// Check returns an error if act cannot be played: it is nil, a number outside
// its enumeration, or an animation with a bad field.
func Check(act Act) error {
	if act == nil {
		return errors.New("there is no act (want a state, mood, expression or animation)")
	}
	return act.check()
}

// upTo returns the first n values of an enumeration.
func upTo[T ~int](n int) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = T(i)
	}
	return values
}

// checkEnum returns an error unless v is among the first n values of its enumeration.
func checkEnum[T ~int](kind string, v T, n int) error {
	if v < 0 || int(v) >= n {
		return fmt.Errorf("unknown %s %d (want 0 to %d)", kind, int(v), n-1)
	}
	return nil
}
