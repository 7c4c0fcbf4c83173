package server

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

type metrics struct {
	registry *prometheus.Registry
	requests *prometheus.CounterVec
	renders  *prometheus.HistogramVec
}

func newMetrics(s *Server) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	gauge := func(name, help string, read func() int64) {
		add.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(read()) })
	}
	gauge("buddy_cache_bytes", "Size of the answers kept.", s.cache.size)
	gauge("buddy_sending_bytes", "Size of the large answers being read.", s.sending.Load)
	gauge("buddy_renders_pending", "Renders running or waiting.", func() int64 { return s.light.admitted.Load() + s.heavy.admitted.Load() })
	return &metrics{
		registry: registry,
		requests: add.NewCounterVec(prometheus.CounterOpts{
			Name: "buddy_requests_total", Help: "Requests by route and outcome: hit, miss, refused, busy, abandoned or failed.",
		}, []string{"route", "outcome"}),
		renders: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "buddy_render_seconds", Help: "Time taken by finished renders, without their wait.",
			Buckets: prometheus.ExponentialBuckets(0.001, 4, 8),
		}, []string{"route"}),
	}
}

func (m *metrics) handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4})
}
