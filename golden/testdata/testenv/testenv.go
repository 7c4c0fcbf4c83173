// Package testenv finds what buddy's own tests need from outside the module.
//
// Tests all over the module import it. It lies under testdata so that it is
// no part of the public API: the module has no internal folder at its top.
package testenv

import (
	"os"
	"os/exec"
	"testing"
)

// Need returns the path of an outside program. Without it the test is skipped,
// or fails in CI, where a skip would hide a missing install step.
func Need(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		Missing(t, err)
	}
	return path
}

// Missing ends a test that lacks something from outside, as [Need] does.
func Missing(t testing.TB, reason error) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("required in CI: %v", reason)
	}
	t.Skip(reason)
}

// ReferenceDir returns the folder of measurements taken from other projects,
// which this repository does not carry. Without it the test is skipped.
func ReferenceDir(t testing.TB) string {
	t.Helper()
	dir := os.Getenv("BUDDY_REFERENCE_DIR")
	if dir == "" {
		t.Skip("BUDDY_REFERENCE_DIR is not set")
	}
	return dir
}
