package store

import (
	"context"
	"time"

	"github.com/repro-project/repro/script"
)

// Report is one bug report, from a GitHub issue, a terminal or the dashboard.
type Report struct {
	ID int64
	// Repo is "owner/name" in lower case, or empty. Number is the issue's, and 0 when there is no issue.
	Repo   string
	Number int
	Author string
	Title  string
	// Text is what the latest Discover run was given.
	Text string
	// URL is the target that the status speaks of.
	URL string

	// Status is Queued or Running while a run is, and otherwise the same as Standing.
	Status Status
	// Standing is what the finished runs add up to. It is empty before the first.
	Standing Status
	// RunID is the run whose evidence stands for the report, and which the next four fields come from.
	RunID   int64
	Symptom string
	Rate    script.Rate
	// Fingerprint is shared by reports that showed the same failure. It is empty unless the run reproduced.
	Fingerprint string
	// Script is the text of repro.json, or empty.
	Script string

	Created, Updated time.Time
}

const reportColumns = `id, repo, number, author, title, text, url, status, standing, run_id, symptom, rate_shown, rate_runs,
	fingerprint, script, created_at, updated_at`

func (r *Report) fields() []any {
	return []any{
		&r.ID, &r.Repo, &r.Number, &r.Author, &r.Title, &r.Text, &r.URL, &r.Status, &r.Standing, &r.RunID, &r.Symptom,
		&r.Rate.Shown, &r.Rate.Runs, &r.Fingerprint, &r.Script, millis{&r.Created}, millis{&r.Updated},
	}
}

// AddReport stores Repo, Number, Author, Title, Text and URL, and returns the whole record.
// An issue that is already there keeps its record, and takes the new title, text and URL.
func (s *Store) AddReport(ctx context.Context, r Report) (Report, error) {
	return one(ctx, s, (*Report).fields, `
		INSERT INTO reports (repo, number, author, title, text, url, created_at, updated_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $7)
		ON CONFLICT (repo, number) WHERE number > 0 DO UPDATE SET title = $4, text = $5, url = $6, updated_at = $7
		RETURNING `+reportColumns, r.Repo, r.Number, r.Author, r.Title, r.Text, r.URL, time.Now())
}

// Report returns one by its ID.
func (s *Store) Report(ctx context.Context, id int64) (Report, error) {
	return one(ctx, s, (*Report).fields, `SELECT `+reportColumns+` FROM reports WHERE id = $1`, id)
}

// ReportOf returns an issue's report.
func (s *Store) ReportOf(ctx context.Context, repo string, number int) (Report, error) {
	return one(ctx, s, (*Report).fields, `SELECT `+reportColumns+` FROM reports WHERE repo = $1 AND number = $2 AND number > 0`, repo, number)
}

// Duplicates lists up to limit other issues of the repository that showed the same failure, oldest first.
func (s *Store) Duplicates(ctx context.Context, r Report, limit int) ([]Report, error) {
	return all(ctx, s, (*Report).fields, `SELECT `+reportColumns+` FROM reports
		WHERE fingerprint = $1 AND fingerprint <> '' AND repo = $2 AND number > 0 AND id <> $3 ORDER BY id LIMIT $4`, r.Fingerprint, r.Repo, r.ID, limit)
}

// changeReport runs change in a transaction that holds the report's row, and then brings its status up to date.
func (s *Store) changeReport(ctx context.Context, id int64, change func(tx *Store, r Report) error) error {
	return s.Atomically(ctx, func(tx *Store) error {
		r, err := one(ctx, tx, (*Report).fields, `UPDATE reports SET updated_at = $2 WHERE id = $1 RETURNING `+reportColumns, id, time.Now())
		if err != nil {
			return err
		}
		if err := change(tx, r); err != nil {
			return err
		}
		// "running" sorts after "queued".
		_, err = tx.exec(ctx, `UPDATE reports SET status = COALESCE(
			(SELECT MAX(state) FROM runs WHERE report_id = $1 AND state IN ('queued', 'running')), NULLIF(standing, ''), 'cancelled') WHERE id = $1`, id)
		return err
	})
}
