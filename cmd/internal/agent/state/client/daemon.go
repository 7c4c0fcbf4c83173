package client

import (
	"context"
	"encoding/json"
	"maps"
	"net"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/tidwall/gjson"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
)

const (
	redialGap       = 500 * time.Millisecond
	daemonTimeout   = 2 * time.Second
	maxMessageBytes = 16 << 20
)

// hello asks the daemon to leave out the notices that hold prompts and outputs. Any that still come are dropped.
const hello = `{"id": 0, "method": "initialize", "params": {"clientInfo": {"name": "buddy", "version": "1"}, "capabilities": {"optOutNotificationMethods": [
	"thread/started", "thread/name/updated", "turn/started", "turn/completed", "turn/diff/updated", "item/started", "item/completed", "item/agentMessage/delta",
	"item/reasoning/textDelta", "item/reasoning/summaryTextDelta", "item/commandExecution/outputDelta", "hook/started", "hook/completed"]}}}`

// A daemon is Codex's app server, which speaks JSON-RPC over a WebSocket on a Unix socket.
type daemon struct {
	leave context.CancelFunc

	mu      sync.Mutex
	threads map[string]state.Reading // those that are watched
	ask     func(thread string)      // nil while there is no connection
	down    bool                     // nothing listens on the socket
}

func socketPath(codexHome string) string {
	return filepath.Join(codexHome, "app-server-control", "app-server-control.sock")
}

// joinDaemon stays connected, or keeps trying, until the daemon is left.
func joinDaemon(ctx context.Context, codexHome string) *daemon {
	d := &daemon{threads: map[string]state.Reading{}}
	ctx, d.leave = context.WithCancel(ctx)
	go func() {
		for isLocal(codexHome) && ctx.Err() == nil {
			d.listen(ctx, socketPath(codexHome))
			time.Sleep(redialGap)
		}
	}()
	return d
}

// status is ClientCrashed for a thread that the daemon does not run, which may also mean that it never did.
func (d *daemon) status(thread string) state.Reading {
	d.mu.Lock()
	defer d.mu.Unlock()
	r, known := d.threads[thread]
	if d.threads[thread] = r; !known && d.ask != nil {
		go d.ask(thread)
	}
	if d.down {
		return state.Reading{Status: state.ClientCrashed}
	}
	return r
}

func (d *daemon) keepOnly(threads []string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	maps.DeleteFunc(d.threads, func(id string, _ state.Reading) bool { return !slices.Contains(threads, id) })
}

// reset forgets every status, so that each is asked for anew.
func (d *daemon) reset(ask func(thread string), down bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	clear(d.threads)
	d.ask, d.down = ask, down
}

func (d *daemon) listen(ctx context.Context, socket string) {
	// The link's target is what fits the limit on a socket's path.
	target, _ := filepath.EvalSymlinks(socket) // without one the dial fails
	conn, err := net.DialTimeout("unix", target, daemonTimeout)
	if d.reset(nil, err != nil); err != nil {
		return
	}
	defer conn.Close()
	defer d.reset(nil, false)
	transport := &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) { return conn, nil }}
	ws, _, err := websocket.Dial(ctx, "ws://localhost/", &websocket.DialOptions{HTTPClient: &http.Client{Transport: transport, Timeout: daemonTimeout}}) //nolint:bodyclose // the library closes it
	if err != nil {
		return
	}
	defer func() { _ = ws.CloseNow() }() // it is given up either way
	ws.SetReadLimit(maxMessageBytes)
	send := func(message []byte) { _ = ws.Write(ctx, websocket.MessageText, message) } // the next read fails too
	for send([]byte(hello)); ; {
		_, text, err := ws.Read(ctx)
		if err != nil {
			return
		}
		switch message := gjson.ParseBytes(text); {
		case message.Get("method").Str == "thread/status/changed":
			d.note(message.Get("params.threadId").Str, message.Get("params.status"))
		case message.Get("result.thread").Exists():
			d.note(message.Get("result.thread.id").Str, message.Get("result.thread.status"))
		case message.Get("result").Exists():
			send([]byte(`{"method": "initialized"}`))
			d.reset(func(thread string) {
				request, _ := json.Marshal(map[string]any{"id": thread, "method": "thread/read", "params": map[string]string{"threadId": thread}}) // strings encode
				send(request)
			}, false)
		}
	}
}

func (d *daemon) note(thread string, status gjson.Result) {
	r := state.Reading{Since: time.Now().UnixMilli()}
	switch kind := status.Get("type").Str; {
	case kind == "active" && status.Get(`activeFlags.#(%"waiting*")`).Exists():
		r.Status = state.ClientWaiting
	case kind == "active":
		r.Status = state.ClientBusy
	case kind == "idle":
		r.Status = state.ClientIdle
	case kind == "systemError":
		r.Status = state.ClientFailed
	case kind == "notLoaded":
		r.Status = state.ClientCrashed
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if _, watched := d.threads[thread]; watched {
		d.threads[strings.Clone(thread)] = r // not a slice of the message, which would keep it
	}
}
