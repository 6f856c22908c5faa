package store

import (
	"context"
	"errors"
	"time"
)

// AddDelivery records a webhook delivery, and reports whether it is new.
func (s *Store) AddDelivery(ctx context.Context, id string) (bool, error) {
	added, err := s.exec(ctx, `INSERT INTO deliveries (id, received_at) VALUES ($1, $2) ON CONFLICT DO NOTHING`, id, time.Now())
	return added == 1, err
}

// ObeyDelivery reports true the first time only. Call it in the transaction that does what the delivery asks.
func (s *Store) ObeyDelivery(ctx context.Context, id string) (bool, error) {
	changed, err := s.exec(ctx, `UPDATE deliveries SET obeyed = 1 WHERE id = $1 AND obeyed = 0`, id)
	return changed == 1, err
}

// ForgetDeliveries deletes those received before that time.
func (s *Store) ForgetDeliveries(ctx context.Context, before time.Time) error {
	_, err := s.exec(ctx, `DELETE FROM deliveries WHERE received_at < $1`, before)
	return err
}

// Issue names a GitHub issue.
type Issue struct {
	Repo   string
	Number int
}

// IssueState is what has been said about an issue. It is the zero value until then.
type IssueState struct {
	CommentID int64
	// Announced is the standing that notifications last told of.
	Announced Status
}

// IssueState returns an issue's.
func (s *Store) IssueState(ctx context.Context, i Issue) (IssueState, error) {
	state, err := one(ctx, s, func(state *IssueState) []any { return []any{&state.CommentID, &state.Announced} },
		`SELECT comment_id, announced FROM issues WHERE repo = $1 AND number = $2`, i.Repo, i.Number)
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return state, err
}

// SetIssueState replaces it.
func (s *Store) SetIssueState(ctx context.Context, i Issue, state IssueState) error {
	_, err := s.exec(ctx, `INSERT INTO issues (repo, number, comment_id, announced) VALUES ($1, $2, $3, $4)
		ON CONFLICT (repo, number) DO UPDATE SET comment_id = $3, announced = $4`, i.Repo, i.Number, state.CommentID, state.Announced)
	return err
}

// AdvanceText notes that the issue's text as of that time is to be tried. It reports false if a later one already was.
func (s *Store) AdvanceText(ctx context.Context, i Issue, at time.Time) (bool, error) {
	changed, err := s.exec(ctx, `INSERT INTO issues (repo, number, text_at) VALUES ($1, $2, $3)
		ON CONFLICT (repo, number) DO UPDATE SET text_at = $3 WHERE issues.text_at <= $3`, i.Repo, i.Number, at)
	return changed == 1, err
}

// Shelve takes a known issue out of the backlog, or puts it back.
func (s *Store) Shelve(ctx context.Context, i Issue, shelved bool) error {
	_, err := s.exec(ctx, `UPDATE issues SET shelved = CASE WHEN $3 THEN 1 ELSE 0 END WHERE repo = $1 AND number = $2`, i.Repo, i.Number, shelved)
	return err
}

// Backlog lists up to limit issues whose script has shown their bug and that have no run waiting, longest untouched first.
// Unless the target is disposable, it leaves out the scripts that ran only once because they change the app's data.
func (s *Store) Backlog(ctx context.Context, repo string, disposable bool, limit int) ([]Report, error) {
	return all(ctx, s, (*Report).fields, `SELECT `+reportColumns+` FROM reports
		WHERE repo = $1 AND number > 0 AND standing IN ('reproduced', 'fixed', 'came_back') AND script <> '' AND ($2 OR rate_runs > 1)
		AND NOT EXISTS (SELECT 1 FROM issues WHERE repo = reports.repo AND number = reports.number AND shelved = 1)
		AND NOT EXISTS (SELECT 1 FROM runs WHERE report_id = reports.id AND state = 'queued' AND url = reports.url)
		ORDER BY updated_at, id LIMIT $3`, repo, disposable, limit)
}

// Tries counts the Discover runs that GitHub's events have started in a repository since that time: in all, and for one person.
func (s *Store) Tries(ctx context.Context, repo, actor string, since time.Time) (total, own int, err error) {
	counts, err := one(ctx, s, func(n *[2]int) []any { return []any{&n[0], &n[1]} },
		`SELECT COUNT(*), COUNT(CASE WHEN actor = $2 THEN 1 END) FROM runs JOIN reports ON reports.id = report_id
		WHERE runs.created_at >= $3 AND repo = $1 AND origin = 'github' AND kind = 'discover'`, repo, actor, since)
	return counts[0], counts[1], err
}

// Waiting lists a report's runs that have not begun.
func (s *Store) Waiting(ctx context.Context, reportID int64) ([]Run, error) {
	return all(ctx, s, (*Run).fields, `SELECT `+runColumns+` FROM runs WHERE report_id = $1 AND state = 'queued' ORDER BY id`, reportID)
}

// LatestRun returns the last finished run that an issue's readers should hear of: one that they asked for,
// or one on the target with the report's own text or script. A verdict that was marked wrong is not news.
func (s *Store) LatestRun(ctx context.Context, r Report) (Run, error) {
	return one(ctx, s, (*Run).fields, `SELECT `+runColumns+` FROM runs
		WHERE report_id = $1 AND state = 'done' AND (origin = 'github' OR url = $2 AND script = '')
		AND NOT EXISTS (SELECT 1 FROM disputes WHERE run_id = runs.id) ORDER BY id DESC LIMIT 1`, r.ID, r.URL)
}
