package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/response"
)

// A refusal is an error that is the client's, with its status.
type refusal struct {
	error
	status int
}

func badRequest(err error) error { return refusal{err, http.StatusBadRequest} }

// route returns the handler of a route whose answers depend on the URL alone.
func (h *Handler) route(name string, plan func(*http.Request) (job, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		isText := strings.HasSuffix(r.URL.Path, ".svg") || strings.HasSuffix(r.URL.Path, ".json")
		h.serve(w, r, key{path: r.URL.Path, query: r.URL.RawQuery, gzip: isText && response.AcceptsGzip(r)}, name, plan)
	})
}

// serve calls plan only for an answer that it does not hold.
func (h *Handler) serve(w http.ResponseWriter, r *http.Request, k key, route string, plan func(*http.Request) (job, error)) {
	k.cast = h.cast.Load()
	a, outcome := h.cache.get(k), "hit"
	if a == nil {
		var err error
		if a, err = h.miss(r, k, route, plan); err != nil {
			outcome = h.refuse(w, r, k, err)
		} else {
			outcome = "miss"
		}
	}
	if h.options.OnRequest != nil {
		h.options.OnRequest(route, outcome)
	}
	if a != nil {
		h.send(w, r, a)
	}
}

// admit plans a job in its turn, and refuses one that is past the limits.
func (h *Handler) admit(ctx context.Context, query string, plan func() (job, error)) (j job, err error) {
	if len(query) > maxQueryBytes {
		return j, refusal{fmt.Errorf("the query is longer than %d bytes", maxQueryBytes), http.StatusRequestURITooLong}
	}
	if err := h.planning.run(ctx, func() (err error) { j, err = plan(); return err }); err != nil {
		return j, err
	}
	if err := j.cost.check(); err != nil {
		return j, badRequest(err)
	}
	return j, nil
}

func (h *Handler) miss(r *http.Request, k key, route string, plan func(*http.Request) (job, error)) (*answer, error) {
	j, err := h.admit(r.Context(), k.query, func() (job, error) { return plan(r) })
	if err != nil {
		return nil, err
	}
	lane := h.light
	if j.cost.isHeavy() {
		lane = h.heavy
	}
	// The copies hold on to no more of the request than the cache counts.
	k.path, k.query = strings.Clone(k.path), strings.Clone(k.query)
	return h.cache.fill(r.Context(), k, func(ctx context.Context) (a *answer, err error) {
		err = lane.run(ctx, func() error {
			start := time.Now()
			if a, err = j.draw(ctx, k, h.sending.Load() > maxSendingBytes); err == nil {
				if h.options.OnRender != nil {
					h.options.OnRender(route, time.Since(start))
				}
				h.options.Log.Debug("rendered", "path", k.path, "bytes", a.Size(), "took", time.Since(start))
			}
			return err
		})
		return a, err
	})
}

// send counts a large answer once for as long as anyone is reading it, since
// until then evicting it frees nothing.
func (h *Handler) send(w http.ResponseWriter, r *http.Request, a *answer) {
	if size := a.Size(); size > largeBytes {
		if a.readers.Add(1) == 1 {
			h.sending.Add(size)
		}
		defer func() {
			if a.readers.Add(-1) == 0 {
				h.sending.Add(-size)
			}
		}()
	}
	a.Send(w, r)
}

// refuse answers with an error, and returns the outcome's name for the metrics.
func (h *Handler) refuse(w http.ResponseWriter, r *http.Request, k key, err error) (outcome string) {
	if k.id == "" {
		response.Shared.AllowOrigins(w.Header())
	}
	w.Header().Set("Cache-Control", "no-store")
	if refused, ok := errors.AsType[refusal](err); ok {
		h.options.Log.Debug("refused", "path", r.URL.Path, "error", refused.error)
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
	h.options.Log.Error("render failed", "path", r.URL.Path, "error", err)
	http.Error(w, "the picture could not be drawn", http.StatusInternalServerError)
	return "failed"
}
