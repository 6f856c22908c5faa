package queue

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/internal/store/storetest"
)

type chore struct {
	Name string
	Idle bool
}

func (chore) Kind() string         { return "chore" }
func (chore) Lane() string         { return "lane" }
func (c chore) InBackground() bool { return c.Idle }

// fixture is a queue on an empty database.
type fixture struct {
	*testing.T
	*Queue
}

func each(t *testing.T, test func(fixture)) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		q, err := Open(t.Context(), s, slog.New(slog.NewTextHandler(t.Output(), nil)))
		f := fixture{t, q}
		f.check(err)
		test(f)
	})
}

func (f fixture) check(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f fixture) add(jobs ...chore) {
	for _, job := range jobs {
		f.check(f.Add(f.Context(), f.store, job))
	}
}

// start works until the test ends, or stop is called.
func (f fixture) start(workers int, shift Shift) (stop func()) {
	ctx, cancel := context.WithCancel(f.Context())
	shift.Lanes = map[string]int{"lane": workers}
	var working sync.WaitGroup
	working.Go(func() { f.Work(ctx, shift) })
	stop = func() {
		cancel()
		working.Wait()
	}
	f.Cleanup(stop)
	return stop
}

func next[T any](f fixture, from <-chan T) (value T) {
	f.Helper()
	select {
	case value = <-from:
	case <-time.After(time.Minute):
		f.Fatal("no job was done")
	}
	return value
}

func TestAJobExistsOnlyIfItsTransactionCommits(t *testing.T) {
	each(t, func(f fixture) {
		done := make(chan string, 9)
		Handle(f.Queue, func(_ context.Context, job chore, _ Attempt) error {
			done <- job.Name
			return nil
		})
		undone := errors.New("undone")
		err := f.store.Atomically(f.Context(), func(tx *store.Store) error {
			return errors.Join(f.Add(f.Context(), tx, chore{Name: "rolled back"}), undone)
		})
		if err.Error() != undone.Error() {
			f.Fatal(err)
		}
		f.add(chore{Name: "in the background", Idle: true}, chore{Name: "urgent"})
		f.start(1, Shift{})
		if first, second := next(f, done), next(f, done); first != "urgent" || second != "in the background" {
			f.Errorf("done: %s, %s", first, second)
		}
	})
}

func TestFailingCountsAsAnAttemptAndWaitingDoesNot(t *testing.T) {
	each(t, func(f fixture) {
		attempts := make(chan int, 9)
		var calls atomic.Int32
		Handle(f.Queue, func(_ context.Context, _ chore, attempt Attempt) error {
			attempts <- attempt.Number
			switch calls.Add(1) {
			case 1:
				return Later(0)
			case 2:
				panic("planted")
			default:
				return nil
			}
		})
		f.add(chore{})
		f.start(1, Shift{})
		if got := [...]int{next(f, attempts), next(f, attempts), next(f, attempts)}; got != [...]int{1, 1, 2} {
			f.Errorf("attempts %v", got)
		}
	})
}

func TestALockHasOneHolderAcrossWorkers(t *testing.T) {
	each(t, func(f fixture) {
		var holders atomic.Int32
		together := make(chan int32, 9)
		Handle(f.Queue, func(ctx context.Context, _ chore, attempt Attempt) error {
			return attempt.Holding(ctx, "target", func() error {
				defer holders.Add(-1)
				together <- holders.Add(1)
				time.Sleep(poll)
				return nil
			})
		})
		f.add(chore{}, chore{}, chore{})
		f.start(2, Shift{})
		f.start(2, Shift{})
		for range 3 {
			if count := next(f, together); count != 1 {
				f.Errorf("%d jobs held the lock", count)
			}
		}
	})
}

func TestATargetIsHeldByAJobOrByOtherWork(t *testing.T) {
	each(t, func(f fixture) {
		if f.store.Dialect == store.SQLite {
			f.Skip("on one machine, runs take turns by themselves")
		}
		const target = "app.test:443"
		f.add(chore{})
		var job int64
		f.check(f.store.Pool.QueryRow(`UPDATE river_job SET state = 'running' RETURNING id`).Scan(&job))
		take := func() bool {
			held, err := f.store.TakeLock(f.Context(), store.TargetLock(target), job)
			f.check(err)
			return held
		}
		var during bool
		f.check(f.store.HoldTarget(f.Context(), target, func() error {
			during = take()
			return nil
		}))
		if after := take(); during || !after {
			f.Errorf("the job got the lock during the work: %v, and after it: %v", during, after)
		}
		if err := f.store.HoldTarget(f.Context(), target, func() error { return nil }); !errors.Is(err, store.ErrTargetBusy) {
			f.Errorf("while the job has it: %v", err)
		}
	})
}

func TestADeadWorkersJobAndLockComeBack(t *testing.T) {
	each(t, func(f fixture) {
		done := make(chan string, 9)
		Handle(f.Queue, func(ctx context.Context, job chore, attempt Attempt) error {
			return attempt.Holding(ctx, "target", func() error {
				done <- job.Name
				return nil
			})
		})
		// This is what a kill leaves behind.
		f.add(chore{Name: "orphan"})
		takenBy := map[store.Dialect]string{store.SQLite: `jsonb('["dead"]')`, store.Postgres: `'{dead}'`}[f.store.Dialect]
		var orphan int64
		f.check(f.store.Pool.QueryRow(`UPDATE river_job SET state = 'running', attempt = 1, attempted_by = ` + takenBy + ` RETURNING id`).Scan(&orphan))
		f.check(f.store.AddWorker(f.Context(), "dead", time.Hour))
		_, err := f.store.TakeLock(f.Context(), "target", orphan)
		f.check(err)
		if freed, err := f.store.FreeOrphanedJobs(f.Context()); freed != 0 || err != nil {
			f.Fatalf("%d jobs were taken from a worker whose lease holds: %v", freed, err)
		}

		f.check(f.store.RenewWorker(f.Context(), "dead", -time.Second))
		f.add(chore{Name: "next"})
		f.start(1, Shift{})
		if got := map[string]bool{next(f, done): true, next(f, done): true}; !got["orphan"] || !got["next"] {
			f.Errorf("done: %v", got)
		}
	})
}

func TestStoppingPutsAnUnfinishedJobBack(t *testing.T) {
	each(t, func(f fixture) {
		begun := make(chan int, 9)
		Handle(f.Queue, func(ctx context.Context, _ chore, attempt Attempt) error {
			begun <- attempt.Number
			<-ctx.Done()
			return ctx.Err()
		})
		f.add(chore{})
		for range 2 {
			stop := f.start(1, Shift{})
			if number := next(f, begun); number != 1 {
				f.Errorf("a stop counted as an attempt: this is number %d", number)
			}
			stop()
		}
		if workers, err := f.store.Workers(f.Context()); workers != 0 || err != nil {
			f.Errorf("%d workers are left: %v", workers, err)
		}
	})
}

func TestAWorkerThatLostItsLeaseStopsItsJob(t *testing.T) {
	each(t, func(f fixture) {
		events := make(chan string, 99)
		Handle(f.Queue, func(ctx context.Context, _ chore, _ Attempt) error {
			events <- "begun"
			<-ctx.Done()
			events <- "stopped"
			return ctx.Err()
		})
		f.add(chore{})
		f.start(1, Shift{Lease: 5 * time.Second})
		next(f, events)
		_, err := f.store.Pool.Exec(`DELETE FROM workers`)
		f.check(err)
		if first, second := next(f, events), next(f, events); first != "stopped" || second != "begun" {
			f.Errorf("then it was %s, and %s", first, second)
		}
	})
}
