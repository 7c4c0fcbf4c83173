package web

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/sprite"
)

// A gate is a route whose renders last until it is opened.
type gate struct {
	*Handler
	open               chan struct{}
	started, abandoned atomic.Int32
	clients            sync.WaitGroup
}

func newGate(c cost) *gate {
	g := &gate{Handler: NewHandler(nil), open: make(chan struct{})}
	g.mux.Handle("GET /gate", g.route("gate", func(*http.Request) (job, error) {
		return job{contentType: "image/png", cost: c, write: func(ctx context.Context, w io.Writer) error {
			g.started.Add(1)
			select {
			case <-g.open:
			case <-ctx.Done():
				g.abandoned.Add(1)
			}
			_, err := io.WriteString(w, "drawn")
			return err
		}}, nil
	}))
	return g
}

// ask starts a request, and returns once it can get no further.
func (g *gate) ask(ctx context.Context, query string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	g.clients.Go(func() { g.ServeHTTP(w, httptest.NewRequestWithContext(ctx, http.MethodGet, "/gate?"+query, nil)) })
	synctest.Wait()
	return w
}

func (g *gate) finish() {
	close(g.open)
	g.clients.Wait()
}

func TestSimultaneousEqualRequestsShareARenderThatOutlivesTheFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := newGate(cost{})
		first, leave := context.WithCancel(t.Context())
		g.ask(first, "a")
		var answers []*httptest.ResponseRecorder
		for range 50 {
			answers = append(answers, g.ask(t.Context(), "a"))
		}
		leave()
		synctest.Wait()
		g.finish()
		for _, w := range answers {
			if w.Body.String() != "drawn" {
				t.Fatalf("an answer is %d %q", w.Code, w.Body)
			}
		}
		if g.started.Load() != 1 || g.abandoned.Load() != 0 {
			t.Errorf("%d renders, %d abandoned; want 1 and 0", g.started.Load(), g.abandoned.Load())
		}
	})
}

func TestWorkIsAbandonedWhenItsClientsLeave(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := newGate(cost{side: maxSide, frames: 1})
		running, leaveRunning := context.WithCancel(t.Context())
		queued, leaveQueued := context.WithCancel(t.Context())
		g.ask(running, "a")
		g.ask(queued, "b")
		leaveQueued()
		synctest.Wait()
		leaveRunning()
		synctest.Wait()
		if g.started.Load() != 1 || g.abandoned.Load() != 1 || g.heavy.admitted.Load() != 0 || g.cache.size() != 0 {
			t.Errorf("%d started, %d abandoned, %d pending, %d bytes kept", g.started.Load(), g.abandoned.Load(), g.heavy.admitted.Load(), g.cache.size())
		}
		w := g.ask(t.Context(), "a")
		g.finish()
		if w.Body.String() != "drawn" {
			t.Errorf("asked again, the answer is %d %q", w.Code, w.Body)
		}
	})
}

func TestAFullQueueAnswers503WhileSmallRequestsPass(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := newGate(cost{side: maxSide, frames: 1})
		var last *httptest.ResponseRecorder
		for i := range 1 + maxHeavyQueue {
			last = g.ask(t.Context(), strconv.Itoa(i))
		}
		if w := g.ask(t.Context(), "more"); w.Code != http.StatusServiceUnavailable || w.Header().Get("Retry-After") == "" {
			t.Errorf("status %d with %v", w.Code, w.Header())
		}
		if w := get(g.Handler, "/v1/avatar.svg"); w.Code != http.StatusOK {
			t.Errorf("a small request has status %d", w.Code)
		}
		g.finish()
		if last.Body.String() != "drawn" {
			t.Errorf("the last in the queue got %d %q", last.Code, last.Body)
		}
	})
}

func TestALongWaitAnswers503BeforeTheConnectionTimesOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := newGate(cost{side: maxSide, frames: 1})
		g.ask(t.Context(), "slow")
		w := g.ask(t.Context(), "behind")
		time.Sleep(time.Minute - time.Second)
		g.finish()
		if w.Code != http.StatusServiceUnavailable || w.Header().Get("Retry-After") == "" {
			t.Errorf("status %d with %v", w.Code, w.Header())
		}
	})
}

func TestHugeSVGFramesDoNotHoldUpAWidgets(t *testing.T) {
	for set, want := range map[string]bool{"blob_72_288_30": false, "blob_2048_8192_30": false, "blob_2048_8192_120": true} {
		j, err := NewHandler(nil).planSprite(httptest.NewRequest(http.MethodGet, "/v1/sprites/"+sprite.Version()+"/"+set+"/done/loop.svg", nil))
		if err != nil || j.cost.isHeavy() != want {
			t.Errorf("%s: heavy is %v (%v)", set, !want, err)
		}
	}
}

// withFiller adds a route that answers with as many bytes as the query's first number.
func withFiller(s *Handler) *Handler {
	s.mux.Handle("GET /filler", s.route("filler", func(r *http.Request) (job, error) {
		return job{contentType: "image/png", write: func(_ context.Context, w io.Writer) error {
			number, _, _ := strings.Cut(r.URL.RawQuery, "-")
			n, _ := strconv.Atoi(number)
			_, err := w.Write(make([]byte, n))
			return err
		}}, nil
	}))
	return s
}

func TestAFloodStaysWithinTheCacheAndSparesWhatIsInUse(t *testing.T) {
	const limit = 1 << 20
	s := withFiller(NewHandler(&Options{CacheBytes: limit}))
	get(s, "/filler?5000")
	get(s, "/filler?5000")
	for i := range 300 {
		get(s, fmt.Sprintf("/filler?%d-%d", i*997, i))
		if size := s.cache.size(); size > limit {
			t.Fatalf("the cache holds %d bytes", size)
		}
		if i%4 == 0 && s.cache.get(key{path: "/filler", query: "5000", cast: s.cast.Load()}) == nil {
			t.Fatalf("the answer in use was evicted after %d others", i)
		}
	}
}

func TestAnAnswerTooLargeIsRefused(t *testing.T) {
	w := get(withFiller(NewHandler(nil)), "/filler?"+strconv.Itoa(maxBodyBytes+1))
	if w.Code != http.StatusBadRequest || !strings.Contains(w.Body.String(), "too large") {
		t.Errorf("status %d, %.100q", w.Code, w.Body)
	}
}

// A stalledReader takes nothing until it is released.
type stalledReader struct {
	*httptest.ResponseRecorder
	release chan struct{}
}

func (r stalledReader) Write(p []byte) (int, error) {
	<-r.release
	return len(p), nil
}

func TestSlowReadersCannotPileUpAnswers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, release := withFiller(NewHandler(nil)), make(chan struct{})
		get(s, "/v1/avatar.svg")
		for i := range 20 {
			go s.ServeHTTP(stalledReader{httptest.NewRecorder(), release}, httptest.NewRequest(http.MethodGet, fmt.Sprintf("/filler?%d-%d", 8<<20, i), nil))
			synctest.Wait()
		}
		if held := s.sending.Load(); held < maxSendingBytes || held > maxSendingBytes+8<<20 {
			t.Errorf("readers hold %d bytes", held)
		}
		for _, target := range []string{"/v1/avatar.svg", "/v1/avatar.svg?size=24"} {
			if w := get(s, target); w.Code != http.StatusOK {
				t.Errorf("meanwhile %s has status %d", target, w.Code)
			}
		}
		close(release)
		synctest.Wait()
		if w := get(s, "/filler?1000000"); w.Code != http.StatusOK || s.sending.Load() != 0 {
			t.Errorf("afterwards: status %d, %d bytes held", w.Code, s.sending.Load())
		}
	})
}

func TestAPanickingRenderIsA500(t *testing.T) {
	s := withFiller(NewHandler(nil))
	s.mux.Handle("GET /broken", s.route("broken", func(*http.Request) (job, error) {
		return job{write: func(context.Context, io.Writer) error { panic("broken") }}, nil
	}))
	if broken, next := get(s, "/broken"), get(s, "/filler?1"); broken.Code != http.StatusInternalServerError || next.Code != http.StatusOK {
		t.Errorf("statuses %d and then %d", broken.Code, next.Code)
	}
}
