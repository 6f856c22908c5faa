package server

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/VictoriaMetrics/metrics"

	"github.com/repro-project/repro/webhook"
)

const (
	// readLimit is above the 10 seconds after which GitHub gives a delivery up.
	readLimit  = 15 * time.Second
	idleLimit  = 2 * time.Minute
	drainLimit = 5 * time.Second
)

// Public returns what may face the internet: /webhook and /healthz, and nothing else.
func (s *Server) Public(secret string) (http.Handler, error) {
	deliveries, err := webhook.NewHandler(secret, s)
	if err != nil {
		return nil, err
	}
	seconds := s.metrics.GetOrCreatePrometheusHistogram("repro_delivery_seconds")
	mux := http.NewServeMux()
	mux.HandleFunc("POST /webhook", func(w http.ResponseWriter, r *http.Request) {
		defer seconds.UpdateDuration(time.Now())
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(readLimit)) // a real connection has one
		deliveries.ServeHTTP(counted{w, s.metrics}, r)
	})
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, r *http.Request) {
		if err := s.Store.Pool.PingContext(r.Context()); err != nil {
			http.Error(w, "the database does not answer", http.StatusServiceUnavailable)
			return
		}
		_, _ = fmt.Fprintln(w, "ok")
	})
	return mux, nil
}

// counted counts the webhook's answers by their status.
type counted struct {
	http.ResponseWriter
	metrics *metrics.Set
}

func (c counted) WriteHeader(status int) {
	c.metrics.GetOrCreateCounter(fmt.Sprintf(`repro_deliveries_total{status="%d"}`, status)).Inc()
	c.ResponseWriter.WriteHeader(status)
}

// Metrics answers in Prometheus's text format. Jobs, runs and workers are counted in the database, so they cover every machine.
func (s *Server) Metrics(w http.ResponseWriter, r *http.Request) {
	jobs, badJobs := s.Store.Jobs(r.Context())
	runs, badRuns := s.Store.Verdicts(r.Context())
	workers, badWorkers := s.Store.Workers(r.Context())
	if err := errors.Join(badJobs, badRuns, badWorkers); err != nil {
		s.log.Error("the metrics could not be read", "error", err)
		http.Error(w, "the database does not answer", http.StatusServiceUnavailable)
		return
	}
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	s.metrics.WritePrometheus(w)
	for _, t := range jobs {
		metrics.WriteGaugeUint64(w, fmt.Sprintf("repro_jobs{kind=%q,state=%q}", t.Kind, t.State), uint64(t.Count))
	}
	for _, t := range runs {
		metrics.WriteCounterUint64(w, fmt.Sprintf("repro_runs_total{kind=%q,verdict=%q}", t.Kind, t.State), uint64(t.Count))
	}
	metrics.WriteGaugeUint64(w, "repro_workers", uint64(workers))
	metrics.WriteProcessMetrics(w)
}

// Serve answers on the listener until ctx ends, and then lets the requests at hand finish.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{Handler: handler, ReadHeaderTimeout: readLimit, IdleTimeout: idleLimit}
	ended := make(chan error, 1)
	go func() { ended <- server.Serve(listener) }()
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
	}
	draining, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainLimit)
	defer cancel()
	if server.Shutdown(draining) != nil {
		return server.Close()
	}
	return nil
}
