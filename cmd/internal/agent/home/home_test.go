package home

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
)

func emptyHome(t *testing.T) Dir {
	dir := t.TempDir() + "/buddy"
	t.Setenv("BUDDY_HOME", dir)
	t.Setenv("BUDDY_TOKEN", "")
	t.Setenv("BUDDY_URL", "")
	return Dir(dir)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestServersThatStartTogetherShareOnePrivateToken(t *testing.T) {
	d := emptyHome(t)
	tokens := make([]string, 8)
	var servers sync.WaitGroup
	for i := range tokens {
		servers.Go(func() { tokens[i] = must(d.EnsureToken()) })
	}
	servers.Wait()
	if tokens = slices.Compact(append(tokens, must(d.Token()))); len(tokens) != 1 || len(tokens[0]) < 26 {
		t.Errorf("the tokens are %q", tokens)
	}
	if mode := must(os.Stat(d.path("token"))).Mode(); mode != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("the token's mode is %v", mode)
	}
	t.Setenv("BUDDY_TOKEN", "mine")
	if got := must(d.EnsureToken()); got != "mine" {
		t.Errorf("got %q, want BUDDY_TOKEN", got)
	}
}

func TestATokenIsReadAsEditorsSaveIt(t *testing.T) {
	d := emptyHome(t)
	must(d.EnsureToken())
	for text, want := range map[string]string{"\uFEFFab\r\n": "ab", "\xff\xfea\x00b\x00": "ab", "\n": "", "a\nb": ""} {
		must(0, os.WriteFile(d.path("token"), []byte(text), 0o600))
		if got, err := d.EnsureToken(); got != want || (err != nil) != (want == "") {
			t.Errorf("%q gives %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestTheFirstLivingServerIsTheOne(t *testing.T) {
	d := emptyHome(t)
	forgetFirst, forgetSecond := must(d.Record("http://first", 1)), must(d.Record("http://second", 2))
	defer must(d.Record("http://hosted", Unlisted))()
	forgetDemo := must(d.Record("http://demo", LastResort))
	first := must(d.Address())
	forgetFirst()
	second := must(d.Address())
	forgetSecond()
	third := must(d.Address())
	forgetDemo()
	if _, err := d.Address(); first != "http://first" || second != "http://second" || third != "http://demo" || !errors.Is(err, ErrNoServer) {
		t.Errorf("got %s, then %s, then %s, then %v", first, second, third, err)
	}
}

func TestTheTokenGoesToTheLivingServerAlone(t *testing.T) {
	d := emptyHome(t)
	must(d.EnsureToken())
	stranger := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Errorf("a stranger was sent %s", r.URL)
	}))
	defer stranger.Close()

	// What a killed server leaves behind, its port now another's.
	must(0, os.Mkdir(d.path("servers"), 0o700))
	must(0, errors.Join(os.WriteFile(d.path("servers/1.url"), []byte(stranger.URL), 0o600), os.WriteFile(d.path("servers/1.lock"), nil, 0o600)))
	if err := Send(t.Context()); !errors.Is(err, ErrNoServer) {
		t.Errorf("a stale record gave %v", err)
	}

	redirector := httptest.NewServer(http.RedirectHandler(stranger.URL, http.StatusTemporaryRedirect))
	defer redirector.Close()
	defer must(d.Record(redirector.URL, 1))()
	if err := Send(t.Context()); err == nil || !strings.Contains(err.Error(), "307") {
		t.Errorf("a redirect gave %v", err)
	}
	if left := d.records(); len(left) != 1 {
		t.Errorf("the stale record was not cleared: %v", left)
	}
}

func TestABareURLGetsTheTokenOnlyIfItIsOfThisHome(t *testing.T) {
	d := emptyHome(t)
	token, got := must(d.EnsureToken()), make(chan string, 1)
	site := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { got <- r.Header.Get("Authorization") }))
	defer site.Close()
	t.Setenv("BUDDY_URL", strings.Replace(site.URL, "127.0.0.1", "localhost", 1)+"/")
	if err := Send(t.Context()); err == nil || !strings.Contains(err.Error(), "set BUDDY_TOKEN") || len(got) > 0 {
		t.Fatalf("a stranger's URL gave %v, and %d requests", err, len(got))
	}

	forget := must(d.Record(site.URL, Unlisted))
	if err := Send(t.Context()); err != nil || <-got != "Bearer "+token {
		t.Errorf("the home's own server did not get the token: %v", err)
	}
	forget()
	t.Setenv("BUDDY_TOKEN", "theirs")
	if err := Send(t.Context()); err != nil || <-got != "Bearer theirs" {
		t.Errorf("another server did not get its own token: %v", err)
	}
}

func TestTheOutboxKeepsTheLastWordOnEachSubject(t *testing.T) {
	d := emptyHome(t)
	if err := Leave("a"); err == nil {
		t.Error("a home was made although no server has run")
	}
	must(0, os.MkdirAll(d.path("outbox"), 0o700))
	for i := range maxOutbox {
		must(0, os.WriteFile(d.path(fmt.Sprintf("outbox/%019d.jsonl", i)), nil, 0o600))
	}
	for _, m := range []state.Message{{Session: "a", Type: "old"}, {Session: "b", Type: "only"}, {Session: "a", Type: "new"}} {
		must(0, Leave(m.Session, m))
	}
	var left []byte
	for _, batch := range d.Outbox() {
		left = append(left, must(os.ReadFile(string(batch)))...)
	}
	if want := `{"session":"b","type":"only"}` + "\n" + `{"session":"a","type":"new"}` + "\n"; string(left) != want || len(d.Outbox()) > maxOutbox {
		t.Errorf("%d batches hold %s", len(d.Outbox()), left)
	}
}
