package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"regexp"
	"testing"
)

func TestServePrintsItsURLAloneAndStopsCleanly(t *testing.T) {
	t.Setenv("BUDDY_HOME", t.TempDir())
	t.Setenv("GOMEMLIMIT", "off") // or the command would limit the tests' process
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	out, in := io.Pipe()
	cmd := serveCommand()
	cmd.SetArgs([]string{"--addr", "127.0.0.1:0"})
	cmd.SetOut(in)
	cmd.SetErr(io.Discard)
	ended := make(chan error, 1)
	go func() {
		ended <- cmd.ExecuteContext(ctx)
		in.Close()
	}()

	line, _, _ := bufio.NewReader(out).ReadLine()
	if !regexp.MustCompile(`^http://127\.0\.0\.1:\d+$`).Match(line) {
		t.Fatalf("the first line is %q", line)
	}
	response, err := http.Get(string(line) + "/healthz")
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatal(response, err)
	}
	response.Body.Close()
	stop()
	if err := <-ended; err != nil {
		t.Error(err)
	}
}
