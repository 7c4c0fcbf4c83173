package motion

import "testing"

func newAvatar(t testing.TB, o Options) *Avatar {
	t.Helper()
	a, err := NewAvatar(o)
	if err != nil {
		t.Fatal(err)
	}
	return a
}
