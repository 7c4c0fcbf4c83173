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

	"golang.org/x/sys/unix"

	"github.com/buddy-avatar/buddy/cmd/internal/server/servertest"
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
		unread, stdout, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		defer unread.Close()
		defer stdout.Close()
		cmd.Stdout, cmd.Stderr = stdout, &stderr
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		servertest.Until(t, "a full pipe", func() bool {
			writable, _ := unix.Poll([]unix.PollFd{{Fd: int32(stdout.Fd()), Events: unix.POLLOUT}}, 0)
			return writable == 0
		})
		_ = cmd.Process.Signal(os.Interrupt)
		stuck := time.AfterFunc(20*time.Second, func() { _ = cmd.Process.Kill() })
		err = cmd.Wait()
		if stuck.Stop(); stderr.String() != "buddy: interrupted\n" {
			t.Errorf("%v ended with %v and %q", args, err, &stderr)
		}
	}
}
