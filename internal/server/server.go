// Package server wires the webhook, the queue, the store and the engine together.
package server

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"sync"
	"time"

	"github.com/VictoriaMetrics/metrics"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/internal/blob"
	"github.com/repro-project/repro/internal/config"
	"github.com/repro-project/repro/internal/queue"
	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/webhook"
)

// The lanes. GitHub asks that writes be sent one at a time, so posts have one worker.
const (
	laneEvents = "events"
	laneRuns   = "runs"
	lanePosts  = "posts"

	eventWorkers = 4
	defaultGrace = 20 * time.Second
)

// Engine runs reports and scripts.
type Engine struct {
	Run    func(ctx context.Context, report string, options repro.Options) (*script.Result, error)
	Replay func(ctx context.Context, stored *script.Script, options repro.Options) (*script.Result, error)
}

// Server is one process's part in the service. Set its fields before Work.
type Server struct {
	Config *config.Config
	Store  *store.Store
	Blobs  blob.Store
	// GitHub is needed when the configuration has repositories.
	GitHub *webhook.GitHub
	Engine Engine
	// Base holds the options that no repository sets: the browser, the models and the limits.
	Base repro.Options
	// Browsers is how many runs this process does at once. It may be 0.
	Browsers int
	// Lease and Grace are those of queue.Shift.
	Lease, Grace time.Duration

	queue   *queue.Queue
	log     *slog.Logger
	metrics *metrics.Set
	intake  intake
	// obeying keeps the event workers from all standing ahead of a delivery in the line for SQLite's one connection.
	obeying sync.Mutex
}

// Open connects to the database and the bucket. It starts nothing.
func Open(ctx context.Context, c *config.Config, log *slog.Logger) (*Server, error) {
	s := &Server{
		Config: c, Blobs: blob.Store{Dir: filepath.Join(c.Data, "runs")}, Engine: Engine{repro.Run, repro.Replay},
		Browsers: 1, Grace: defaultGrace, log: log, metrics: metrics.NewSet(),
	}
	var err error
	if b := c.S3; b != nil {
		settings := blob.S3{Endpoint: b.Endpoint, Region: b.Region, Bucket: b.Bucket, AccessKey: string(b.AccessKey), SecretKey: string(b.SecretKey)}
		if s.Blobs.Bucket, err = blob.Connect(ctx, settings); err != nil {
			return nil, err
		}
	}
	if s.Store, err = store.Open(ctx, string(c.Database)); err != nil {
		return nil, err
	}
	if s.queue, err = queue.Open(ctx, s.Store, log); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	queue.Handle(s.queue, patiently(s, s.handleEvent))
	queue.Handle(s.queue, s.handleRun)
	queue.Handle(s.queue, patiently(s, s.handlePost))
	queue.Handle(s.queue, s.handleNotice)
	queue.Handle(s.queue, patiently(s, s.handleChore))
	return s, nil
}

// Close ends the connections.
func (s *Server) Close() error { return s.Store.Close() }

// Work does jobs, and starts the periodic ones, until ctx ends and the jobs at hand have ended or been put back.
func (s *Server) Work(ctx context.Context) {
	lanes := map[string]int{laneEvents: eventWorkers, lanePosts: 1}
	if s.Browsers > 0 {
		lanes[laneRuns] = s.Browsers
	}
	ticking := make(chan struct{})
	go func() {
		defer close(ticking)
		s.keepTime(ctx)
	}()
	s.queue.Work(ctx, queue.Shift{Lanes: lanes, Lease: s.Lease, Grace: s.Grace})
	<-ticking
}

// patiently makes a job wait out GitHub's rate limits without using up its attempts.
func patiently[J queue.Job](s *Server, work func(context.Context, J, queue.Attempt) error) func(context.Context, J, queue.Attempt) error {
	return func(ctx context.Context, job J, attempt queue.Attempt) error {
		err := work(ctx, job, attempt)
		if wait, limited := webhook.RateLimited(err); limited {
			s.log.Warn("waiting out GitHub's rate limit", "kind", job.Kind(), "seconds", int(wait.Seconds()))
			s.metrics.GetOrCreateCounter("repro_rate_limits_total").Inc()
			return queue.Later(wait)
		}
		if webhook.Gone(err) {
			s.log.Info("the issue is gone", "kind", job.Kind())
			return nil
		}
		return err
	}
}

// pause waits, and reports false if ctx ended first.
func pause(ctx context.Context, length time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(length):
		return true
	}
}
