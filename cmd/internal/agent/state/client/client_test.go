package client

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/tidwall/gjson"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestClaudeCodesFileGivesItsStatus(t *testing.T) {
	type statuses struct{ unseen, found state.ClientStatus } // before and after it was seen running
	cases := map[string]statuses{
		``:                                  {state.ClientUnknown, state.ClientIdle}, // no file
		`{"sessi`:                           {},
		`{"sessionId":"s"}`:                 {},
		`{"sessionId":"s","status":"new"}`:  {},
		`{"sessionId":"s","status":"busy"}`: {state.ClientBusy, state.ClientBusy},
		`{"sessionId":"t","status":"busy"}`: {state.ClientUnknown, state.ClientIdle},

		`{"sessionId":"s","status":"shell"}`:                              {state.ClientIdle, state.ClientIdle},
		`{"sessionId":"s","status":"waiting"}`:                            {state.ClientWaiting, state.ClientWaiting},
		`{"sessionId":"s","status":"waiting","waitingFor":"dialog open"}`: {state.ClientMidTurn, state.ClientMidTurn},
	}
	if runtime.GOOS == "linux" {
		cases[`{"sessionId":"s","status":"busy","procStart":"-1"}`] = statuses{state.ClientUnknown, state.ClientCrashed}
	}
	for text, want := range cases {
		w := state.Watch{Client: state.Client{Dir: t.TempDir(), PID: os.Getpid()}, Session: "claude:s"}
		if text != "" {
			write(t, filepath.Join(w.Dir, "sessions", strconv.Itoa(w.PID)+".json"), text)
		}
		unseen := readClaude(w).Status
		w.Found = true
		if got := (statuses{unseen, readClaude(w).Status}); got != want {
			t.Errorf("%s gives %v, want %v", text, got, want)
		}
	}
}

func TestCodexsTranscriptSaysHowATurnEnded(t *testing.T) {
	event := func(payload string) string { return `{"type":"event_msg","payload":{` + payload + "}}\n" }
	for text, want := range map[string]state.ClientStatus{
		event(`"type":"task_complete","turn_id":"t"`):                          state.ClientCompleted,
		event(`"type":"task_complete","turn_id":"t","error":{"message":"no"}`): state.ClientFailed,
		event(`"type":"turn_aborted","turn_id":"t"`):                           state.ClientIdle,
		event(`"type":"task_complete","turn_id":"earlier"`):                    state.ClientMidTurn,
		`{"type":"event_msg","payload":{"type":"task_complete","turn_id":"t"`:  state.ClientMidTurn,
	} {
		w := state.Watch{Client: state.Client{Transcript: filepath.Join(t.TempDir(), "rollout.jsonl")}, Turn: "t"}
		write(t, w.Transcript, text)
		if got := newCodex(t.Context()).readTranscript(w); got != want {
			t.Errorf("%s gives %v, want %v", text, got, want)
		}
	}
	for _, path := range []string{"client_test.go", t.TempDir(), filepath.Join(t.TempDir(), "missing")} {
		if got := newCodex(t.Context()).readTranscript(state.Watch{Client: state.Client{Transcript: path}, Turn: "t"}); got != state.ClientUnknown {
			t.Errorf("%s gives %v, want no status", path, got)
		}
	}
}

// startDaemon plays Codex's. A thread waits for an approval, and then has each status that is sent to next.
func startDaemon(t *testing.T) (codexHome string, next chan string) {
	codexHome, err := os.MkdirTemp("", "codex") // short, for the socket's sake
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(codexHome) })
	if err := os.Mkdir(filepath.Dir(socketPath(codexHome)), 0o700); err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("unix", socketPath(codexHome))
	if err != nil {
		t.Skip(err)
	}
	next = make(chan string)
	go func() {
		_ = http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			ws, err := websocket.Accept(w, r, nil)
			if err != nil {
				return
			}
			defer func() { _ = ws.CloseNow() }()
			defer listener.Close()
			send := func(text string) { _ = ws.Write(t.Context(), websocket.MessageText, []byte(text)) } // the test then gives up waiting
			for asked := false; !asked; {
				_, text, err := ws.Read(t.Context())
				switch request := gjson.ParseBytes(text); {
				case err != nil:
					return
				case request.Get("method").Str == "initialize":
					send(`{"id":0,"result":{}}`)
				case request.Get("method").Str == "thread/read":
					asked = true
					send(`{"result":{"thread":{"id":` + request.Get("params.threadId").Raw + `,"status":{"type":"active","activeFlags":["waitingOnApproval"]}}}}`)
				}
			}
			for status := range next {
				send(fmt.Sprintf(`{"method":"thread/status/changed","params":{"threadId":"child","status":{"type":%q}}}`, status))
				send(`{"method":"thread/status/changed","params":{"threadId":"unwatched","status":{"type":"idle"}}}`)
			}
		}))
	}()
	return codexHome, next
}

func TestCodexsDaemonIsFollowedUntilItDies(t *testing.T) {
	codexHome, next := startDaemon(t)
	c := newCodex(t.Context())
	await := func(want state.ClientStatus) {
		t.Helper()
		w := state.Watch{Client: state.Client{Dir: codexHome}, Session: "codex:parent/child", Found: true}
		for tick, deadline := time.Tick(time.Millisecond), time.Now().Add(time.Minute); c.read(w).Status != want; <-tick {
			if time.Now().After(deadline) {
				t.Fatalf("the status is %v, want %v", c.read(w).Status, want)
			}
		}
	}
	await(state.ClientWaiting)
	for status, want := range map[string]state.ClientStatus{"active": state.ClientBusy, "idle": state.ClientIdle, "systemError": state.ClientFailed} {
		next <- status
		await(want)
	}
	close(next)
	await(state.ClientCrashed)
}

func TestAClientThatDiesInMidTurnHasCrashed(t *testing.T) {
	codex := exec.Command(testenv.Need(t, "cat"))
	input, err := codex.StdinPipe()
	if err = errors.Join(err, codex.Start()); err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	w := state.Watch{Client: state.Client{Dir: dir, PID: codex.Process.Pid, Transcript: filepath.Join(dir, "rollout.jsonl"), Host: state.ThisHost()}, Session: "s", Turn: "t"}
	write(t, w.Transcript, "")
	write(t, filepath.Join(dir, "sessions", strconv.Itoa(w.PID)+".json"), `{"sessionId":"s","status":"busy"}`)
	reads := func(asCodex, asClaude state.ClientStatus) {
		t.Helper()
		if a, b := newCodex(t.Context()).read(w).Status, readClaude(w).Status; a != asCodex || b != asClaude {
			t.Errorf("a new server reads %v as Codex and %v as Claude Code, want %v and %v", a, b, asCodex, asClaude)
		}
	}
	reads(state.ClientMidTurn, state.ClientBusy)
	if err := errors.Join(input.Close(), codex.Wait()); err != nil {
		t.Fatal(err)
	}
	reads(state.ClientCrashed, state.ClientCrashed)
	w.Host = "a container"
	reads(state.ClientMidTurn, state.ClientUnknown)
}
