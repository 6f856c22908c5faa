package queue

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/riverqueue/river"

	"github.com/repro-project/repro/internal/store"
)

const (
	defaultLease = 15 * time.Second
	// beats is how many times a lease is renewed in its own length.
	beats = 5
	poll  = 200 * time.Millisecond
	// lockWait is how long a job stands back for one that holds its lock.
	lockWait = time.Second
	// lastResort is when River itself takes back a job that a living worker has not finished.
	lastResort = 6 * time.Hour
)

var errLapsed = errors.New("the worker lost touch with the database for too long")

// Shift says how a process works.
type Shift struct {
	// Lanes maps each lane to how many of its jobs run at once.
	Lanes map[string]int
	// Lease is how long a silent worker keeps its jobs. Zero means 15 seconds.
	Lease time.Duration
	// Grace is how long jobs may go on after the context has ended. Then they are stopped and queued again.
	Grace time.Duration
}

// Work does jobs until ctx ends. It outlasts a database that goes away for a while.
func (q *Queue) Work(ctx context.Context, shift Shift) {
	shift.Lease = cmp.Or(shift.Lease, defaultLease)
	for ctx.Err() == nil {
		if err := q.work(ctx, shift); err != nil && ctx.Err() == nil {
			q.log.Error("the worker starts over", "error", err)
			select {
			case <-ctx.Done():
			case <-time.After(shift.Lease / beats):
			}
		}
	}
}

// work runs one River client for as long as its lease holds.
func (q *Queue) work(ctx context.Context, shift Shift) error {
	id, lanes := rand.Text(), map[string]river.QueueConfig{}
	for lane, workers := range shift.Lanes {
		lanes[lane] = river.QueueConfig{MaxWorkers: workers}
	}
	client, err := river.NewClient(q.driver, &river.Config{
		ID: id, Queues: lanes, Workers: q.workers, Logger: q.riverLog(), ErrorHandler: failures{q.log}, RetryPolicy: backOff{},
		PollOnly: true, FetchPollInterval: poll, FetchCooldown: poll / 20,
		JobTimeout: -1, RescueStuckJobsAfter: lastResort, SoftStopTimeout: max(shift.Grace, time.Millisecond),
	})
	if err != nil {
		return err
	}
	if err := q.store.AddWorker(ctx, id, shift.Lease); err != nil {
		return err
	}
	// The lease must outlast ctx, for as long as jobs are still ending.
	lasting := context.WithoutCancel(ctx)
	defer func() {
		leaving, cancel := context.WithTimeout(lasting, shift.Lease/beats)
		defer cancel()
		_ = q.store.RemoveWorker(leaving, id) // else it expires
	}()
	if err := client.Start(ctx); err != nil {
		return err
	}
	if err = q.keepLease(lasting, id, shift.Lease, client.Stopped()); err != nil {
		_ = client.StopAndCancel(lasting) // fails only when its context ends
	}
	return err
}

// keepLease renews it until stopped, and frees the jobs of workers that have not. It gives up before others could take over.
func (q *Queue) keepLease(ctx context.Context, id string, lease time.Duration, stopped <-chan struct{}) error {
	beat := lease / beats
	for safeUntil := time.Now().Add(lease - beat); time.Now().Before(safeUntil); {
		began := time.Now()
		limited, cancel := context.WithDeadline(ctx, safeUntil)
		err := q.store.RenewWorker(limited, id, lease)
		var freed int64
		if err == nil {
			safeUntil = began.Add(lease - beat)
			freed, err = q.store.FreeOrphanedJobs(limited)
		}
		cancel()
		switch {
		case errors.Is(err, store.ErrNotFound):
			return errLapsed
		case err != nil:
			q.log.Warn("the database did not answer", "error", err)
		case freed > 0:
			q.log.Info("took back the jobs of a dead worker", "jobs", freed)
		}
		select {
		case <-stopped:
			return nil
		case <-time.After(min(beat, time.Until(safeUntil))):
		}
	}
	return errLapsed
}

// Holding runs work while no other job, on any machine, holds the lock of that name. If one does,
// it returns an error that makes this job wait its turn.
func (a Attempt) Holding(ctx context.Context, name string, work func() error) error {
	s := a.queue.store
	held, err := s.TakeLock(ctx, name, a.job)
	if err != nil {
		return err
	}
	if !held {
		return Later(lockWait)
	}
	// A lock that is left behind counts for nothing once its job has stopped running.
	defer func() { _ = s.DropLock(ctx, name, a.job) }()
	return work()
}
