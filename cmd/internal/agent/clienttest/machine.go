// Package clienttest runs the real Claude Code and Codex against a model that a
// test plays, cut off from the network and from the machine's own files.
//
// The clients are those in $BUDDY_CLIENTS_DIR, which .ci/install-clients prints.
package clienttest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/home"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
)

// Paths inside a [Machine].
const (
	Buddy   = "/opt/bin/buddy"
	Project = "/home/user/shop" // a git repository, in which the clients start

	homeDir    = "/home/user"
	clientsDir = "/opt/clients"
)

const (
	// rootVariable tells a test's process that it is the one inside.
	rootVariable, clientsVariable = "BUDDY_TEST_ROOT", "BUDDY_CLIENTS_DIR"
	// patience is how long only a failing test waits.
	patience = time.Minute
)

// A Machine has a new home, a running buddy server and a model, and reaches nothing else.
type Machine struct {
	*testing.T
	model    *model
	modelURL string
	server   *exec.Cmd
}

// Run starts the calling test again in a process with namespaces and a file
// system of its own, and calls test there. It must be all that the test does.
func Run(t *testing.T, test func(*Machine)) {
	if root := os.Getenv(rootVariable); root != "" {
		if err := enter(root, os.Getenv(clientsVariable)); err != nil {
			t.Fatal("the clients cannot be isolated: ", err)
		}
		test(boot(t))
		return
	}

	clients := os.Getenv(clientsVariable)
	if clients == "" {
		testenv.Missing(t, errors.New(clientsVariable+" is not set (see .ci/install-clients)"))
	}
	testenv.Need(t, "tmux")
	testenv.Need(t, "git")
	root := t.TempDir()
	if out, err := exec.Command("go", "build", "-o", root+Buddy, "github.com/buddy-avatar/buddy/cmd/buddy").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$"
	inside := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.timeout=8m", "-test.run="+pattern)
	inside.Env = []string{rootVariable + "=" + root, clientsVariable + "=" + clients}
	if err := isolate(inside); err != nil {
		testenv.Missing(t, err)
	}
	out, err := inside.CombinedOutput()
	if inside.Process == nil {
		testenv.Missing(t, fmt.Errorf("this machine refuses new namespaces: %w", err))
	}
	if t.Logf("%s", out); err != nil || !strings.Contains(string(out), "--- PASS: "+t.Name()) {
		t.Fatal("the isolated test did not pass: ", err)
	}
}

func boot(t *testing.T) *Machine {
	m := &Machine{T: t, model: new(model)}
	os.Clearenv()
	for name, value := range map[string]string{"HOME": homeDir, "PATH": "/opt/bin:/usr/bin:/bin", "LANG": "C.UTF-8", "SHELL": "/bin/bash"} {
		m.check(os.Setenv(name, value))
	}
	m.Write("/etc/passwd", "user:x:0:0::"+homeDir+":/bin/bash\n")
	m.Write("/etc/hosts", "127.0.0.1 localhost\n")
	m.Write("/tmp/tmux.conf", "set -g remain-on-exit on\nset -g escape-time 0\n")
	m.Write(Project+"/README.md", "A shop.\n")
	m.Exec("git", "init", "--quiet")
	m.modelURL = httptest.NewServer(m.model).URL // not closed: a client may still hold a request
	m.StartServer()
	m.Cleanup(m.KillServer)
	return m
}

func (m *Machine) check(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

// Write replaces a file, and makes its folder.
func (m *Machine) Write(path, text string) {
	m.Helper()
	m.check(errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o755)))
}

// Exec runs a command in [Project], and returns its standard output.
func (m *Machine) Exec(program string, args ...string) string {
	m.Helper()
	var problems strings.Builder
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stderr = Project, &problems
	out, err := cmd.Output()
	if err != nil {
		m.Fatalf("%s %q: %v: %s", program, args, err, &problems)
	}
	return string(out)
}

// Until waits for done. What describes the wait, if the test has to give up.
func (m *Machine) Until(done func() bool, what func() string) {
	m.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			m.Fatal("gave up waiting for ", what())
		}
	}
}

// StartServer kills the buddy server, if there is one, and starts another.
func (m *Machine) StartServer() {
	m.Helper()
	m.KillServer()
	m.server = exec.Command(Buddy, "serve")
	m.server.Stderr = serverLog{m}
	m.check(m.server.Start())
	m.Until(func() bool { _, err := m.rows(); return err == nil }, func() string { return "the server" })
}

// A serverLog fails the test at a warning: nothing that a real client does deserves one.
type serverLog struct{ *Machine }

func (l serverLog) Write(text []byte) (int, error) {
	if bytes.Contains(text, []byte("level=WARN")) {
		l.Errorf("the server says: %s", text)
	}
	return l.Output().Write(text)
}

// KillServer ends the buddy server as a crash would.
func (m *Machine) KillServer() {
	if m.server != nil {
		_ = m.server.Process.Kill() // it may have ended
		_ = m.server.Wait()         // this reports the kill
	}
}

// Rows returns the server's sessions, the newest first.
func (m *Machine) Rows() []state.Row {
	m.Helper()
	rows, err := m.rows()
	m.check(err)
	return rows
}

func (m *Machine) rows() ([]state.Row, error) {
	response, err := home.Request(m.Context(), "GET", "/state.json", nil)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var snapshot state.Snapshot
	err = json.NewDecoder(response.Body).Decode(&snapshot)
	return snapshot.Sessions, err
}
