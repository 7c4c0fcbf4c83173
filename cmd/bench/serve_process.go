//go:build unix

package main

import (
	"bufio"
	"bytes"
	"context"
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
	url   string // with no slash at its end
	token string // empty if it has no routes that ask for one
	cmd   *exec.Cmd
}

// inHome returns a buddy command whose home is in the scratch folder, and which
// knows of no other server.
func (b *bench) inHome(home string, args ...string) *exec.Cmd {
	cmd := exec.Command(b.buddy, args...)
	cmd.Env = append(os.Environ(), "BUDDY_HOME="+b.path(home), "BUDDY_URL=", "BUDDY_TOKEN=", "CLAUDE_PID=")
	return cmd
}

// serve starts buddy serve on a free port, with its home in the scratch folder and no sessions.
func (b *bench) serve(flags ...string) (*daemon, error) {
	if err := os.RemoveAll(b.path("home/sessions")); err != nil {
		return nil, err
	}
	return b.serveAgain(flags...)
}

// serveAgain is serve with the sessions of the last server.
func (b *bench) serveAgain(flags ...string) (*daemon, error) {
	cmd := b.inHome("home", append([]string{"serve", "--addr", "127.0.0.1:0"}, flags...)...)
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	url, err := bufio.NewReader(out).ReadString('\n')
	token, _ := os.ReadFile(b.path("home/token"))
	d := &daemon{strings.TrimSpace(url), strings.TrimSpace(string(token)), cmd}
	if err != nil {
		d.stop()
		return nil, fmt.Errorf("the server did not start: %w", err)
	}
	return d, nil
}

// stop ends the server and waits for it. It may be called again.
func (d *daemon) stop() { _, _ = d.cmd.Process.Signal(os.Interrupt), d.cmd.Wait() }

// process returns the server as the system sees it.
func (d *daemon) process() *process.Process { return &process.Process{Pid: int32(d.cmd.Process.Pid)} }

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
	before := cpu()
	c, err := timed(work)()
	c.cpu = time.Duration((cpu() - before) * float64(time.Second))
	return c, err
}

// open returns the body of an answer of 200, for the caller to close.
func (d *daemon) open(ctx context.Context, method, target string, body []byte) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, method, d.url+target, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+d.token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		defer response.Body.Close()
		refusal, _ := io.ReadAll(response.Body)
		return nil, fmt.Errorf("%s: %s: %s", target, response.Status, refusal)
	}
	return response.Body, nil
}

// ask returns the whole of an answer of 200.
func (d *daemon) ask(ctx context.Context, method, target string, body []byte) ([]byte, error) {
	answer, err := d.open(ctx, method, target, body)
	if err != nil {
		return nil, err
	}
	defer answer.Close()
	return io.ReadAll(answer)
}

func (d *daemon) get(target string) ([]byte, error) {
	return d.ask(context.Background(), http.MethodGet, target, nil)
}

func (d *daemon) post(events []byte) error {
	_, err := d.ask(context.Background(), http.MethodPost, "/events", events)
	return err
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
