package main

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// A test that needs a message to arrive sets this, since a busy machine can
// stall a process for longer than it would wait.
func init() {
	if os.Getenv("BUDDY_TEST_PATIENT") != "" {
		serverTimeout = time.Minute
	}
}

// runHook fails the test unless the hook is silent and succeeds.
func runHook(t *testing.T, payload string, server func(body string, gone <-chan struct{})) {
	site := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		server(string(body), r.Context().Done())
	}))
	defer site.Close()
	t.Setenv("BUDDY_HOME", t.TempDir())
	t.Setenv("BUDDY_URL", site.URL)
	t.Setenv("BUDDY_TOKEN", "token")

	cmd := exec.Command("buddy", "hook", "claude")
	cmd.Stdin = strings.NewReader(payload)
	if out, err := cmd.CombinedOutput(); err != nil || len(out) > 0 {
		t.Errorf("the hook said %q and ended with %v", out, err)
	}
}

func TestAHookSendsNothingPrivate(t *testing.T) {
	t.Setenv("BUDDY_TEST_PATIENT", "1")
	var sent string
	runHook(t, `{"hook_event_name":"PreToolUse","session_id":"a","transcript_path":"SECRET","prompt":"SECRET",
		"tool_name":"Bash","tool_input":{"command":"SECRET"},"tool_response":"SECRET","error":"SECRET"}`,
		func(body string, _ <-chan struct{}) { sent = body })
	if strings.Contains(sent, "SECRET") || !strings.Contains(sent, "Bash") {
		t.Errorf("the hook sent %q", sent)
	}
}

func TestAHookOutlastsAStalledServer(t *testing.T) {
	runHook(t, `{"hook_event_name":"Stop","session_id":"a"}`, func(_ string, gone <-chan struct{}) {
		select {
		case <-gone:
		case <-time.After(time.Minute):
			t.Error("the hook never gave up")
		}
	})
}

func TestAnAttemptSurvivesAPanicAndAHang(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release := make(chan error)
		defer close(release)
		for want, work := range map[string]func(context.Context) error{
			"panic: oops":         func(context.Context) error { panic("oops") },
			"gave up after 400ms": func(context.Context) error { return <-release },
		} {
			if err := attempt(t.Context(), serverTimeout, work); err == nil || err.Error() != want {
				t.Errorf("got %v, want %s", err, want)
			}
		}
	})
}
