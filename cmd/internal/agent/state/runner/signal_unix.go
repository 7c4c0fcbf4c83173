//go:build unix

package runner

import (
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

func relayedSignals() []os.Signal {
	return []os.Signal{syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGUSR1, syscall.SIGUSR2}
}

// A keyDetector tells Ctrl-C from a kill of this process alone. A terminal signals
// its whole foreground group, the command included, and many commands read a
// second Ctrl-C as an order to quit without cleaning up. Go does not say who
// sent a signal, so an idle shell waits in the group to see if it gets one too.
type keyDetector struct {
	shell *exec.Cmd
	input io.Closer // the shell ends with it, so it cannot outlive this process
}

// startKeyDetector returns one that hears nothing if there is no shell.
func startKeyDetector() keyDetector {
	const script = `trap "exit 2" INT; trap "exit 3" QUIT; trap "" HUP TERM USR1 USR2; read line; exit 0`
	shell := exec.Command("/bin/sh", "-c", script)
	shell.Env = []string{}
	input, err := shell.StdinPipe()
	if err != nil || shell.Start() != nil {
		return keyDetector{}
	}
	return keyDetector{shell, input}
}

// stop ends the keyDetector, and returns the SIGINT or SIGQUIT that the group had, else 0.
func (d keyDetector) stop() syscall.Signal {
	if d.shell == nil {
		return 0
	}
	d.input.Close()
	_ = d.shell.Process.Signal(syscall.SIGCONT) // Ctrl-Z may have stopped it
	_ = d.shell.Wait()                          // the process's state says more
	status := d.shell.ProcessState.Sys().(syscall.WaitStatus)
	if status.Signaled() { // before it had set its traps
		return status.Signal()
	}
	return syscall.Signal(status.ExitStatus())
}

// inOurGroup is false for a command that has left, as timeout(1) does.
func inOurGroup(p *os.Process) bool {
	its, _ := unix.Getpgid(p.Pid)
	ours, _ := unix.Getpgid(0)
	return its == ours
}

// dieOfInterrupt tells a shell to stop its loop or script, which no exit status does.
func dieOfInterrupt() {
	signal.Reset(syscall.SIGINT)
	if syscall.Kill(os.Getpid(), syscall.SIGINT) == nil {
		time.Sleep(time.Second) // another thread may be the one to take it
	}
}
