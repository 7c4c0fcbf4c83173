//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestOneInterruptEndsAWriteToAStalledPipe(t *testing.T) {
	many, none := t.TempDir(), t.TempDir()
	for i := range 1000 { // enough names to fill a pipe
		name := fmt.Sprintf("%0100d.png", i)
		if err := os.WriteFile(filepath.Join(many, name), nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	gif := []string{"render", "--state", "done", "--size", "128", "--format", "gif", "-o"}
	for _, args := range [][]string{append(gif, "-"), append(gif, "/dev/stdout"), {"diff", many, none}} {
		var stderr strings.Builder
		cmd := exec.CommandContext(t.Context(), "buddy", args...)
		cmd.Stderr = &stderr
		stdout, err := cmd.StdoutPipe()
		if err != nil {
			t.Fatal(err)
		}
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		_, _ = stdout.Read(make([]byte, 1))
		time.Sleep(200 * time.Millisecond) // for the pipe to fill
		_ = cmd.Process.Signal(os.Interrupt)
		stuck := time.AfterFunc(20*time.Second, func() { _ = cmd.Process.Kill() })
		err = cmd.Wait()
		if stuck.Stop(); stderr.String() != "buddy: interrupted\n" {
			t.Errorf("%v ended with %v and %q", args, err, &stderr)
		}
	}
}
