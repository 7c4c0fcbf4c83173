package main

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/cards"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/live"
)

func TestAskSendsAFileHoweverItWasSavedAndPrintsTheAnswer(t *testing.T) {
	const result = `{"ok":true,"answer":{"action":"ship","payload":{"fields":{"a":"<b>"}},"state":null,"comments":[]}}` + "\n"
	sent := make(chan cards.Request, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request cards.Request
		if err := live.ReadObject(r, cards.MaxRequestBytes, &request); err != nil {
			t.Error(err)
		}
		sent <- request
		fmt.Fprint(w, result)
	}))
	defer server.Close()
	t.Setenv("BUDDY_HOME", t.TempDir())
	t.Setenv("BUDDY_URL", server.URL)
	t.Setenv("BUDDY_TOKEN", "a-token-for-tests")

	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("<p>发布\r\n")
	for _, file := range []string{"<p>发布", wide, "\ufeff\r\n" + `{"html": "<p>发布", "title": "Old"}`, `{"HTML": "<p>发布", "Title": "Old"}`} {
		var out bytes.Buffer
		cmd := askCommand()
		cmd.SetArgs([]string{"-", "--title", "New", "--action", "ship=Ship, now"})
		cmd.SetIn(strings.NewReader(file))
		cmd.SetOut(&out)
		if err := cmd.ExecuteContext(t.Context()); err != nil {
			t.Fatalf("%q: %v", file, err)
		}
		const want = `{"html":"<p>发布","title":"New","height":320,"actions":[{"id":"ship","label":"Ship, now"}],"timeoutMs":600000}`
		if card := string((<-sent).Card); card != want || out.String() != result {
			t.Errorf("%q: sent %s and printed %s", file, card, &out)
		}
	}
}
