package chrome_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/buddy-avatar/buddy/golden/chrome"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
)

// wrapper returns a shell script that stands in for the browser, and a
// function that fails the test if anything the script started is still running.
func wrapper(t *testing.T, script string) (path string, checkGone func()) {
	dir := t.TempDir()
	path = filepath.Join(dir, "chromium")
	if err := os.WriteFile(path, []byte("#!/bin/sh\necho $$ >\"$0.pid\"\n"+script+"\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	return path, func() {
		group, err := os.ReadFile(path + ".pid")
		if err != nil {
			t.Fatal(err)
		}
		stats, _ := filepath.Glob("/proc/[0-9]*/stat")
		for _, name := range stats {
			for deadline := time.Now().Add(5 * time.Second); ; time.Sleep(20 * time.Millisecond) {
				stat, _ := os.ReadFile(name)
				fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:]) // state, parent, group
				if len(fields) < 3 || fields[0][0] == 'Z' || !bytes.Equal(fields[2], bytes.TrimSpace(group)) {
					break
				}
				if time.Now().After(deadline) {
					t.Fatalf("still running: %s", stat)
				}
			}
		}
	}
}

func TestABrowserThatDoesNotStartIsOneLineAndLeavesNoProcess(t *testing.T) {
	for script, want := range map[string]string{
		"sleep 60; true": "no answer from Chromium within 2s",
		"echo noise >&2; echo no libnss3 >&2; exit 127": "no libnss3",
	} {
		path, checkGone := wrapper(t, script)
		_, err := chrome.Start(t.Context(), chrome.Options{Path: path, Timeout: 2 * time.Second})
		if err == nil || !strings.HasSuffix(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s: got %q, want one line ending %q", script, err, want)
		}
		checkGone()
	}
}

func TestAHungPageMeetsTheDeadlineAndLeavesNoProcess(t *testing.T) {
	program, err := chrome.Find()
	if err != nil {
		testenv.Missing(t, err)
	}
	t.Setenv("PROGRAM", program)
	path, checkGone := wrapper(t, `exec "$PROGRAM" "$@"`)
	b, err := chrome.Start(t.Context(), chrome.Options{Path: path, Timeout: 2 * time.Minute})
	if err != nil {
		t.Fatal(err)
	}
	b.SetTimeout(2 * time.Second)
	if _, err = b.Capture("data:text/html,<script>for(;;);</script>", chrome.Shot{}); err == nil || !strings.Contains(err.Error(), "within 2s") {
		t.Errorf("got %v, want the deadline", err)
	}
	b.Close()
	checkGone()
}
