package store

import (
	"context"
	"errors"
	"time"

	"github.com/repro-project/repro/script"
)

// ErrNoVerdict means that a run has no verdict that could be wrong.
var ErrNoVerdict = errors.New("only a run that ended as reproduced or not reproduced can be marked wrong")

// Dispute is a person's word that a run's verdict is wrong.
type Dispute struct {
	Note    string    `json:"note"`
	Created time.Time `json:"created"`

	standing    Status
	fingerprint string
}

// Dispute returns a run's, or ErrNotFound.
func (s *Store) Dispute(ctx context.Context, runID int64) (Dispute, error) {
	fields := func(d *Dispute) []any { return []any{&d.Note, millis{&d.Created}, &d.standing, &d.fingerprint} }
	return one(ctx, s, fields, `SELECT note, created_at, standing, fingerprint FROM disputes WHERE run_id = $1`, runID)
}

// withdrawn returns the standing that a report falls back to when a run's verdict is wrong, or "" if it does not rest on it.
func (r Report) withdrawn(run Run) Status {
	switch {
	case run.ID == r.RunID:
		return Inconclusive
	case run.ID > r.RunID && run.URL == r.URL && run.Kind == Replay && run.Script == "" && run.Result.Verdict == script.NotReproduced:
		return Reproduced
	default:
		return ""
	}
}

// changeVerdict is changeReport for a run that has a verdict.
func (s *Store) changeVerdict(ctx context.Context, runID int64, change func(tx *Store, r Report, run Run) error) error {
	run, err := s.Run(ctx, runID)
	if err != nil {
		return err
	}
	if run.Result == nil || run.Result.Verdict == script.Inconclusive {
		return ErrNoVerdict
	}
	return s.changeReport(ctx, run.ReportID, func(tx *Store, r Report) error { return change(tx, r, run) })
}

// AddDispute marks a verdict wrong, or changes the note of one that is. A report that rests on the run becomes
// inconclusive, so that the next run decides, and one that the run showed to be fixed is reproduced again.
func (s *Store) AddDispute(ctx context.Context, runID int64, note string) error {
	return s.changeVerdict(ctx, runID, func(tx *Store, r Report, run Run) error {
		if changed, err := tx.exec(ctx, `UPDATE disputes SET note = $2 WHERE run_id = $1`, runID, note); changed > 0 || err != nil {
			return err
		}
		var before Status
		if after := r.withdrawn(run); after == Inconclusive || after == Reproduced && r.Standing == Fixed {
			before = r.Standing
			_, err := tx.exec(ctx, `UPDATE reports SET standing = $2, fingerprint = CASE WHEN run_id = $3 THEN '' ELSE fingerprint END WHERE id = $1`, r.ID, after, runID)
			if err != nil {
				return err
			}
		}
		_, err := tx.exec(ctx, `INSERT INTO disputes (run_id, note, standing, fingerprint, created_at) VALUES ($1, $2, $3, $4, $5)`,
			runID, note, before, r.Fingerprint, time.Now())
		return err
	})
}

// RemoveDispute takes the mark back. The report gets its standing back, unless a later run has finished.
func (s *Store) RemoveDispute(ctx context.Context, runID int64) error {
	return s.changeVerdict(ctx, runID, func(tx *Store, r Report, run Run) error {
		dispute, err := tx.Dispute(ctx, runID)
		if err != nil {
			return err
		}
		if dispute.standing != "" && r.withdrawn(run) == r.Standing {
			_, err := tx.exec(ctx, `UPDATE reports SET standing = $2, fingerprint = $3 WHERE id = $1 AND NOT EXISTS
				(SELECT 1 FROM runs WHERE report_id = $1 AND state = 'done' AND url = $4 AND finished_at > $5)`,
				r.ID, dispute.standing, dispute.fingerprint, r.URL, dispute.Created)
			if err != nil {
				return err
			}
		}
		_, err = tx.exec(ctx, `DELETE FROM disputes WHERE run_id = $1`, runID)
		return err
	})
}
