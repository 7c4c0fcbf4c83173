package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"
)

// A refusal is an error that is the client's, with its status.
type refusal struct {
	error
	status int
}

func badRequest(err error) error { return refusal{err, http.StatusBadRequest} }

// cached returns the handler of a route whose answers depend on the URL alone.
// It calls plan only for those that it does not hold.
func (s *Server) cached(route string, plan func(*http.Request) (job, error)) http.Handler {
	hits, misses := s.metrics.requests.WithLabelValues(route, "hit"), s.metrics.requests.WithLabelValues(route, "miss")
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		k := key{r.URL.Path, r.URL.RawQuery, isText(r.URL.Path) && acceptsGzip(r.Header.Get("Accept-Encoding"))}
		if a := s.cache.get(k); a != nil {
			hits.Inc()
			s.send(w, r, a)
			return
		}
		a, err := s.miss(r, k, route, plan)
		if err != nil {
			s.metrics.requests.WithLabelValues(route, s.refuse(w, r, err)).Inc()
			return
		}
		misses.Inc()
		s.send(w, r, a)
	})
}

func (s *Server) miss(r *http.Request, k key, route string, plan func(*http.Request) (job, error)) (*answer, error) {
	if len(k.query) > maxQueryBytes {
		return nil, refusal{fmt.Errorf("the query is longer than %d bytes", maxQueryBytes), http.StatusRequestURITooLong}
	}
	var j job
	if err := s.planning.run(r.Context(), func() (err error) { j, err = plan(r); return err }); err != nil {
		return nil, err
	}
	if err := j.cost.check(); err != nil {
		return nil, badRequest(err)
	}
	lane := s.light
	if j.cost.isHeavy() {
		lane = s.heavy
	}
	// The copies hold on to no more of the request than the cache counts.
	k.path, k.query = strings.Clone(k.path), strings.Clone(k.query)
	return s.cache.fill(r.Context(), k, func(ctx context.Context) (a *answer, err error) {
		err = lane.run(ctx, func() error {
			start := time.Now()
			if a, err = j.draw(ctx, k, s.sending.Load() > maxSendingBytes); err == nil {
				s.metrics.renders.WithLabelValues(route).Observe(time.Since(start).Seconds())
				s.log.Debug("rendered", "path", k.path, "bytes", a.size(), "took", time.Since(start))
			}
			return err
		})
		return a, err
	})
}

// send counts a large answer once for as long as anyone is reading it, since
// until then evicting it frees nothing.
func (s *Server) send(w http.ResponseWriter, r *http.Request, a *answer) {
	if size := a.size(); size > largeBytes {
		if a.senders.Add(1) == 1 {
			s.sending.Add(size)
		}
		defer func() {
			if a.senders.Add(-1) == 0 {
				s.sending.Add(-size)
			}
		}()
	}
	a.send(w, r)
}

// refuse answers with an error, and returns the outcome's name for the metrics.
func (s *Server) refuse(w http.ResponseWriter, r *http.Request, err error) (outcome string) {
	w.Header().Set("Access-Control-Allow-Origin", "*")
	w.Header().Set("Cache-Control", "no-store")
	if refused, ok := errors.AsType[refusal](err); ok {
		s.log.Debug("refused", "path", r.URL.Path, "error", refused.error)
		http.Error(w, refused.Error(), refused.status)
		return "refused"
	}
	switch {
	case r.Context().Err() != nil:
		w.WriteHeader(http.StatusServiceUnavailable) // lest one that only half closed take silence for 200
		return "abandoned"
	case errors.Is(err, errBusy):
		w.Header().Set("Retry-After", "1")
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return "busy"
	}
	s.log.Error("render failed", "path", r.URL.Path, "error", err)
	http.Error(w, "the picture could not be drawn", http.StatusInternalServerError)
	return "failed"
}
