//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"github.com/buddy-avatar/buddy/cmd/internal/sprite"
)

// A daemon is a server that a suite has started, and must stop.
type daemon struct {
	url string // with no slash at its end
	cmd *exec.Cmd
}

// inHome returns a buddy command whose home is in the scratch folder, and which
// knows of no other server.
func (b *bench) inHome(home string, args ...string) *exec.Cmd {
	cmd := exec.Command(b.buddy, args...)
	cmd.Env = append(os.Environ(), "BUDDY_HOME="+b.path(home), "BUDDY_URL=", "BUDDY_TOKEN=")
	return cmd
}

// serve starts buddy serve on a free port, with its home in the scratch folder.
func (b *bench) serve(flags ...string) (*daemon, error) {
	cmd := b.inHome("home", append([]string{"serve", "--addr", "127.0.0.1:0"}, flags...)...)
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

// spend returns how long some work takes, and the CPU time that a running process
// and its workers use meanwhile.
func spend(pid int, work func() error) (cost, error) {
	parent := &process.Process{Pid: int32(pid)}
	family, _ := parent.Children() // having none may be an error
	cpu := func() (seconds float64) {
		for _, p := range append(family, parent) {
			if times, err := p.Times(); err == nil {
				seconds += times.User + times.System
			}
		}
		return seconds
	}
	before, start := cpu(), time.Now()
	err := work()
	return cost{wall: time.Since(start), cpu: time.Duration((cpu() - before) * float64(time.Second))}, err
}

// get returns the whole of an answer of 200.
func (d *daemon) get(target string) ([]byte, error) {
	response, err := http.Get(d.url + target)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s: %s", target, response.Status, body)
	}
	return body, err
}

// sprites returns the manifest of the set that a list shows: 24 px at 2x.
func (d *daemon) sprites() (m sprite.Manifest, err error) {
	text, err := d.get("/v1/sprites.json?size=24&scale=2")
	if err != nil {
		return m, err
	}
	err = json.Unmarshal(text, &m)
	return m, err
}
