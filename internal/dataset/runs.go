package dataset

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/internal/blob"
	"github.com/repro-project/repro/internal/evidence"
	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/script"
)

const runsPerPage = 200

// Runs is a history to learn from. Only a run's files are read, in which its secrets are masked already.
type Runs struct {
	Store *store.Store
	Blobs blob.Store
	// Skipped is told of each run whose files are damaged.
	Skipped func(error)

	// replayed has, for each report, the script of the nearest later run, if that was a replay.
	replayed map[int64]*script.Script
}

// Examples returns what the runs teach, newest first. A run teaches nothing if it has no verdict, if its verdict
// was marked wrong, or once its files are gone.
func (r Runs) Examples(ctx context.Context) (examples []Example, err error) {
	r.replayed = map[int64]*script.Script{}
	for before := int64(math.MaxInt64); ; {
		page, err := r.Store.RunsBefore(ctx, 0, before, runsPerPage)
		if err != nil || len(page) == 0 {
			return examples, err
		}
		for _, run := range page {
			if before = run.ID; run.Result == nil || run.Result.Verdict == script.Inconclusive {
				continue
			}
			if _, err := r.Store.Dispute(ctx, run.ID); err == nil {
				continue
			} else if !errors.Is(err, store.ErrNotFound) {
				return nil, err
			}
			taught, err := r.lessons(ctx, run)
			if err != nil && !errors.Is(err, fs.ErrNotExist) && ctx.Err() == nil {
				r.Skipped(fmt.Errorf("run %d: %w", run.ID, err))
			}
			examples = append(examples, taught...)
		}
	}
}

func read[T any](ctx context.Context, blobs blob.Store, run store.Run, name string, parse func([]byte) (*T, error)) (*T, error) {
	data, err := blobs.Read(ctx, run.Evidence, name)
	if err != nil {
		return nil, err
	}
	return parse(data)
}

func (r Runs) lessons(ctx context.Context, run store.Run) ([]Example, error) {
	later := r.replayed[run.ReportID]
	delete(r.replayed, run.ReportID)
	played, err := read(ctx, r.Blobs, run, evidence.ScriptFile, script.Parse)
	if err != nil {
		return nil, err
	}
	trace, err := read(ctx, r.Blobs, run, evidence.TraceFile, evidence.ParseTrace)
	if err != nil {
		return nil, err
	}
	examples, secrets := healed(ctx, played, later), secretsOf(intent.Parse(trace.Report))
	switch {
	case run.Kind == store.Replay:
		r.replayed[run.ReportID] = played
	case run.Result.Verdict != script.Reproduced:
		// Steps that showed nothing may have missed the bug.
	case run.Intent != "":
		edited, err := intent.Unmarshal([]byte(run.Intent))
		if err != nil {
			return nil, err
		}
		examples = append(examples, Corrections(ctx, trace.Report, edited)...)
	default:
		examples = append(examples, confirmed(trace, played.Check)...)
	}
	return scrubbed(examples, secrets), nil
}
