//go:build unix

package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// A daemon is a server that a suite has started, and must stop.
type daemon struct {
	url string // with no slash at its end
	cmd *exec.Cmd
}

// serve starts buddy serve on a free port, with its home in the scratch folder.
func (b *bench) serve(flags ...string) (*daemon, error) {
	cmd := exec.Command(b.buddy, append([]string{"serve", "--addr", "127.0.0.1:0"}, flags...)...)
	cmd.Env = append(os.Environ(), "BUDDY_HOME="+b.path("home"), "BUDDY_URL=", "BUDDY_TOKEN=")
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	url, err := bufio.NewReader(out).ReadString('\n')
	d := &daemon{strings.TrimSpace(url), cmd}
	if err != nil {
		d.stop()
		return nil, fmt.Errorf("the server did not start: %w", err)
	}
	return d, nil
}

// stop ends the server and waits for it. It may be called again.
func (d *daemon) stop() { _, _ = d.cmd.Process.Signal(os.Interrupt), d.cmd.Wait() }
