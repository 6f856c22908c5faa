package store

import (
	"context"
	"time"

	"github.com/repro-project/repro/script"
)

// Sample is what trends need of a finished run.
type Sample struct {
	Created    time.Time
	Kind       Kind
	Verdict    script.Verdict
	Reason     script.Reason
	Seconds    float64
	ModelCalls int
	// Recalled and Asked count the targets that rules could not settle, by whether memory or a model did.
	Recalled, Asked int
	Disputed        bool
}

// Samples returns the finished runs that were asked for since a time.
func (s *Store) Samples(ctx context.Context, since time.Time) ([]Sample, error) {
	fields := func(r *Sample) []any {
		return []any{millis{&r.Created}, &r.Kind, &r.Verdict, &r.Reason, &r.Seconds, &r.ModelCalls, &r.Recalled, &r.Asked, &r.Disputed}
	}
	return all(ctx, s, fields, `SELECT runs.created_at, kind, verdict, reason, seconds, model_calls, recalled, asked, run_id IS NOT NULL
		FROM runs LEFT JOIN disputes ON run_id = id WHERE verdict <> '' AND runs.created_at >= $1`, since)
}

// countLookups stores a finished run's Recalled and Asked.
func (s *Store) countLookups(ctx context.Context, id int64, result *script.Result) error {
	by := map[string]int{}
	for _, step := range result.Steps {
		by[step.Strategy]++
	}
	_, err := s.exec(ctx, `UPDATE runs SET recalled = $2, asked = $3 WHERE id = $1`, id, by["memory"], by["model"]+by["vision"])
	return err
}
