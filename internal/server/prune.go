package server

import (
	"context"
	"time"

	"github.com/repro-project/repro/internal/queue"
	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/webhook"
)

const (
	// deliveryLife is far above the three days for which GitHub can send a delivery again.
	deliveryLife = 30 * day
	pruneBatch   = 200
)

// prune removes the files of old runs, published and kept, and takes their links out of the comments.
func (s *Server) prune(ctx context.Context, attempt queue.Attempt) error {
	before := time.Now().AddDate(0, 0, -*s.Config.KeepDays)
	for {
		stale, err := s.Store.StaleRuns(ctx, before, pruneBatch)
		if err != nil {
			return err
		}
		if len(stale) == 0 {
			return s.Store.ForgetDeliveries(ctx, time.Now().Add(-deliveryLife))
		}
		if err := s.unpublish(ctx, stale, attempt); err != nil {
			return err
		}
		for _, run := range stale {
			if err := s.forget(ctx, run); err != nil {
				return err
			}
		}
		s.log.Info("removed old evidence", "runs", len(stale))
	}
}

func (s *Server) unpublish(ctx context.Context, stale []store.Stale, attempt queue.Attempt) error {
	folders := map[string][]string{}
	for _, run := range stale {
		if run.Folder != "" && s.Config.Repositories[run.Repo] != nil {
			folders[run.Repo] = append(folders[run.Repo], run.Folder)
		}
	}
	for repo, names := range folders {
		settings := s.Config.Repositories[repo]
		shelf, err := s.shelf(ctx, settings)
		if shelf != nil {
			err = attempt.Holding(ctx, shelfLock(settings), func() error { return shelf.Remove(ctx, names) })
		}
		if webhook.Refused(err) {
			s.log.Warn("old evidence stays published", "repo", repo, "folders", names, "error", err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (s *Server) forget(ctx context.Context, run store.Stale) error {
	if err := s.Blobs.Remove(ctx, run.Evidence); err != nil {
		s.log.Warn("old evidence could not be removed", "location", run.Evidence, "error", err)
	}
	return s.Store.Atomically(ctx, func(tx *store.Store) error {
		if err := tx.ForgetFiles(ctx, run.RunID); err != nil || !run.Shown || run.Number == 0 {
			return err
		}
		return s.queue.Add(ctx, tx, postJob{Issue: run.Issue, OnlyEdit: true})
	})
}
