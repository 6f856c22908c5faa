package store

import (
	"context"
	"errors"
	"time"

	"github.com/repro-project/repro/script"
)

// Import stores a run that has finished elsewhere, from its Kind, Origin, URL, Text, Script, Result, Evidence, Files and Finished.
// It joins the report with no repository that has the same text and target, or for a replay its script's title and target.
// Importing a run again changes nothing.
func (s *Store) Import(ctx context.Context, run Run) error {
	report := Report{Title: run.Result.Title, Text: run.Text, URL: run.URL}
	match, value := `text`, run.Text
	if run.Kind == Replay {
		played, err := script.Parse([]byte(run.Script))
		if err != nil {
			return err
		}
		report.URL, run.Script = played.URL, string(script.Marshal(played))
	}
	if run.Text == "" {
		match, value = `title`, report.Title
	}
	return s.Atomically(ctx, func(tx *Store) error {
		known, err := one(ctx, tx, (*Report).fields, `SELECT `+reportColumns+` FROM reports
			WHERE repo = '' AND url = $1 AND `+match+` = $2 ORDER BY id DESC LIMIT 1`, report.URL, value)
		if errors.Is(err, ErrNotFound) {
			known, err = tx.AddReport(ctx, report)
		}
		if err != nil {
			return err
		}
		twins, err := all(ctx, tx, itself[int64], `SELECT id FROM runs WHERE report_id = $1 AND finished_at = $2 AND result = $3`, known.ID, run.Finished, encoded(run.Result))
		if err != nil || len(twins) > 0 {
			return err
		}
		if run.ReportID = known.ID; run.Script == known.Script {
			run.Script = ""
		}
		added, err := tx.AddRun(ctx, run)
		if err == nil {
			err = tx.FinishRun(ctx, added.ID, run.Result, run.Evidence, run.Files)
		}
		if err != nil {
			return err
		}
		started := run.Finished.Add(-time.Duration(run.Result.Seconds * float64(time.Second)))
		if _, err := tx.exec(ctx, `UPDATE runs SET created_at = $2, started_at = $2, finished_at = $3 WHERE id = $1`, added.ID, started, run.Finished); err != nil {
			return err
		}
		_, err = tx.exec(ctx, `UPDATE reports SET created_at = (SELECT MIN(created_at) FROM runs WHERE report_id = $1),
			updated_at = (SELECT MAX(finished_at) FROM runs WHERE report_id = $1) WHERE id = $1`, known.ID)
		return err
	})
}

// ForgetImportedFiles notes that the files of terminal runs are gone, if their folder sorts before that one.
func (s *Store) ForgetImportedFiles(ctx context.Context, before string) error {
	_, err := s.exec(ctx, `UPDATE runs SET evidence = '', files = '' WHERE origin = 'terminal' AND evidence <> '' AND evidence < $1`, before)
	return err
}
