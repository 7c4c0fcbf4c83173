package main

import (
	"errors"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"buddy": main})
}

// TestScripts runs the program as its users do, from testdata/script.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Values[testKey{}] = env.T()
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits,
			"fails": fails,
			"need":  need,
		},
	})
}

type testKey struct{}

// exits runs "exits STATUS PROGRAM ARG..." and checks the exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// fails runs "fails STATUS TEXT PROGRAM ARG..." and checks that standard error
// is one line that contains the text.
func fails(ts *testscript.TestScript, _ bool, args []string) {
	exits(ts, false, append([]string{args[0]}, args[2:]...))
	if got := ts.ReadFile("stderr"); strings.Count(got, "\n") != 1 || !strings.Contains(got, args[1]) {
		ts.Fatalf("want one line of error with %q", args[1])
	}
}

// need runs "need PROGRAM", which is testenv.Need for scripts.
func need(ts *testscript.TestScript, _ bool, args []string) {
	testenv.Need(ts.Value(testKey{}).(testing.TB), args[0])
}
