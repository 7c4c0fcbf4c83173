// Package chrometest starts Chromium for buddy's own tests.
package chrometest

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/buddy-avatar/buddy/golden/chrome"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
)

// Start returns a browser that is closed when the test ends. Without one the
// test ends as in [testenv.Missing].
func Start(t testing.TB) *chrome.Browser {
	t.Helper()
	b := launch(t)
	t.Cleanup(b.Close)
	return b
}

var shared struct {
	sync.Mutex
	browser *chrome.Browser
}

// Shared is like [Start], but all of a package's tests get the same browser,
// since starting one takes longer than most of them. Its TestMain must call [Main].
func Shared(t testing.TB) *chrome.Browser {
	t.Helper()
	shared.Lock()
	defer shared.Unlock()
	if shared.browser == nil {
		shared.browser = launch(t)
	}
	return shared.browser
}

// Main runs the tests and closes the browser that they shared.
func Main(m *testing.M) {
	m.Run()
	if shared.browser != nil {
		shared.browser.Close()
	}
}

func launch(t testing.TB) *chrome.Browser {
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
	return b
}
