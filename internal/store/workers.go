package store

import (
	"context"
	"time"
)

// now is the database's clock in milliseconds, on which machines agree even when their own do not.
var now = map[Dialect]string{
	SQLite:   `CAST(unixepoch('subsec') * 1000 AS INTEGER)`,
	Postgres: `CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000 AS BIGINT)`,
}

// lastWorker is the one that took a River job most recently.
var lastWorker = map[Dialect]string{
	SQLite:   `json_extract(attempted_by, '$[#-1]')`,
	Postgres: `attempted_by[array_upper(attempted_by, 1)]`,
}

// AddWorker gives a worker a lease.
func (s *Store) AddWorker(ctx context.Context, id string, lease time.Duration) error {
	_, err := s.exec(ctx, `INSERT INTO workers (id, expires_at) VALUES ($1, `+now[s.Dialect]+` + $2)`, id, lease.Milliseconds())
	return err
}

// RenewWorker extends a lease. Once another worker has ended it, the error is ErrNotFound.
func (s *Store) RenewWorker(ctx context.Context, id string, lease time.Duration) error {
	_, err := one(ctx, s, itself[string], `UPDATE workers SET expires_at = `+now[s.Dialect]+` + $2 WHERE id = $1 RETURNING id`, id, lease.Milliseconds())
	return err
}

// RemoveWorker ends a lease.
func (s *Store) RemoveWorker(ctx context.Context, id string) error {
	_, err := s.exec(ctx, `DELETE FROM workers WHERE id = $1`, id)
	return err
}

// FreeOrphanedJobs ends the leases that have expired, and queues again the running jobs that have no worker.
func (s *Store) FreeOrphanedJobs(ctx context.Context) (int64, error) {
	if _, err := s.exec(ctx, `DELETE FROM workers WHERE expires_at < `+now[s.Dialect]); err != nil {
		return 0, err
	}
	return s.exec(ctx, `UPDATE river_job SET state = 'available', max_attempts = max_attempts + 1
		WHERE state = 'running' AND `+lastWorker[s.Dialect]+` NOT IN (SELECT id FROM workers)`)
}

// Tally is how many things there are of one kind in one state.
type Tally struct {
	Kind, State string
	Count       int
}

func (t *Tally) fields() []any { return []any{&t.Kind, &t.State, &t.Count} }

// Jobs counts those that are not completed.
func (s *Store) Jobs(ctx context.Context) ([]Tally, error) {
	return all(ctx, s, (*Tally).fields, `SELECT kind, CAST(state AS TEXT), COUNT(*) FROM river_job
		WHERE state IN ('available', 'running', 'retryable', 'scheduled', 'discarded') GROUP BY kind, state`)
}

// Verdicts counts the finished runs by kind and verdict.
func (s *Store) Verdicts(ctx context.Context) ([]Tally, error) {
	return all(ctx, s, (*Tally).fields, `SELECT kind, verdict, COUNT(*) FROM runs WHERE state = 'done' GROUP BY kind, verdict`)
}

// Workers counts those whose lease holds.
func (s *Store) Workers(ctx context.Context) (int, error) {
	return one(ctx, s, itself[int], `SELECT COUNT(*) FROM workers WHERE expires_at >= `+now[s.Dialect])
}

// Mark returns the time noted under a name. With none, it notes and returns the present.
func (s *Store) Mark(ctx context.Context, name string) (time.Time, error) {
	if _, err := s.exec(ctx, `INSERT INTO marks (name, at) VALUES ($1, $2) ON CONFLICT DO NOTHING`, name, time.Now()); err != nil {
		return time.Time{}, err
	}
	return one(ctx, s, func(at *time.Time) []any { return []any{millis{at}} }, `SELECT at FROM marks WHERE name = $1`, name)
}

// MoveMark notes a new time, if the mark is still at the old one. Of several callers, only one succeeds.
func (s *Store) MoveMark(ctx context.Context, name string, from, to time.Time) (bool, error) {
	moved, err := s.exec(ctx, `UPDATE marks SET at = $3 WHERE name = $1 AND at = $2`, name, from, to)
	return moved == 1, err
}
