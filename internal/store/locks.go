package store

import (
	"context"
	"errors"
)

// ErrTargetBusy means that a run is using a target which the caller would reset.
var ErrTargetBusy = errors.New("a run is under way on that target: try again when it has ended")

// TargetLock names the lock that is held to reset the target at a HOST:PORT.
func TargetLock(hostPort string) string { return "target " + hostPort }

// holderRuns is true of a row of locks that still counts.
const holderRuns = `EXISTS (SELECT 1 FROM river_job WHERE id = locks.job AND state = 'running')`

// TakeLock gives the lock to a running job, unless another running job or HoldTarget has it.
func (s *Store) TakeLock(ctx context.Context, name string, job int64) (held bool, err error) {
	err = s.Atomically(ctx, func(tx *Store) error {
		if s.Dialect == Postgres {
			if free, err := one(ctx, tx, itself[bool], `SELECT pg_try_advisory_xact_lock_shared(hashtext($1))`, name); !free {
				return err
			}
		}
		if _, err := tx.exec(ctx, `DELETE FROM locks WHERE name = $1 AND (job = $2 OR NOT `+holderRuns+`)`, name, job); err != nil {
			return err
		}
		taken, err := tx.exec(ctx, `INSERT INTO locks (name, job) VALUES ($1, $2) ON CONFLICT DO NOTHING`, name, job)
		held = taken == 1
		return err
	})
	return held && err == nil, err
}

// DropLock frees a job's lock.
func (s *Store) DropLock(ctx context.Context, name string, job int64) error {
	_, err := s.exec(ctx, `DELETE FROM locks WHERE name = $1 AND job = $2`, name, job)
	return err
}

// HoldTarget keeps other machines' jobs from a target's lock during work that is no job. If one has it, the error is
// ErrTargetBusy. SQLite serves one machine, whose runs take turns by themselves.
func (s *Store) HoldTarget(ctx context.Context, hostPort string, work func() error) error {
	if s.Dialect == SQLite {
		return work()
	}
	return s.Atomically(ctx, func(tx *Store) error {
		name := TargetLock(hostPort)
		if err := tx.Serialize(ctx, name); err != nil {
			return err
		}
		switch busy, err := one(ctx, tx, itself[bool], `SELECT EXISTS (SELECT 1 FROM locks WHERE name = $1 AND `+holderRuns+`)`, name); {
		case err != nil:
			return err
		case busy:
			return ErrTargetBusy
		}
		return work()
	})
}

// Serialize makes this transaction wait for any other that named the same thing. SQLite's transactions always do.
func (s *Store) Serialize(ctx context.Context, name string) (err error) {
	if s.Dialect == Postgres {
		_, err = s.exec(ctx, `SELECT pg_advisory_xact_lock(hashtext($1))`, name)
	}
	return err
}
