package mcp

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/cards"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/home"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/live"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/prefs"
	"github.com/buddy-avatar/buddy/cmd/internal/server"
	"github.com/buddy-avatar/buddy/cmd/internal/server/servertest"
)

// A client is connected to the tools, which reach a real server.
type client struct {
	*testing.T
	session *sdk.ClientSession
	store   *state.Store
	asker   *asker
	meta    sdk.Meta
}

func connect(t *testing.T, name string, wait time.Duration) *client {
	const token = "a-token-for-tests"
	c, host := &client{T: t, store: state.NewStore(state.Options{})}, server.New(server.Config{})
	routes := live.Mount(host, live.Config{Token: token, Store: c.store, Prefs: prefs.New(prefs.Options{Dir: t.TempDir()}), Page: http.NotFound})
	cards.Mount(host, routes, c.store, func(int64) {})
	t.Setenv("BUDDY_HOME", t.TempDir())
	t.Setenv("BUDDY_TOKEN", token)
	t.Setenv("BUDDY_URL", servertest.Start(t, host).URL)
	t.Setenv("CLAUDE_CODE_SESSION_ID", "inherited")

	near, far := sdk.NewInMemoryTransports()
	c.asker = &asker{lifetime: t.Context(), wait: wait}
	_, err := newServer("test", c.asker).Connect(t.Context(), far, nil)
	c.must(err)
	c.session, err = sdk.NewClient(&sdk.Implementation{Name: name}, nil).Connect(t.Context(), near, nil)
	c.must(err)
	t.Cleanup(func() { c.session.Close() })
	return c
}

func (c *client) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

// start begins a call, and returns a way to wait for its text.
func (c *client) start(ctx context.Context, tool string, arguments object) func() string {
	done := make(chan string, 1)
	go func() {
		result, err := c.session.CallTool(ctx, &sdk.CallToolParams{Meta: c.meta, Name: tool, Arguments: arguments})
		if err != nil {
			done <- "failed: " + err.Error()
			return
		}
		var text strings.Builder
		if result.IsError {
			text.WriteString("error: ")
		}
		for _, content := range result.Content {
			text.WriteString(content.(*sdk.TextContent).Text)
		}
		done <- text.String()
	}()
	return func() string { return <-done }
}

func (c *client) ask(arguments object) string { return c.start(c.Context(), "buddy_card", arguments)() }

func (c *client) request(method, path string, body any) gjson.Result {
	c.Helper()
	response, err := home.Request(c.Context(), method, path, strings.NewReader(string(cards.Encode(body))))
	c.must(err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	c.must(err)
	return gjson.ParseBytes(text)
}

// open waits until n cards are open, and returns them.
func (c *client) open(n int) (open []gjson.Result) {
	c.Helper()
	servertest.Until(c, "the cards are open", func() bool {
		open = c.request("GET", "/cards.json", nil).Get("open").Array()
		return len(open) == n
	})
	return open
}

func (c *client) answer(card gjson.Result, action string) {
	c.Helper()
	c.request("POST", "/cards/answer.json", object{"session": card.Get("session").Str, "call": card.Get("call").Str, "answer": object{"action": action}})
}

func (c *client) has(text, want string) {
	c.Helper()
	if !strings.Contains(text, want) {
		c.Errorf("got %.2000s\nwant %s in it", text, want)
	}
}

var question = object{"title": "Ship?", "html": "<p>Well?"}

func TestACardWaitsOnTheAskingSessionsRow(t *testing.T) {
	for name, want := range map[string]string{"claude-code": "claude:inherited", "codex-mcp-client": "codex:thread", "another": "ask:"} {
		t.Run(name, func(t *testing.T) {
			c := connect(t, name, 0)
			c.meta = sdk.Meta{"sessionId": "thread"}
			result := c.start(t.Context(), "buddy_card", question)
			card := c.open(1)[0]
			row, _ := c.store.Row(card.Get("session").Str)
			if !strings.HasPrefix(row.ID, want) || row.Phase != state.Waiting || row.Dir == "" || row.Source == state.SourceDSH {
				t.Errorf("want %s waiting, got %+v", want, row)
			}
			c.answer(card, "ship")
			c.has(result(), `{"ok":true,"answer":{"action":"ship",`)
		})
	}
}

func TestACardOutlivesItsCall(t *testing.T) {
	c := connect(t, "another", time.Millisecond)
	pending := c.ask(question)
	c.has(pending, "buddy status --link")
	resume := object{"resume": gjson.Get(pending, "resume").Str}
	c.has(c.ask(resume), `"pending":true`)
	c.has(c.ask(question), gjson.Get(pending, "resume").Raw)
	c.answer(c.open(1)[0], "late")
	for range 2 { // the client may have dropped the first result
		servertest.Until(t, "the answer", func() bool { return strings.Contains(c.ask(resume), `"action":"late"`) })
	}

	// The same question, once answered, is a new one. An answer that nobody comes back for goes with a later result.
	c.has(c.ask(question), `"pending":true`)
	c.answer(c.open(1)[0], "forgotten")
	servertest.Until(t, "the missed answer", func() bool {
		return strings.Contains(c.ask(object{"html": "<p>Next"}), `earlier card "Ship?": {"ok":true,"answer":{"action":"forgotten"`)
	})
}

func TestAnAnswerSurvivesAClientThatGivesUpEarly(t *testing.T) {
	c := connect(t, "another", 0)
	ctx, giveUp := context.WithCancel(t.Context())
	result := c.start(ctx, "buddy_card", question)
	card := c.open(1)[0]
	giveUp()
	c.has(result(), "failed")
	servertest.Until(t, "the call is cancelled", func() bool {
		c.asker.mu.Lock()
		defer c.asker.mu.Unlock()
		return len(c.asker.held) == 1 && !c.asker.held[0].awaited
	})
	c.answer(card, "kept")
	c.has(c.ask(question), `"action":"kept"`)
}

func TestAnUnknownClientHasTheCardsIDBeforeItCanGiveUp(t *testing.T) {
	const shortestLimit = 5 * time.Second
	for arguments, quick := range map[string]bool{`{"html": "<p>Well?"}`: true, `{"resume": "x"}`: false} {
		r := &sdk.CallToolRequest{Params: &sdk.CallToolParamsRaw{Arguments: []byte(arguments)}, Session: new(sdk.ServerSession)}
		if _, wait := identify(r); wait < shortestLimit != quick {
			t.Errorf("a call with %s lasts %v", arguments, wait)
		}
	}
}

func TestOnlyAUsersStopCancelsACard(t *testing.T) {
	for reason, want := range map[string]bool{
		": AbortError: The operation was aborted.": true, ": AbortError: user-cancel": true,
		": McpError: MCP error -32001: Request timed out": false, ": The operation was aborted due to timeout": false, "": false,
		": MCP request cancelled by caller": false,
	} {
		if got := stoppedByUser(t.Context(), errors.New("request cancelled by the peer"+reason), &heldCard{}); got != want {
			t.Errorf("%q: got %t", reason, got)
		}
	}
}

func TestTheModelIsToldWhatWentWrong(t *testing.T) {
	c := connect(t, "another", 0)
	c.has(c.ask(object{"html": 7}), `error: "html" has a JSON number`)
	c.has(c.ask(object{"resume": "x"}), `error: no card to resume`)
	c.has(c.start(t.Context(), "buddy_vitals", object{"scope": "gpu"})(), "want one of all, cpu")
	t.Setenv("BUDDY_URL", "")
	c.has(c.ask(question), `error: no server is running`)
	c.has(c.start(t.Context(), "buddy_vitals", object{"scope": "disk"})(), "Disk ")
}
