package store

import (
	"context"
	"errors"
	"time"

	"github.com/repro-project/repro/script"
)

// Kind is what a run does.
type Kind string

// Discover follows a report's text, and Replay a script.
const (
	Discover Kind = "discover"
	Replay   Kind = "replay"
)

// Origin is what asked for a run.
type Origin string

// The origins. FromRecheck is a deployment, a schedule or `repro recheck`.
const (
	FromGitHub    Origin = "github"
	FromRecheck   Origin = "recheck"
	FromTerminal  Origin = "terminal"
	FromDashboard Origin = "dashboard"
)

// ErrEnded means that the run has already finished or been cancelled.
var ErrEnded = errors.New("the run has ended")

// Run is one try at a report.
type Run struct {
	ID       int64
	ReportID int64
	Kind     Kind
	Origin   Origin
	// Actor is who asked, if anyone did.
	Actor string
	URL   string
	// Text is the report that a Discover run reads. Intent, if set, is the JSON of a reading to run in its place.
	Text, Intent string
	// Script is the repro.json that a Replay run plays. Empty means the report's own.
	Script string

	// State is Queued, Running, Done or Cancelled.
	State Status
	// Result is set once the run is done. Like result.json, it has no script and no recording.
	Result *script.Result
	// Evidence is where the files are, for package blob: a folder's absolute path or an s3:// address.
	// It and Files are empty when there are none, or no longer.
	Evidence string
	Files    []string

	Created, Started, Finished time.Time
}

const runColumns = `id, report_id, kind, origin, actor, url, text, intent, script, state, result, evidence, files, created_at, started_at, finished_at`

func (r *Run) fields() []any {
	return []any{
		&r.ID, &r.ReportID, &r.Kind, &r.Origin, &r.Actor, &r.URL, &r.Text, &r.Intent, &r.Script, &r.State, decoded{&r.Result},
		&r.Evidence, decoded{&r.Files}, millis{&r.Created}, millis{&r.Started}, millis{&r.Finished},
	}
}

// AddRun stores a queued run, from the fields up to Script, and returns the whole record. An empty URL,
// and the empty Text of a Discover run, become the report's. It starts nothing.
func (s *Store) AddRun(ctx context.Context, r Run) (added Run, err error) {
	err = s.changeReport(ctx, r.ReportID, func(tx *Store, report Report) error {
		if r.URL == "" {
			r.URL = report.URL
		}
		if r.Text == "" && r.Kind == Discover {
			r.Text = report.Text
		}
		added, err = one(ctx, tx, (*Run).fields, `
			INSERT INTO runs (report_id, kind, origin, actor, url, text, intent, script, state, created_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, 'queued', $9) RETURNING `+runColumns,
			r.ReportID, r.Kind, r.Origin, r.Actor, r.URL, r.Text, r.Intent, r.Script, time.Now())
		return err
	})
	return added, err
}

// Run returns one by its ID.
func (s *Store) Run(ctx context.Context, id int64) (Run, error) {
	return one(ctx, s, (*Run).fields, `SELECT `+runColumns+` FROM runs WHERE id = $1`, id)
}

// Runs lists up to limit of a report's runs, newest first.
func (s *Store) Runs(ctx context.Context, reportID int64, limit int) ([]Run, error) {
	return all(ctx, s, (*Run).fields, `SELECT `+runColumns+` FROM runs WHERE report_id = $1 ORDER BY id DESC LIMIT $2`, reportID, limit)
}

// changeRun is changeReport for a run that has not ended. For one that has, it returns ErrEnded.
func (s *Store) changeRun(ctx context.Context, id int64, change func(tx *Store, report Report, run Run) error) error {
	reportID, err := one(ctx, s, itself[int64], `SELECT report_id FROM runs WHERE id = $1`, id)
	if err != nil {
		return err
	}
	return s.changeReport(ctx, reportID, func(tx *Store, report Report) error {
		run, err := tx.Run(ctx, id)
		if err != nil {
			return err
		}
		if run.State != Queued && run.State != Running {
			return ErrEnded
		}
		return change(tx, report, run)
	})
}

// StartRun marks a run as running. One that a dead worker had begun loses its progress.
func (s *Store) StartRun(ctx context.Context, id int64) error {
	return s.changeRun(ctx, id, func(tx *Store, _ Report, _ Run) error {
		if _, err := tx.exec(ctx, `DELETE FROM progress WHERE run_id = $1`, id); err != nil {
			return err
		}
		_, err := tx.exec(ctx, `UPDATE runs SET state = 'running', started_at = $2 WHERE id = $1`, id, time.Now())
		return err
	})
}

// CancelRun ends a run with no result. A worker that has it notices, and stops.
func (s *Store) CancelRun(ctx context.Context, id int64) error {
	return s.changeRun(ctx, id, func(tx *Store, _ Report, _ Run) error {
		_, err := tx.exec(ctx, `UPDATE runs SET state = 'cancelled', finished_at = $2 WHERE id = $1`, id, time.Now())
		return err
	})
}

// FinishRun stores a run's result and where its files are, and moves the report's standing.
func (s *Store) FinishRun(ctx context.Context, id int64, result *script.Result, evidence string, files []string) error {
	return s.changeRun(ctx, id, func(tx *Store, report Report, run Run) error {
		_, err := tx.exec(ctx, `UPDATE runs SET state = 'done', verdict = $2, reason = $3, seconds = $4, model_calls = $5, result = $6,
			evidence = $7, files = $8, finished_at = $9 WHERE id = $1`,
			id, result.Verdict, result.Reason, result.Seconds, result.Model.Calls, encoded(result), evidence, encoded(files), time.Now())
		if err == nil {
			err = tx.countLookups(ctx, id, result)
		}
		if err != nil {
			return err
		}
		run.Result = result
		r := report.after(run)
		_, err = tx.exec(ctx, `UPDATE reports SET standing = $2, run_id = $3, symptom = $4, rate_shown = $5, rate_runs = $6,
			fingerprint = $7, script = $8, title = $9 WHERE id = $1`,
			r.ID, r.Standing, r.RunID, r.Symptom, r.Rate.Shown, r.Rate.Runs, r.Fingerprint, r.Script, r.Title)
		return err
	})
}
