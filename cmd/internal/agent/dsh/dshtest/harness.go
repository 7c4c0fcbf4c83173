// Package dshtest runs the real DeepSeek Harness, with buddy's plugin and a
// scripted model, for tests and benchmarks. Nothing is aimed beyond loopback.
package dshtest

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// patience is how long DSH may take to start or answer on a loaded machine.
const patience = 90 * time.Second

// Client reuses no connection, since a busy DSH may close one just as a request arrives.
var Client = &http.Client{Timeout: patience, Transport: &http.Transport{DisableKeepAlives: true}}

// Find returns the folder in which DSH is installed.
func Find() (string, error) {
	dir := os.Getenv("BUDDY_DSH_DIR")
	if dir == "" {
		return "", errors.New("no DeepSeek Harness: export BUDDY_DSH_DIR=$(.ci/install-dsh)")
	}
	return dir, nil
}

// A Harness is one user's DSH.
type Harness struct {
	// URL is the base of the running DSH, with no slash at its end.
	URL string
	// Home is $DSH_HOME, and BuddyHome is $BUDDY_HOME.
	Home, BuddyHome string
	// Plugin is the folder that the profile links to.
	Plugin string
	// Node is the major version that the next Start uses: 24, or 22.
	Node int

	installed, dir, buddy string
	model                 model
	modelServer           *httptest.Server
	process               *exec.Cmd
	watchdog              *exec.Cmd
}

// New makes a profile in the empty folder dir, and adds to it the plugin that
// the program buddy writes. The caller must call Close.
func New(installed, dir, buddy string) (*Harness, error) {
	h := &Harness{Node: 24, installed: installed, dir: dir, buddy: buddy}
	h.Home, h.BuddyHome, h.Plugin = filepath.Join(dir, "dsh"), filepath.Join(dir, "buddy"), filepath.Join(dir, "plugin")
	h.modelServer = httptest.NewServer(&h.model)
	err := errors.Join(
		os.Mkdir(h.Home, 0o700),
		os.WriteFile(filepath.Join(h.Home, "settings.yaml"), []byte("ui-onboarding:\n  welcomeNoticeVersion: 2026-08-13.1\n"), 0o600),
		h.WritePlugin(),
		run(h.command("plugin", "--profile", "web", "add", h.Plugin)),
	)
	if err != nil {
		h.Close()
		return nil, err
	}
	return h, nil
}

// WritePlugin writes the plugin, or writes it again.
func (h *Harness) WritePlugin() error { return run(exec.Command(h.buddy, "dsh", h.Plugin)) }

func run(cmd *exec.Cmd) error {
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, output)
	}
	return nil
}

// command inherits nothing but PATH, so neither the user's keys nor settings reach DSH.
func (h *Harness) command(args ...string) *exec.Cmd {
	bin := filepath.Join(h.installed, "node"+strconv.Itoa(h.Node), "bin")
	launcher := filepath.Join(h.installed, "node_modules", "@deepseek-ai", "dsh", "lib", "bin.js")
	cmd := exec.Command(filepath.Join(bin, "node"), append([]string{launcher}, args...)...)
	cmd.Dir = h.dir
	cmd.Env = []string{
		"PATH=" + bin + string(os.PathListSeparator) + os.Getenv("PATH"),
		"HOME=" + h.dir,
		"BUDDY_HOME=" + h.BuddyHome,
		"DSH_HOME=" + h.Home,
		"DSH_AGENTS_HOME=" + filepath.Join(h.dir, "agents"),
		"DSH_TELEMETRY_DISABLED=1",
		"DEEPSEEK_BASE_URL=" + h.modelServer.URL,
		"DEEPSEEK_SEARCH_BASE_URL=" + h.modelServer.URL,
		"DEEPSEEK_API_KEY=scripted",
		"npm_config_offline=true", // pnpm only has a folder to link
		"npm_config_update_notifier=false",
	}
	return cmd
}

// Configure replaces the profile's patch, a list in YAML. A running DSH follows it.
func (h *Harness) Configure(patch string) error {
	// DSH's watcher drops a change that closely follows another, as writing does
	// truncating. So the file is overwritten in one go, with blanks to a fixed length.
	file, err := os.OpenFile(filepath.Join(h.Home, "profiles", "web", "cordis.patch.yml"), os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(file, "%-4096s", patch)
	return errors.Join(err, file.Close())
}

// Start returns once DSH answers.
func (h *Harness) Start() error {
	log, err := os.Create(filepath.Join(h.dir, "log"))
	if err != nil {
		return err
	}
	defer log.Close()
	cmd := h.command("web", "--no-open", "--port", "0")
	cmd.Stdout, cmd.Stderr = log, log
	if err := cmd.Start(); err != nil {
		return err
	}
	h.process = cmd
	// A test that times out runs no cleanup, but its end closes this pipe.
	h.watchdog = exec.Command("sh", "-c", `read -r _ || kill "$0"`, strconv.Itoa(cmd.Process.Pid))
	if _, err := h.watchdog.StdinPipe(); err != nil {
		return err
	}
	if err := h.watchdog.Start(); err != nil {
		return err
	}
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		_, rest, _ := strings.Cut(h.Log(), "dsh web: ")
		if url, _, whole := strings.Cut(rest, "\n"); whole {
			if h.URL = url; h.Call("workspace.list", object{}, nil) == nil {
				return nil
			}
		}
	}
	return fmt.Errorf("DSH did not start:\n%s", h.Log())
}

// Log returns what DSH has printed since it last started.
func (h *Harness) Log() string {
	text, _ := os.ReadFile(filepath.Join(h.dir, "log")) // nothing, before the first start
	return string(text)
}

// PID returns the running DSH's process id.
func (h *Harness) PID() int { return h.process.Process.Pid }

// Stop signals DSH and waits for it to end.
func (h *Harness) Stop(signal os.Signal) error {
	cmd := h.process
	if h.process = nil; h.watchdog.Process != nil {
		_, _ = h.watchdog.Process.Kill(), h.watchdog.Wait()
	}
	force := time.AfterFunc(patience, func() { _ = cmd.Process.Kill() })
	defer force.Stop()
	return errors.Join(cmd.Process.Signal(signal), cmd.Wait())
}

// Close ends DSH and the model.
func (h *Harness) Close() {
	if h.process != nil {
		_ = h.Stop(syscall.SIGTERM) // its status matters only to those who call Stop
	}
	h.modelServer.CloseClientConnections()
	h.modelServer.Close()
}

// Call calls a method of DSH's API, and decodes its result into value unless that is nil.
func (h *Harness) Call(method string, payload map[string]any, value any) error {
	body, err := json.Marshal(object{"type": "client-request", "rpcId": rand.Text(), "method": method, "payload": payload})
	if err != nil {
		return err
	}
	response, err := Client.Post(h.URL+"/api/"+method, "application/json", bytes.NewReader(body))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var answer struct {
		Result struct {
			OK           bool
			Value, Error any
		}
	}
	answer.Result.Value = value
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		return fmt.Errorf("%s: %s: %w", method, response.Status, err)
	}
	if !answer.Result.OK {
		return fmt.Errorf("%s: %v", method, answer.Result.Error)
	}
	return nil
}

// NewWorkspace registers a new folder, and returns the workspace's id.
func (h *Harness) NewWorkspace(name string) (string, error) {
	path := filepath.Join(h.dir, "projects", name)
	if err := os.MkdirAll(path, 0o700); err != nil {
		return "", err
	}
	var created struct{ Workspace struct{ WorkspaceID string } }
	err := h.Call("workspace.create", object{"path": path}, &created)
	return created.Workspace.WorkspaceID, err
}

// NewSession returns the id of a blank session. With no workspace it is ungrouped.
func (h *Harness) NewSession(workspace string) (string, error) {
	return h.NewSessionIn(workspace, "standard")
}

// NewSessionIn takes an agent preset, of which "code" is PTC mode.
func (h *Harness) NewSessionIn(workspace, preset string) (string, error) {
	place := object{"workspaceId": workspace}
	if workspace == "" {
		place = object{"cwd": h.dir}
	}
	place["agentPreset"] = preset
	var created struct{ SessionID string }
	err := h.Call("session.create", place, &created)
	return created.SessionID, err
}

// NewScript returns a script that no turn follows yet. A session whose first turn does gets the title.
func (h *Harness) NewScript(title string) *Script { return h.model.newScript(title) }

// Interrupt stops a turn once it has reached the model, which leaves its session idle.
func (h *Harness) Interrupt(session string, s *Script) error {
	for deadline := time.Now().Add(patience); !s.Asked(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			return errors.New("the turn never reached the model")
		}
	}
	return h.Call("session.cancel", object{"sessionId": session}, nil)
}

// Prompt begins a turn.
func (h *Harness) Prompt(session, text string) error {
	content := []object{{"type": "text", "text": text}}
	return h.Call("session.prompt", object{"sessionId": session, "mode": "queue", "content": content}, nil)
}
