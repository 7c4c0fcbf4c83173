package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/buddy-avatar/buddy/cmd/internal/server/servertest"
	"github.com/buddy-avatar/buddy/golden/testdata/chrometest"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
)

// example builds one of the manual's programs, which are a module of their own.
func example(t *testing.T, name string) *exec.Cmd {
	t.Helper()
	const dir = "../../docs/examples"
	download := exec.Command("go", "-C", dir, "list", "-deps", "./"+name)
	if _, err := download.Output(); err != nil {
		testenv.Missing(t, fmt.Errorf("the example's modules are out of reach: %w", err))
	}
	program := filepath.Join(t.TempDir(), name)
	if output, err := exec.Command("go", "-C", dir, "build", "-o", program, "./"+name).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return exec.CommandContext(t.Context(), program)
}

func TestAnotherModuleDrawsTheCommandsGIF(t *testing.T) {
	got, err := example(t, "gif").Output()
	if err != nil {
		t.Fatal(err)
	}
	want, err := exec.Command("buddy", strings.Fields("render --state done --size 128 --seed agent-7 --theme dark --format gif -o -")...).Output()
	if err != nil || !bytes.Equal(got, want) {
		t.Errorf("the library's %d bytes are not the command's %d (%v)", len(got), len(want), err)
	}
}

func TestAnotherModuleDrivesTheWidgetUnderAPrefix(t *testing.T) {
	tab := servertest.NewTab(t, chrometest.Start(t))
	server := example(t, "server")
	stdout, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // its context kills it
	address, _ := bufio.NewReader(stdout).ReadString('\n')
	tab.Open(strings.TrimSpace(address))
	tab.Wait(`agent.showing === "working"`)
	tab.Run(`document.querySelector("button").click()`)
	tab.Wait(`agent.showing === "done"`)
}

func TestTheBubbleTeaExampleChangesState(t *testing.T) {
	tmux := testenv.Need(t, "tmux")
	program := example(t, "bubbletea").Path
	socket := filepath.Join(t.TempDir(), "s")
	run := func(args ...string) string {
		output, _ := exec.Command(tmux, append([]string{"-u", "-S", socket, "-f", os.DevNull}, args...)...).Output()
		return string(output)
	}
	run("new-session", "-d", program)
	defer run("kill-server")
	for _, step := range []struct{ state, next string }{{"working", "4"}, {"blocked", "q"}} {
		servertest.Until(t, step.state, func() bool {
			screen := run("capture-pane", "-p")
			return strings.Contains(screen, step.state) && strings.Contains(screen, "▄")
		})
		run("send-keys", step.next)
	}
}
