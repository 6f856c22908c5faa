package store

import (
	"context"
	"time"
)

// ReserveUpload notes the folder that a run's files are published in, unless it has one. It returns the folder,
// and decodes into published what SetUploaded stored, if anything.
func (s *Store) ReserveUpload(ctx context.Context, runID int64, folder string, published any) (string, error) {
	return one(ctx, s, func(folder *string) []any { return []any{folder, decoded{published}} },
		`INSERT INTO uploads (run_id, folder) VALUES ($1, $2) ON CONFLICT (run_id) DO UPDATE SET run_id = $1 RETURNING folder, published`, runID, folder)
}

// SetUploaded stores, as JSON, where a run's files went.
func (s *Store) SetUploaded(ctx context.Context, runID int64, published any) error {
	_, err := s.exec(ctx, `UPDATE uploads SET published = $2 WHERE run_id = $1`, runID, encoded(published))
	return err
}

// Stale is a run whose files are due to be removed.
type Stale struct {
	Issue
	RunID    int64
	Evidence string
	// Folder is where the files were published, if they were.
	Folder string
	// Shown says that the issue's comment is about this run.
	Shown bool
}

// StaleRuns lists up to limit runs that finished before that time and still have files. The run that shows
// a bug which is still there is never among them, nor a terminal's, whose folder is its user's.
func (s *Store) StaleRuns(ctx context.Context, before time.Time, limit int) ([]Stale, error) {
	return all(ctx, s, func(r *Stale) []any { return []any{&r.Repo, &r.Number, &r.RunID, &r.Evidence, &r.Folder, &r.Shown} },
		`SELECT repo, number, runs.id, evidence, COALESCE(folder, ''), reports.run_id = runs.id
		FROM runs JOIN reports ON reports.id = report_id LEFT JOIN uploads ON uploads.run_id = runs.id
		WHERE evidence <> '' AND finished_at < $1 AND origin <> 'terminal'
		AND NOT (reports.run_id = runs.id AND standing IN ('reproduced', 'came_back')) ORDER BY runs.id LIMIT $2`, before, limit)
}

// ForgetFiles notes that a run's files are gone, and drops its progress.
func (s *Store) ForgetFiles(ctx context.Context, runID int64) error {
	return s.Atomically(ctx, func(tx *Store) error {
		for _, statement := range []string{
			`UPDATE runs SET evidence = '', files = '' WHERE id = $1`, `DELETE FROM uploads WHERE run_id = $1`, `DELETE FROM progress WHERE run_id = $1`,
		} {
			if _, err := tx.exec(ctx, statement, runID); err != nil {
				return err
			}
		}
		return nil
	})
}
