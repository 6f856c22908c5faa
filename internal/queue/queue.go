// Package queue runs jobs from River's tables in the store. It adds what River leaves out: a dead worker's jobs
// come back within seconds, and jobs can exclude each other across machines.
package queue

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"
	"github.com/riverqueue/river/rivertype"

	"github.com/repro-project/repro/internal/store"
)

const (
	// maxAttempts, with the back-off below, keeps a failing job for more than a day.
	maxAttempts    = 40
	longestBackOff = time.Hour
)

// Job is a job's arguments, stored as JSON.
type Job interface {
	// Kind names the job in the database.
	Kind() string
	// Lane is the group of workers that takes it.
	Lane() string
}

// Background is a Job that may yield to the others in its lane.
type Background interface{ InBackground() bool }

// Queue is the jobs of one database.
type Queue struct {
	store   *store.Store
	driver  riverdriver.Driver[*sql.Tx]
	client  *river.Client[*sql.Tx]
	workers *river.Workers
	log     *slog.Logger
}

// Open brings River's tables up to date.
func Open(ctx context.Context, s *store.Store, log *slog.Logger) (*Queue, error) {
	q := &Queue{store: s, driver: riversqlite.New(s.Pool), workers: river.NewWorkers(), log: log}
	if s.Dialect == store.Postgres {
		q.driver = riverdatabasesql.New(s.Pool)
	}
	err := s.Exclusively(ctx, func() error {
		migrator, err := rivermigrate.New(q.driver, &rivermigrate.Config{Logger: q.riverLog()})
		if err == nil {
			_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
		}
		return err
	})
	if err == nil {
		q.client, err = river.NewClient(q.driver, &river.Config{Logger: q.riverLog(), MaxAttempts: maxAttempts, PollOnly: true})
	}
	if err != nil {
		return nil, fmt.Errorf("open the queue: %w", err)
	}
	return q, nil
}

// riverLog passes on River's warnings and errors only.
func (q *Queue) riverLog() *slog.Logger { return slog.New(warnings{q.log.Handler()}) }

type warnings struct{ slog.Handler }

func (w warnings) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && w.Handler.Enabled(ctx, level)
}

// Add queues jobs. On a store that is a transaction, they exist only if that commits.
func (q *Queue) Add(ctx context.Context, s *store.Store, jobs ...Job) error {
	if len(jobs) == 0 {
		return nil
	}
	var rows []river.InsertManyParams
	for _, job := range jobs {
		options := &river.InsertOpts{Queue: job.Lane()}
		if background, ok := job.(Background); ok && background.InBackground() {
			options.Priority = 2
		}
		rows = append(rows, river.InsertManyParams{Args: job, InsertOpts: options})
	}
	return s.Atomically(ctx, func(tx *store.Store) error {
		_, err := q.client.InsertManyTx(ctx, tx.Tx, rows)
		return err
	})
}

// Attempt is one try at a job.
type Attempt struct {
	// Number counts from 1. Waiting with Later does not add to it.
	Number int
	job    int64
	queue  *Queue
}

// Handle says how to do jobs of one kind. work may be called again for a job that it has done, if its process died.
// An error is logged and the job tried again, ever more slowly.
func Handle[J Job](q *Queue, work func(context.Context, J, Attempt) error) {
	river.AddWorker(q.workers, river.WorkFunc(func(ctx context.Context, job *river.Job[J]) error {
		err := work(ctx, job.Args, Attempt{Number: job.Attempt, job: job.ID, queue: q})
		if err != nil && ctx.Err() != nil {
			return Later(0)
		}
		return err
	}))
}

// Later is the error by which a job asks to be done after a wait.
func Later(wait time.Duration) error { return river.JobSnooze(wait) }

type backOff struct{}

func (backOff) NextRetry(job *rivertype.JobRow) time.Time {
	return time.Now().Add(min(time.Second<<min(len(job.Errors), 12), longestBackOff))
}

type failures struct{ log *slog.Logger }

func (f failures) HandleError(_ context.Context, job *rivertype.JobRow, err error) *river.ErrorHandlerResult {
	f.log.Warn("job failed", "kind", job.Kind, "job", job.ID, "attempt", job.Attempt, "of", job.MaxAttempts, "error", err)
	return nil
}

func (f failures) HandlePanic(ctx context.Context, job *rivertype.JobRow, cause any, trace string) *river.ErrorHandlerResult {
	return f.HandleError(ctx, job, fmt.Errorf("a bug in repro: %v\n%s", cause, trace))
}
