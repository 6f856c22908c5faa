package server

import (
	"context"
	"errors"
	"strconv"

	"github.com/repro-project/repro/internal/queue"
	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/script"
)

const maxDuplicates = 5

// finish keeps a run's files, if it has a folder, and then stores its result and queues its comment in one transaction.
func (s *Server) finish(ctx context.Context, before store.Report, run store.Run, result *script.Result, folder string) (err error) {
	var location string
	var files []string
	result.Out = ""
	if folder != "" && !isRoutine(before, run, result) {
		if location, files, err = s.Blobs.Keep(ctx, strconv.FormatInt(run.ID, 10), folder); err != nil {
			return err
		}
	}
	err = s.Store.Atomically(ctx, func(tx *store.Store) error {
		if err := tx.FinishRun(ctx, run.ID, result, location, files); err != nil {
			return err
		}
		after, err := tx.Report(ctx, run.ReportID)
		if err != nil || after.Number == 0 {
			return err
		}
		if run.Origin != store.FromGitHub && after.RunID == before.RunID && after.Standing == before.Standing {
			return nil
		}
		posts := []queue.Job{postJob{Repo: after.Repo, Number: after.Number}}
		if after.Fingerprint != before.Fingerprint {
			duplicates, err := duplicatesOf(ctx, tx, after)
			if err != nil {
				return err
			}
			for _, number := range duplicates {
				posts = append(posts, postJob{Repo: after.Repo, Number: number, OnlyEdit: true})
			}
		}
		return s.queue.Add(ctx, tx, posts...)
	})
	if errors.Is(err, store.ErrEnded) {
		if now, unread := s.Store.Run(ctx, run.ID); unread == nil && now.State == store.Cancelled {
			_ = s.Blobs.Remove(ctx, location) // nothing refers to it
		}
	} else if err == nil {
		s.log.Info("run", "run", run.ID, "kind", run.Kind, "repo", before.Repo, "issue", before.Number,
			"verdict", result.Verdict, "reason", result.Reason, "seconds", result.Seconds, "summary", result.Summary)
	}
	return err
}

// isRoutine reports whether a run is a recheck that found what was known. Its files would only fill the disk.
func isRoutine(report store.Report, run store.Run, result *script.Result) bool {
	known := script.Reproduced
	if report.Standing == store.Fixed {
		known = script.NotReproduced
	}
	return run.Origin == store.FromRecheck && result.Verdict == known
}

// duplicatesOf lists the issues that showed the same failure.
func duplicatesOf(ctx context.Context, tx *store.Store, report store.Report) (numbers []int, err error) {
	reports, err := tx.Duplicates(ctx, report, maxDuplicates)
	for _, other := range reports {
		numbers = append(numbers, other.Number)
	}
	return numbers, err
}
