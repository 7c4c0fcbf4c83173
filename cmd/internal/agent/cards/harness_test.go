package cards

import (
	"bytes"
	"context"
	"io"
	"net"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/tidwall/gjson"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/cards/cardstest"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/dashboard"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/live"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/prefs"
	"github.com/buddy-avatar/buddy/cmd/internal/server"
	"github.com/buddy-avatar/buddy/cmd/internal/server/servertest"
	"github.com/buddy-avatar/buddy/golden/testdata/chrometest"
)

const token = "a-token-for-tests"

func TestMain(m *testing.M) { chrometest.Main(m) }

// A site is a real server, which can be restarted at one address.
type site struct {
	*testing.T
	url   string
	token string
	store *state.Store
	stop  func()

	listener *net.TCPListener
	tab      *servertest.Tab
}

func start(t *testing.T) *site {
	t.Parallel()
	l, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	s := &site{T: t, token: token, listener: l}
	s.must(err)
	s.url = "http://" + l.Addr().String()
	s.boot()
	t.Cleanup(func() {
		s.stop()
		l.Close()
	})
	return s
}

// A lent listener stops accepting when it is closed, but keeps its port.
type lent struct{ *net.TCPListener }

func (l lent) Close() error { return l.SetDeadline(time.Now()) }

func (s *site) boot() {
	host := server.New(server.Config{})
	s.store = state.NewStore(state.Options{})
	dashboard.Mount(host)
	Mount(host, live.Mount(host, live.Config{
		Token: s.token, Store: s.store, Prefs: prefs.New(prefs.Options{Dir: s.TempDir()}), Page: dashboard.Page,
	}), s.store, func(int64) {})
	s.must(s.listener.SetDeadline(time.Time{}))
	ctx, cancel := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() { _ = host.Serve(ctx, lent{s.listener}) })
	s.stop = func() { cancel(); serving.Wait() }
}

func (s *site) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// send takes a body as JSON text or as a value.
func (s *site) send(method, path string, body any) *http.Response {
	s.Helper()
	text, ok := body.(string)
	if !ok {
		text = string(Encode(body))
	}
	request, err := http.NewRequest(method, s.url+path, bytes.NewBufferString(text))
	s.must(err)
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	s.must(err)
	s.Cleanup(func() { response.Body.Close() })
	return response
}

// call fails unless the answer has the status.
func (s *site) call(status int, method, path string, body any) reply {
	s.Helper()
	response := s.send(method, path, body)
	if response.StatusCode != status {
		s.Fatalf("%s %s: %s, want %d", method, path, response.Status, status)
	}
	return asked{s, response}.result()
}

type asked struct {
	*site
	response *http.Response
}

// ask returns once the card is open, in the session "s".
func (s *site) ask(call string, card any) asked {
	s.Helper()
	a := asked{s, s.send("POST", AskPath, object{"session": "s", "call": call, "card": card})}
	if a.response.StatusCode != http.StatusOK {
		s.Fatal(a.result().Raw)
	}
	return a
}

func (a asked) cancel() { a.response.Body.Close() }

func (a asked) result() reply {
	a.Helper()
	defer time.AfterFunc(time.Minute, a.cancel).Stop()
	text, err := io.ReadAll(a.response.Body)
	a.must(err)
	return reply{a.T, gjson.ParseBytes(text)}
}

type reply struct {
	t *testing.T
	gjson.Result
}

// has takes gjson paths and raw values in turn.
func (r reply) has(fields ...string) reply {
	r.t.Helper()
	for i := 0; i < len(fields); i += 2 {
		if got := r.Get(fields[i]).Raw; got != fields[i+1] {
			r.t.Errorf("%s is %.500s, want %s, in %.500s", fields[i], got, fields[i+1], r.Raw)
		}
	}
	return r
}

func (s *site) answer(status int, call string, answer any) reply {
	s.Helper()
	return s.call(status, "POST", "/cards/answer.json", object{"session": "s", "call": call, "answer": answer})
}

func (s *site) awaitPhase(session string, phase state.Phase) {
	s.Helper()
	servertest.Until(s, "the phase "+string(phase), func() bool {
		row, _ := s.store.Row(session)
		return row.Phase == phase
	})
}

func (s *site) signIn(tab *servertest.Tab) {
	s.tab = tab
	tab.Resize(1100, 1000, 1)
	tab.Prefer("prefers-reduced-motion", "reduce") // avatars are not the subject
	tab.Open(s.url + "/?token=" + token)
}

// beside returns a blank tab in the same profile as the one with the given context.
func (s *site) beside(ctx context.Context) *servertest.Tab {
	tab := *s.tab
	var closeTab func()
	tab.Context, closeTab = chromedp.NewContext(ctx)
	s.Cleanup(closeTab)
	return &tab
}

// show opens a card that is called by its title, and finds it on the dashboard.
func (s *site) show(title string, card object) (asked, cardstest.Card) {
	s.Helper()
	if html, ok := card["html"].(string); ok {
		card["html"] = cardstest.Probe + html
	}
	card["title"] = title
	a := s.ask(title, card)
	if s.tab == nil {
		s.signIn(servertest.NewTab(s, chrometest.Shared(s)))
	}
	c := cardstest.Card{T: s, Tab: s.tab, Title: title}
	c.Await("open")
	return a, c
}
