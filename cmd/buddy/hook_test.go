package main

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestAHookSendsNothingPrivateAndOutlastsAStalledServer(t *testing.T) {
	received := make(chan string, 1)
	stalled := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		received <- string(body)
		<-r.Context().Done()
	}))
	defer stalled.Close()
	t.Setenv("BUDDY_HOME", t.TempDir())
	t.Setenv("BUDDY_URL", stalled.URL)
	t.Setenv("BUDDY_TOKEN", "token")

	cmd := exec.Command("buddy", "hook", "claude")
	cmd.Stdin = strings.NewReader(`{"hook_event_name":"PreToolUse","session_id":"a","transcript_path":"SECRET",
		"prompt":"SECRET","tool_name":"Bash","tool_input":{"command":"SECRET"},"tool_response":"SECRET","error":"SECRET"}`)
	if out, err := cmd.CombinedOutput(); err != nil || len(out) > 0 {
		t.Errorf("the hook said %q and ended with %v", out, err)
	}
	select {
	case body := <-received:
		if strings.Contains(body, "SECRET") || !strings.Contains(body, "Bash") {
			t.Errorf("the hook sent %s", body)
		}
	case <-time.After(10 * time.Second):
		t.Error("the hook sent nothing")
	}
}

func TestAnAttemptSurvivesAPanicAndAHang(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release := make(chan error)
		defer close(release)
		for want, work := range map[string]func(context.Context) error{
			"panic: oops":         func(context.Context) error { panic("oops") },
			"gave up after 400ms": func(context.Context) error { return <-release },
		} {
			if err := attempt(t.Context(), hookTimeout, work); err == nil || err.Error() != want {
				t.Errorf("got %v, want %s", err, want)
			}
		}
	})
}
