package store

import (
	"context"
	"fmt"

	"github.com/repro-project/repro/script"
)

// Card is a report as the board shows it. Its Text and Script are not read.
type Card struct {
	Report
	// Result and Files are those of the run that stands for the report.
	Result *script.Result
	Files  []string
	// Duplicates counts the other reports that showed the same failure, up to MostDuplicates.
	Duplicates int
	Disputed   bool
}

// MostDuplicates is where counting a report's duplicates stops.
const MostDuplicates = 99

var cardQuery = fmt.Sprintf(`SELECT r.id, r.repo, r.number, r.author, r.title, r.url, r.status, r.standing, r.run_id, r.symptom,
	r.rate_shown, r.rate_runs, r.created_at, r.updated_at, runs.result, runs.files,
	(SELECT COUNT(*) FROM (SELECT 1 FROM reports o WHERE %s AND o.id <> r.id LIMIT %d) others),
	EXISTS (SELECT 1 FROM disputes WHERE run_id = r.run_id)
	FROM reports r LEFT JOIN runs ON runs.id = r.run_id`, sameFailure, MostDuplicates)

const sameFailure = `o.fingerprint = r.fingerprint AND o.fingerprint <> '' AND o.repo = r.repo`

func (c *Card) fields() []any {
	return []any{
		&c.ID, &c.Repo, &c.Number, &c.Author, &c.Title, &c.URL, &c.Status, &c.Standing, &c.RunID, &c.Symptom, &c.Rate.Shown, &c.Rate.Runs,
		millis{&c.Created}, millis{&c.Updated}, decoded{&c.Result}, decoded{&c.Files}, &c.Duplicates, &c.Disputed,
	}
}

// Card returns one by its report's ID.
func (s *Store) Card(ctx context.Context, id int64) (Card, error) {
	return one(ctx, s, (*Card).fields, cardQuery+` WHERE r.id = $1`, id)
}

// Board returns a page of reports, the latest change first.
func (s *Store) Board(ctx context.Context, f Filter) ([]Card, error) {
	var args arguments
	where := f.conditions("r", s.Dialect, &args)
	if ids, few, err := s.shortlist(ctx, f); err != nil {
		return nil, err
	} else if few {
		where += ` AND r.id IN (SELECT value FROM json_each(` + args.add(encoded(ids)) + `))`
	}
	if f.Grouped {
		where += fmt.Sprintf(` AND NOT EXISTS (SELECT 1 FROM reports o
			WHERE %s AND (o.updated_at, o.id) > (r.updated_at, r.id) AND %s)`, sameFailure, f.conditions("o", s.Dialect, &args))
	}
	if f.After.ID != 0 {
		where += fmt.Sprintf(` AND (r.updated_at, r.id) < (%s, %s)`, args.add(f.After.Updated), args.add(f.After.ID))
	}
	const order = ` ORDER BY r.updated_at DESC, r.id DESC`
	page := `SELECT r.id FROM reports r WHERE ` + where + order + ` LIMIT ` + args.add(f.Limit)
	return all(ctx, s, (*Card).fields, cardQuery+` WHERE r.id IN (`+page+`)`+order, args...)
}

// Counts returns how many reports have each status.
func (s *Store) Counts(ctx context.Context) (map[Status]int, error) {
	type count struct {
		status Status
		n      int
	}
	rows, err := all(ctx, s, func(c *count) []any { return []any{&c.status, &c.n} }, `SELECT status, n FROM report_counts WHERE n > 0`)
	counts := map[Status]int{}
	for _, row := range rows {
		counts[row.status] = row.n
	}
	return counts, err
}

// RunsBefore lists up to limit runs, newest first, from below an ID. With a reportID they are that report's.
func (s *Store) RunsBefore(ctx context.Context, reportID, before int64, limit int) ([]Run, error) {
	args := arguments{before, limit}
	where := `id < $1`
	if reportID != 0 {
		where += ` AND report_id = ` + args.add(reportID)
	}
	return all(ctx, s, (*Run).fields, `SELECT `+runColumns+` FROM runs WHERE `+where+` ORDER BY id DESC LIMIT $2`, args...)
}

// LeadingRun returns the ID of the run to show for a report: one under way, else the latest on its own target, else the latest.
func (s *Store) LeadingRun(ctx context.Context, r Report) (int64, error) {
	return one(ctx, s, itself[int64], `SELECT id FROM runs WHERE report_id = $1
		ORDER BY state IN ('queued', 'running') DESC, state = 'done' DESC, url = $2 DESC, id DESC LIMIT 1`, r.ID, r.URL)
}
