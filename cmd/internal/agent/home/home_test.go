package home

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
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

func TestTheNewestLivingServerIsTheOne(t *testing.T) {
	d := emptyHome(t)
	forgetOld, forgetNew := must(d.Record("http://old", false)), must(d.Record("http://new", false))
	forgetDemo := must(d.Record("http://demo", true))
	first := must(d.Address())
	forgetNew()
	second := must(d.Address())
	forgetOld()
	third := must(d.Address())
	forgetDemo()
	if _, err := d.Address(); first != "http://new" || second != "http://old" || third != "http://demo" || !errors.Is(err, errNoServer) {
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
	if err := Send(t.Context()); !errors.Is(err, errNoServer) {
		t.Errorf("a stale record gave %v", err)
	}

	redirector := httptest.NewServer(http.RedirectHandler(stranger.URL, http.StatusTemporaryRedirect))
	defer redirector.Close()
	defer must(d.Record(redirector.URL, false))()
	if err := Send(t.Context()); err == nil || !strings.Contains(err.Error(), "307") {
		t.Errorf("a redirect gave %v", err)
	}
	if left := d.records(); len(left) != 1 {
		t.Errorf("the stale record was not cleared: %v", left)
	}
}
