// Package runner runs a command as if nothing stood between it and its caller,
// and reports it as a session.
package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/jsonl"
)

// A Job is a command to run on this process's standard streams.
type Job struct {
	Args []string
	// Title names the session. The default is the program's name: its arguments may be private.
	Title string
	// Codex says that the output is that of "codex exec --json", although Args do not show it.
	Codex bool
	// Send delivers events. Its failures are ignored, and it never holds up the command.
	Send func(context.Context, ...state.Message) error
	// Leave, if not nil, is given an ending that could not be sent, and a name for the command.
	Leave func(subject string, ending ...state.Message) error
	// LeaveIfKilled, if not nil, is given the ending to report should this process never get to.
	LeaveIfKilled func(ending ...state.Message) (withdraw func(), err error)
	// Grace is how long the ending may take to send: the most that a stalled server adds to a run.
	Grace time.Duration
}

// An outcome is how a command ended.
type outcome struct {
	status       int // as a shell would give it
	ending, code string
	interrupted  bool // by a SIGINT that it did not handle
}

// Run returns the command's exit status as a shell would give it. The error is
// why it could not be started. If Ctrl-C ended the command, it ends this process too.
func (j Job) Run() (status int, err error) {
	signals := make(chan os.Signal, 8)
	// A signal that is ignored, as under nohup, is inherited that way unless it is caught.
	signal.Notify(signals, slices.DeleteFunc(relayedSignals(), signal.Ignored)...)
	defer signal.Stop(signals)

	cmd := exec.Command(j.Args[0], j.Args[1:]...)
	if errors.Is(cmd.Err, exec.ErrDot) {
		cmd.Err = nil // a shell obeys such a PATH too
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	r := newReporter(j, j.Codex || isCodexExec(j.Args))
	drain := func() {}
	if r.codex != nil {
		cmd.Stdout, drain = tee(os.Stdout, r.line)
	}

	o, err := execute(cmd, signals)
	drain()
	r.finish(o)
	if o.interrupted {
		dieOfInterrupt()
	}
	return o.status, err
}

// execute runs cmd, and passes on the signals that it has not had already.
func execute(cmd *exec.Cmd, signals <-chan os.Signal) (outcome, error) {
	keys := startKeyDetector()
	err := cmd.Start()
	if errors.Is(err, syscall.ENOEXEC) { // a script without #!, which shells and env give to sh
		script := cmd
		cmd = exec.Command("/bin/sh", append([]string{"--", script.Path}, script.Args[1:]...)...)
		cmd.Stdin, cmd.Stdout, cmd.Stderr = script.Stdin, script.Stdout, script.Stderr
		err = cmd.Start()
	}
	if err != nil {
		keys.stop()
		if _, missing := os.Stat(cmd.Path); missing == nil && errors.Is(err, fs.ErrNotExist) {
			err = fmt.Errorf("%s: its interpreter is missing (see its #! line, which must not end in CRLF): %w", cmd.Path, fs.ErrNotExist)
		}
		if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
			return outcome{status: 127, ending: state.EndError, code: "NOT_FOUND"}, err
		}
		return outcome{status: 126, ending: state.EndError, code: "NOT_STARTED"}, err
	}
	ended := make(chan struct{})
	go func() {
		_ = cmd.Wait() // the process's state says more
		close(ended)
	}()
	var stoppedBy syscall.Signal
	var keyed bool
	for {
		select {
		case s := <-signals:
			if asksToStop(s) {
				stoppedBy = s.(syscall.Signal)
			}
			if s == os.Interrupt || s == syscall.SIGQUIT {
				previous := keys
				keys = startKeyDetector()
				if keyed = previous.stop() == s; keyed && inOurGroup(cmd.Process) {
					continue
				}
			}
			_ = cmd.Process.Signal(s) // it fails only if the command has ended
		case <-ended:
			unread := keys.stop() == syscall.SIGINT // the command may end before the key's signal is read here
			if unread {
				stoppedBy = syscall.SIGINT
			}
			o := outcomeOf(cmd.ProcessState.Sys().(syscall.WaitStatus), stoppedBy)
			o.interrupted = o.interrupted && (keyed || unread)
			return o, nil
		}
	}
}

func asksToStop(s os.Signal) bool {
	return s == os.Interrupt || s == syscall.SIGTERM || s == syscall.SIGHUP
}

// outcomeOf does not count it as a failure if the user stopped the command, by
// Ctrl-C or by closing its terminal. SIGTERM, as from timeout(1), is one even if it is handled.
func outcomeOf(w syscall.WaitStatus, stoppedBy syscall.Signal) outcome {
	o := outcome{status: w.ExitStatus(), ending: state.EndError, code: "EXIT_" + strconv.Itoa(w.ExitStatus())}
	if w.Signaled() {
		o.status, o.interrupted = 128+int(w.Signal()), w.Signal() == syscall.SIGINT
		stoppedBy = cmp.Or(stoppedBy, w.Signal())
	}
	switch {
	case stoppedBy == syscall.SIGINT || stoppedBy == syscall.SIGHUP:
		o.ending, o.code = state.EndAborted, ""
	case stoppedBy != 0:
		o.code = "SIGNAL_" + strconv.Itoa(int(stoppedBy))
	case o.status == 0:
		o.ending, o.code = state.EndCompleted, ""
	}
	return o
}

func programName(path string) string {
	name := filepath.Base(path)
	if extension := filepath.Ext(name); slices.Contains([]string{".exe", ".cmd"}, strings.ToLower(extension)) {
		return cmp.Or(strings.TrimSuffix(name, extension), name)
	}
	return name
}

// isCodexExec looks past launchers such as npx and env.
func isCodexExec(args []string) bool {
	i := slices.IndexFunc(args, func(arg string) bool {
		name, _, _ := strings.Cut(programName(arg), "@")
		return name == "codex"
	})
	has := func(word, alias string) bool {
		return slices.Contains(args[i:], word) || slices.Contains(args[i:], alias)
	}
	return i >= 0 && has("exec", "e") && has("--json", "--experimental-json")
}

// tee returns a writer to w that also shows each line to watch, and a function
// that waits until the last has been shown.
func tee(w io.Writer, watch func([]byte)) (_ io.Writer, drain func()) {
	const maxLine = 64 << 20 // an item holds its command's whole output
	lines, feed := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		for line, err := range jsonl.Lines(lines, maxLine) {
			if err == nil {
				watch(line.Text)
			}
		}
	}()
	return io.MultiWriter(w, feed), func() {
		feed.Close()
		<-done
	}
}
