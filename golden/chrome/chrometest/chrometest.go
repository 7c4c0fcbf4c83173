// Package chrometest starts Chromium for buddy's own tests.
package chrometest

import (
	"context"
	"testing"
	"time"

	"github.com/buddy-avatar/buddy/golden/chrome"
	"github.com/buddy-avatar/buddy/golden/testenv"
)

// Start returns a browser that is closed when the test ends. Without one the
// test ends as in [testenv.Missing].
func Start(t testing.TB) *chrome.Browser {
	t.Helper()
	path, err := chrome.Find()
	if err != nil {
		testenv.Missing(t, err)
	}
	// The test's own context ends before its cleanups, too soon for a tidy exit.
	b, err := chrome.Start(context.WithoutCancel(t.Context()), chrome.Options{Path: path, Timeout: 2 * time.Minute})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.Close)
	return b
}
