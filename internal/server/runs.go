package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/internal/config"
	"github.com/repro-project/repro/internal/egress"
	"github.com/repro-project/repro/internal/queue"
	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/plan"
	"github.com/repro-project/repro/script"
)

const (
	// startAttempts is how often a run is tried when it cannot begin, as when the model's server is down.
	startAttempts = 4
	// runAttempts ends a run that keeps taking its worker down with it.
	runAttempts   = 10
	cancelPoll    = 500 * time.Millisecond
	scratchPrefix = ".scratch-"
)

type runJob struct {
	Run        int64 `json:"run"`
	Background bool  `json:"background,omitempty"`
}

func (runJob) Kind() string         { return "run" }
func (runJob) Lane() string         { return laneRuns }
func (j runJob) InBackground() bool { return j.Background }

// Options returns those for a run of the report at an address, which is the report's own if empty.
// Once repositories are configured, an address must be the target or a preview of the report's, or without one, of any.
func (s *Server) Options(report store.Report, address string) (repro.Options, error) {
	address = cmp.Or(address, report.URL)
	if len(s.Config.Repositories) == 0 {
		options := s.Base
		options.URL = address
		_, err := repro.ParseURL(address)
		return options, err
	}
	for _, name := range slices.Sorted(maps.Keys(s.Config.Repositories)) {
		if report.Repo == name || report.Repo == "" {
			if options, err := s.Config.Repositories[name].Options(s.Base, address); !errors.Is(err, config.ErrNotAllowed) {
				return options, err
			}
		}
	}
	return repro.Options{}, config.ErrNotAllowed
}

// Enqueue stores a run, as store.AddRun does, and queues it.
func (s *Server) Enqueue(ctx context.Context, run store.Run) (added store.Run, err error) {
	err = s.Store.Atomically(ctx, func(tx *store.Store) error {
		added, err = s.enqueue(ctx, tx, run)
		return err
	})
	return added, err
}

func (s *Server) enqueue(ctx context.Context, tx *store.Store, run store.Run) (store.Run, error) {
	report, err := tx.Report(ctx, run.ReportID)
	if err != nil {
		return run, err
	}
	options, err := s.Options(report, run.URL)
	if err != nil {
		return run, err
	}
	if run.URL != "" && run.URL != report.URL {
		run.URL = options.URL
	}
	if run, err = tx.AddRun(ctx, run); err != nil {
		return run, err
	}
	return run, s.queue.Add(ctx, tx, runJob{Run: run.ID, Background: run.Origin == store.FromRecheck})
}

// replay queues a replay of an issue's own script, having moved the report to the configured target if that has changed.
func (s *Server) replay(ctx context.Context, tx *store.Store, report store.Report, run store.Run) (store.Run, error) {
	if target := s.Config.Repositories[report.Repo].URL; report.URL != target {
		report.URL = target
		if _, err := tx.AddReport(ctx, report); err != nil {
			return run, err
		}
	}
	run.ReportID, run.Kind = report.ID, store.Replay
	return s.enqueue(ctx, tx, run)
}

func (s *Server) handleRun(ctx context.Context, job runJob, attempt queue.Attempt) error {
	run, err := s.Store.Run(ctx, job.Run)
	if err != nil || run.State == store.Done || run.State == store.Cancelled {
		return err
	}
	err = attempt.Holding(ctx, fmt.Sprint("report ", run.ReportID), func() error {
		report, err := s.Store.Report(ctx, run.ReportID)
		if err != nil {
			return err
		}
		options, err := s.Options(report, run.URL)
		if err == nil && attempt.Number > runAttempts {
			err = fmt.Errorf("the run was begun %d times and never ended", runAttempts)
		}
		perform := func() error { return s.perform(ctx, report, run, options, attempt) }
		switch {
		case err != nil:
			return s.finish(ctx, report, run, failed(err), "")
		case options.Reset != "":
			return attempt.Holding(ctx, store.TargetLock(egress.HostPort(options.URL)), perform)
		default:
			return perform()
		}
	})
	if errors.Is(err, store.ErrEnded) {
		return nil
	}
	return err
}

func failed(err error) *script.Result {
	result := &script.Result{Steps: []script.StepResult{}}
	repro.MarkFailed(result, err)
	return result
}

// perform does a run in a scratch folder, passing its progress to the store, until it ends or is cancelled there.
func (s *Server) perform(ctx context.Context, report store.Report, run store.Run, options repro.Options, attempt queue.Attempt) error {
	if err := s.Store.StartRun(ctx, run.ID); err != nil {
		return err
	}
	options.Out = filepath.Join(s.Blobs.Dir, scratchPrefix+strconv.FormatInt(run.ID, 10))
	if err := errors.Join(os.RemoveAll(options.Out), os.MkdirAll(options.Out, 0o700)); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(options.Out) }()
	options.Progress = func(entry plan.Progress) { _ = s.Store.AddProgress(ctx, run.ID, entry) } // the run is worth more than its progress

	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go func() {
		for pause(running, cancelPoll) {
			if now, err := s.Store.Run(ctx, run.ID); err == nil && now.State != store.Running {
				stop(store.ErrEnded)
			}
		}
	}()
	result, err := s.engage(running, report, run, options)
	switch {
	case running.Err() != nil:
		return context.Cause(running)
	case result == nil && attempt.Number < startAttempts && !errors.Is(err, errBadInput):
		return err
	case result == nil:
		return s.finish(ctx, report, run, failed(err), "")
	case err != nil:
		s.log.Error("a run ended in an error", "run", run.ID, "error", err)
	}
	return s.finish(ctx, report, run, result, options.Out)
}

var errBadInput = errors.New("the run cannot begin")

func (s *Server) engage(ctx context.Context, report store.Report, run store.Run, options repro.Options) (*script.Result, error) {
	if run.Kind == store.Replay {
		stored, err := script.Parse([]byte(cmp.Or(run.Script, report.Script)))
		if err != nil {
			return nil, fmt.Errorf("%w: %w", errBadInput, err)
		}
		return s.Engine.Replay(ctx, stored, options)
	}
	err := intent.Validate(run.Text)
	if run.Intent != "" {
		options.Intent = new(intent.Intent)
		*options.Intent, err = intent.Unmarshal([]byte(run.Intent))
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errBadInput, err)
	}
	return s.Engine.Run(ctx, run.Text, options)
}
