package server

import (
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/buddy-avatar/buddy/cmd/picture/web"
)

// newMeasuredHandler returns the picture routes, and the route for their metrics.
func newMeasuredHandler(o web.Options) (pictures *web.Handler, metrics http.Handler) {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	requests := add.NewCounterVec(prometheus.CounterOpts{
		Name: "buddy_requests_total", Help: "Requests by route and outcome: hit, miss, refused, busy, abandoned or failed.",
	}, []string{"route", "outcome"})
	renders := add.NewHistogramVec(prometheus.HistogramOpts{
		Name: "buddy_render_seconds", Help: "Time taken by finished renders, without their wait.",
		Buckets: prometheus.ExponentialBuckets(0.001, 4, 8),
	}, []string{"route"})
	o.OnRequest = func(route, outcome string) { requests.WithLabelValues(route, outcome).Inc() }
	o.OnRender = func(route string, took time.Duration) { renders.WithLabelValues(route).Observe(took.Seconds()) }
	pictures = web.NewHandler(&o)

	gauge := func(name, help string, read func(web.Stats) int64) {
		add.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(read(pictures.Stats())) })
	}
	gauge("buddy_cache_bytes", "Size of the answers kept.", func(s web.Stats) int64 { return s.CacheBytes })
	gauge("buddy_sending_bytes", "Size of the large answers being read.", func(s web.Stats) int64 { return s.SendingBytes })
	gauge("buddy_renders_pending", "Renders running or waiting.", func(s web.Stats) int64 { return s.Renders })
	return pictures, promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4})
}
