package chrome

import (
	"os/exec"
	"syscall"
)

// endWithUs makes the browser die with this process, and makes killing it
// reach its children: distributions start Chromium from a shell script.
func endWithUs(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
