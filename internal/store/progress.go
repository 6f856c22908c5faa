package store

import (
	"context"

	"github.com/repro-project/repro/plan"
)

// AddProgress appends to what a run has shown so far.
func (s *Store) AddProgress(ctx context.Context, runID int64, entry plan.Progress) error {
	_, err := s.exec(ctx, `INSERT INTO progress (run_id, position, entry)
		VALUES ($1, (SELECT COUNT(*) FROM progress WHERE run_id = $1), $2)`, runID, encoded(entry))
	return err
}

// Progress returns a run's entries in order, without the first skip.
func (s *Store) Progress(ctx context.Context, runID int64, skip int) ([]plan.Progress, error) {
	return all(ctx, s, func(entry *plan.Progress) []any { return []any{decoded{entry}} },
		`SELECT entry FROM progress WHERE run_id = $1 AND position >= $2 ORDER BY position`, runID, skip)
}
